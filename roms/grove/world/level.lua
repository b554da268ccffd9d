-- One level of world.ldtk, with all that lives in it.
--
-- Each entity is made by the function of its name in another module of this folder. What a body can
-- do is a set of functions in its `data`: see Reactions.
local Hero = require("world.hero")
local audio = require("audio")
local dialogue = require("ui.dialogue")
local effects = require("world.effects")
local enemies = require("world.enemies")
local moth = require("world.moth")
local puzzles = require("world.puzzles")
local scenery = require("world.scenery")
local settings = require("settings")
local story = require("story")
local things = require("world.things")

---@alias Spawner fun(level: Level, object: kawara.MapObject, fields: table<string, any>)

---@type table<string, Spawner>
local spawners = {}
for _, module in ipairs{ scenery, things, puzzles, enemies.spawners, moth } do
  for name, spawner in pairs(module) do spawners[name] = spawner end
end

---@class Reactions
---@field use? fun(hero: Hero) The hero faces it, and presses A.
---@field strike? fun(hero: Hero) The sword hits it.
---@field push? fun(hero: Hero) In each frame that the hero walks against it.

---@class Level
---@field name string
---@field game Progress
---@field scene kawara.Scene
---@field floor kawara.Batch Under the actors.
---@field actors kawara.Batch Sorted by their feet.
---@field glow kawara.Batch In front of the lighting, so that the dark leaves it alone.
---@field motes kawara.SpriteLayer
---@field sparks kawara.SpriteLayer Motes that glow.
---@field heroes Hero[]
---@field named table<string, kawara.Body> What scripts need to find.
---@field listeners table<string, fun()[]>
---@field busy boolean A cutscene is playing.
---@field over boolean The level that the progress names should now be entered.
---@field gaze? { x: number, y: number } What the camera looks at, in place of the heroes.
---@field lead { x: number, y: number } From the first hero to the middle of the view.
---@field boss? { hearts: integer, max_hearts: integer }
local Level = {}
Level.__index = Level

local ENTITIES_A_FRAME = 8
local TETHER_X, TETHER_Y = 290, 200 -- Further apart than this, one hero would be out of view.

function Level.preload()
  for _, level in ipairs(kawara.map("world.ldtk").properties.levels) do kawara.map(level.path) end
  for _, name in ipairs{ "effects", "enemies", "friend", "hero", "moth", "people", "things" } do
    kawara.tileset(("art/%s.aseprite"):format(name))
  end
end

function Level:build_scene()
  local scene = kawara.scene{ map = "world.ldtk#" .. self.name,
    collision = { layer = "Terrain", property = "solid" } }
  scene.camera.bounds = scene.map
  scene.ambient = scene.map.properties.ambient
  scene.lighting.walls = { layer = "Terrain", property = "wall" } -- Water casts no shadow.

  local front = scene.lighting.z + 1
  self.scene = scene
  self.actors = scene:layer("Entities") --[[@as kawara.Batch]]
  self.actors.sort = "y"
  scene:layer("Glow").z = front
  self.floor = scene:batch_layer{ z = self.actors.z - 1 }
  self.motes = scene:sprite_layer{ atlas = effects.ATLAS, z = scene:layer("Canopy").z + 1 }
  self.sparks = scene:sprite_layer{ atlas = effects.ATLAS, z = front }
  self.glow = scene:batch_layer{ z = front }
end

---@return number x, number y
function Level:arrival()
  if self.game.spot then return self.game.spot.x, self.game.spot.y end
  for _, object in ipairs(self.scene.map:objects{ class = "Arrival" }) do
    if object.properties.source == self.game.source then return object.x + 8, object.y + 8 end
  end
  error(("%s has no Arrival from %s"):format(self.name, self.game.source))
end

--- It waits now and then, so that no frame is long on a handheld.
---@param game Progress
---@param players integer
---@return Level
function Level.new(game, players)
  local level = setmetatable({ name = game.level, game = game, heroes = {}, named = {},
    listeners = {}, busy = false, over = false, lead = { x = 0, y = 0 } }, Level)
  level:build_scene()
  level.scene.visible, level.scene.paused = false, true
  local x, y = level:arrival()
  for player = 1, players do level:add_hero(x + (player * 2 - players - 1) * 6, y) end

  for index, object in ipairs(level.scene.map:objects()) do
    if index % ENTITIES_A_FRAME == 0 then kawara.wait() end
    if object.class ~= "Arrival" then spawners[object.class](level, object, object.properties) end
  end

  audio.music(level.scene.map.properties.music)
  kawara.wait()
  level.scene.visible, level.scene.paused = true, false
  level:aim_camera()
  story.enter(level)
  return level
