-- One map in a scene of its own, with its ways and all who live there. The code is the same for
-- the orthogonal vale and the isometric hall.
local Walker = require("walker")

---@class Resident: Walker
---@field home kawara.MapObject
---@field range number How far from there it strays.
---@field says? string

---@class Beacon
---@field x number
---@field y number
---@field range number
---@field lit? boolean

---@class World
---@field scene kawara.Scene
---@field map kawara.Map
---@field camera kawara.Camera
---@field properties table The map's.
---@field music kawara.Sound
---@field ground kawara.TileLayer
---@field marks kawara.BatchLayer On the ground, and drawn anew in each frame.
---@field finder kawara.Pathfinder
---@field mesh kawara.Mesh
---@field outlines table<integer, table> Of the obstacles that have been shown, by their ids.
---@field residents Resident[]
---@field beacons Beacon[]
---@field door kawara.MapObject
---@field leaves? kawara.Sprite The door's, where they can be seen.
---@field party Hero[]
local World = {}
World.__index = World

local ATLAS = "art/sprites.json"
local FOOT = { 0.5, 1 }

--- An open place within range of a point, which may be that point.
---@param home kawara.MapObject
---@param range number
function World:place_near(home, range)
  local angle, distance = math.random() * 2 * math.pi, math.sqrt(math.random()) * range
  local x, y = home.x + math.cos(angle) * distance, home.y + math.sin(angle) * distance
  if self.mesh:is_open(x, y) then return x, y end
  if range == 0 or self.mesh:is_open(home.x, home.y) then return home.x, home.y end
  return self:place_near(home, range) -- The middle of a herd's range may be a tree.
end

---@param object kawara.MapObject
function World:spawn(object)
  local properties, person = object.properties, object.class == "person"
  for _ = 1, properties.count or 1 do
    local x, y = self:place_near(object, person and 0 or properties.range)
    table.insert(self.residents, Walker.new(self.scene, {
      name = object.name, look = properties.look, x = x, y = y, facing = person and "down" or nil,
      speed = person and 26 or 15, home = object, range = properties.range, says = properties.says,
    }))
  end
end

---@param path string
---@return World
function World.new(path)
  local scene = kawara.scene{ map = path, visible = false, paused = true }
  local map, standing = scene.map, scene:layer("standing")
  local self = setmetatable({
    scene = scene, map = map, camera = scene.camera, properties = map.properties,
    music = kawara.sound(map.properties.music), -- Loaded now, so that a door does not stall.
    ground = scene:layer("ground"), door = map:object("door"),
    outlines = {}, residents = {}, beacons = {},
    marks = scene:batch_layer{ z = standing.z - 1, transient = true },
    mesh = scene:mesh{ obstacles = "obstacles", radius = 4 },
    finder = scene:pathfinder{ layers = {
      { layer = "ground", filled = 1.6, empty = "solid" },
      { layer = "roads", filled = 1 },
      "blocked",
    } },
  }, World)
  standing.sort = "y" -- Walkers go on this layer, and so pass behind its trees and walls.
  local margin = self.properties.margin
  self.camera.bounds = { map.x, map.y - margin, map.width, map.height + 2 * margin }

  self.music = kawara.sound(self.properties.music) -- Now, so that entering does not stall.

  for _, object in ipairs(map:objects{ layer = "spawns" }) do
    local x, y = object.x, object.y
    if object.class == "person" or object.class == "herd" then
      self:spawn(object)
    elseif object.class == "beacon" then
      table.insert(self.beacons, { x = x, y = y, range = object.properties.range })
    elseif object.class == "ornament" then
      scene:sprite{ atlas = ATLAS, animation = object.name, x = x, y = y, origin = FOOT }
    elseif object.class == "leaves" then
      self.leaves = standing:sprite{ atlas = ATLAS, tile = "door_0", x = x, y = y, origin = FOOT }
    end
  end
  return self
end

---@param shown boolean
function World:show(shown)
  self.scene.visible, self.scene.paused = shown, not shown
  if shown then kawara.music(self.music, { fade = 1 }) end
end

---@param beacon Beacon
function World:light(beacon)
  beacon.lit = true
  local fire = self.scene:sprite{
    layer = "standing", atlas = ATLAS, animation = "fire", x = beacon.x, y = beacon.y - 15,
    origin = FOOT, depth = 24,
  }
  self.scene:tween(fire, { from = { scale = 0 }, to = { scale = 1 }, ease = "back_out" })
  self.camera:shake(2, 0.3)
  kawara.sound("sounds/beacon.wav"):play()
end

--- Now and then one resident sets off for a new place within its range.
---@param dt number
function World:update(dt)
  local chosen = self.residents[math.random(300)]
  if chosen and chosen.range > 0 and not chosen.path then
    chosen:follow((self.mesh:find(chosen.x, chosen.y, self:place_near(chosen.home, chosen.range))))
  end
  for _, resident in ipairs(self.residents) do
    if resident.path then resident:update(dt) end
  end
end

return World
