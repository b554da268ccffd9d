-- The quest, told in cutscenes. Each is a list of steps, so a save state can hold it anywhere.
local World, party, say = require("world"), require("party"), require("dialogue").say

---@class Story
---@field world World The one that is shown.
---@field vale World
---@field cutscene? kawara.Steps
local story = {
  audiences = 0, -- With the queen: one to get the quest, and one to end it.
  lit = 0,
  curtain = { bars = 1, dark = 1, title = 0 }, -- Each from 0 to 1.
}

story.stage = kawara.scene{ camera = false } -- Its clock runs on whichever map is shown.

---@type table<string, World>
local worlds = {}

local function draw_curtain(to, seconds)
  return { tween = story.curtain, to = to, duration = seconds }
end

local function look_at(x, y, seconds)
  local camera = story.world.camera
  return { tween = camera, to = { x = x, y = y }, duration = seconds, ease = "sine_in_out" }
end

---@param steps kawara.Step[]
local function play(steps)
  story.world.camera:follow()
  story.cutscene = story.stage:steps{
    draw_curtain({ bars = 1 }, 0.15), steps, draw_curtain({ bars = 0 }, 0.15),
  }
end

---@param world World
---@param arrival string
local function enter(world, arrival)
  if story.world then story.world:show(false) end
  story.world = world
  world:show(true)
  party.arrive(world, arrival)
end

---@return kawara.Step
local function walk_to(x, y)
  local world = story.world
  return {
    call = function() party.send(world, x, y) end,
    wait = function()
      for _, hero in ipairs(world.party) do
        if hero.goal or hero.path then return false end
      end
      return true
    end,
  }
end

---@return kawara.Step
local function audience()
  local hall, finished = story.world, story.lit == #story.vale.beacons
  if story.audiences >= (finished and 2 or 1) then return false end
  story.audiences = finished and 2 or 1
  local queen, place = hall.residents[1], hall.map:object("audience")
  local knight, ranger, wizard = table.unpack(hall.party)
  return {
    { call = function() party.send(hall, place.x, place.y) end },
    look_at(queen.x - 16, queen.y + 24, 1.6),
    walk_to(place.x, place.y),
    { call = function() for _, hero in ipairs(hall.party) do hero:face(queen) end end },
    finished and {
      say(queen, "Three fires on three hills! The ships will find their way home tonight."),
      say(wizard, "And my feet would like to find a chair."),
      { call = function() kawara.sound("sounds/fanfare.wav"):play() end },
      say(queen, "Then sit, all of you. The vale is yours to wander, and supper is on the crown."),
    } or {
      say(queen, "The storm has put out our three beacons, and my ships are still at sea."),
      say(queen, "Light them again, and come back to me. They are marked on your map."),
      say(ranger, "Three beacons, and three of us. We could split up!"),
      say(knight, "Consider it done, Your Majesty."),
    },
  }
end

---@param hero Hero
local function go_through_door(hero)
  local from = story.world
  local door, leaves = from.door.properties, from.leaves
  play{
    { call = function()
      kawara.sound("sounds/door.wav"):play()
      if leaves then leaves:play("door", { once = true }) end
    end },
    look_at(hero.x, hero.y - 24, 0.6),
    draw_curtain({ dark = 1 }, 0.35),
    { call = function()
      if leaves then leaves.tile = "door_0" end
      enter(worlds[door.map], door.arrival)
    end },
    draw_curtain({ dark = 0 }, 0.35),
    function() return story.world ~= story.vale and audience() end,
  }
end

---@param hero Hero
---@param resident Resident
local function talk(hero, resident)
  for _, each in ipairs(story.world.party) do each.errand = nil end
  hero:follow(nil)
  hero:face(resident)
  resident:follow(nil)
  resident:face(hero)
  play{ say(resident, resident.says) }
end

---@param hero Hero
local function light_beacons(hero)
  for _, beacon in ipairs(story.world.beacons) do
    if not beacon.lit and hero:distance(beacon) < beacon.range then
      story.world:light(beacon)
      story.lit = story.lit + 1
    end
  end
end

function story.begin()
  for _, path in ipairs{ "vale.tmx", "hall.tmx" } do
    worlds[path] = World.new(path)
    party.spawn(worlds[path])
  end
  local vale = worlds["vale.tmx"]
  story.vale = vale
  enter(vale, "start")
  local knight = vale.party[1]
  vale.camera.y = vale.door.y - 40
  play{
    draw_curtain({ dark = 0, title = 1 }, 0.5),
    { wait = 1 },
    draw_curtain({ title = 0 }, 0.3),
    look_at(knight.x, knight.y - 24, 1.6),
    say(knight, "The queen has sent for us. Her keep is just over the bridge, to the north."),
  }
end

function story.is_playing() return story.cutscene and story.cutscene.exists end

--- Starts whatever the heroes have walked into.
function story.update()
  local world = story.world
  for _, hero in ipairs(world.party) do
    light_beacons(hero)
    if hero.errand and hero:distance(hero.errand) < 26 then return talk(hero, hero.errand) end
    if hero:distance(world.door) < world.door.properties.range then return go_through_door(hero) end
  end
end

function story.task()
  if story.audiences == 2 then return "The ships are safe" end
  if story.lit == #story.vale.beacons then return "Tell the queen" end
  return story.audiences == 0 and "Go to the keep" or "Light the beacons"
end

return story