end

---@param x number
---@param y number
function Level:add_hero(x, y)
  table.insert(self.heroes, Hero.new(self, #self.heroes + 1, x, y))
end

--- A solid thing in the place of an entity.
---@param object kawara.Box
---@param animation string
---@param reactions? Reactions
---@param atlas? string
---@return kawara.Body
function Level:add_thing(object, animation, reactions, atlas)
  return self.scene:body{ x = object.x, y = object.y, width = object.width, height = object.height,
    type = "thing", collides = "fixed", ghost = true, data = reactions or {},
    sprite = { atlas = atlas or "art/things.aseprite", animation = animation,
      layer = self.actors } }
end

--- Calls a function when a flag is raised, or now if it has been.
---@param flag string
---@param listener fun()
function Level:when(flag, listener)
  if self.game.flags[flag] then return listener() end
  self.listeners[flag] = self.listeners[flag] or {}
  table.insert(self.listeners[flag], listener)
end

---@param flag string
function Level:raise(flag)
  local listeners = self.listeners[flag] or {}
  self.game.flags[flag], self.listeners[flag] = true, nil
  for _, listener in ipairs(listeners) do listener() end
end

--- Runs a script, while the heroes and their enemies stand still.
---@param script fun(level: Level, ...)
function Level:cutscene(script, ...)
  local function hold(held)
    self.busy = held
    for _, hero in ipairs(self.heroes) do hero:stop() end
    for _, shot in ipairs(self.scene:bodies("shot")) do shot:remove() end
    for _, enemy in ipairs(self.scene:bodies("enemy")) do
      enemy.vx, enemy.vy, enemy.data.brain.paused = 0, 0, held
    end
  end

  if self.busy then return end
  hold(true)
  dialogue.at_top = select(2, self.scene.camera:to_screen(0, self.heroes[1].body.y)) > 168
  self.scene:script(function(...)
    script(self, ...)
    if not self.over then hold(false) end
  end, ...)
end

---@param name string
---@param source? string By default, this level.
function Level:leave_for(name, source)
  self.game.level, self.game.source, self.game.spot = name, source or self.name, nil
  self.over, self.busy = true, true
  for _, hero in ipairs(self.heroes) do hero:stop() end
end

---@param pixels number
---@param seconds number
function Level:shake(pixels, seconds)
  if settings.values.shake then self.scene.camera:shake(pixels, seconds) end
  if not settings.values.rumble then return end
  for _, hero in ipairs(self.heroes) do hero.pad:rumble(math.min(pixels / 4, 1), seconds) end
end

--- The way from a body to the nearest hero, as a direction of length 1 and a distance.
---@param body kawara.Body
---@return number x, number y, number distance
function Level:toward_hero(body)
  local x, y, distance = 0, 0, math.huge
  for _, hero in ipairs(self.heroes) do
    local dx, dy = hero.body.center_x - body.center_x, hero.body.center_y - body.center_y
    local length = math.max(math.sqrt(dx * dx + dy * dy), 0.01)
    if length < distance then x, y, distance = dx / length, dy / length, length end
  end
  return x, y, distance
end

--- The camera follows the first hero, with a lead that glides to where it should look.
function Level:aim_camera()
  local first, last, lead = self.heroes[1].body, self.heroes[#self.heroes].body, self.lead
  local x, y = (last.x - first.x) / 2, (last.y - first.y) / 2
  if self.gaze then x, y = self.gaze.x - first.center_x, self.gaze.y - first.center_y end
  lead.x, lead.y = lead.x + (x - lead.x) * 0.08, lead.y + (y - lead.y) * 0.08
  self.scene.camera:follow(first, { offset = { (lead.x + 0.5) // 1, (lead.y + 0.5) // 1 } })
end

---@param dt number
function Level:update(dt)
  self:aim_camera()
  for _, hero in ipairs(self.heroes) do
    if not self.busy then hero:update(dt) end
  end

  local first, second = self.heroes[1].body, self.heroes[2] and self.heroes[2].body
  if second and (math.abs(second.x - first.x) > TETHER_X
    or math.abs(second.y - first.y) > TETHER_Y) then
    second.x, second.y = first.x, first.y
    effects.burst(self.actors, "puff", first.center_x, first.y)
  end
end

return Level
