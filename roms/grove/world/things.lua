-- People, and the things of the world that can be read, cut, opened or lit.
local audio = require("audio")
local dialogue = require("ui.dialogue")
local effects = require("world.effects")
local loot = require("world.loot")
local story = require("story")

---@type table<string, Spawner>
local spawn = {}

--- A body that is not seen, and calls a function while a hero is in it.
---@param level Level
---@param object kawara.MapObject
---@param action fun(hero: Hero)
local function add_zone(level, object, action)
  level.scene:body{ object = object, type = false, ghost = true, check_against = "hero",
    on_touch = function(_, other)
      if not level.busy then action(other.data) end
    end }
end

function spawn.Exit(level, object, fields)
  add_zone(level, object, function() level:leave_for(fields.target) end)
end

function spawn.Trigger(level, object, fields)
  add_zone(level, object, function(hero) story[fields.story](level, hero) end)
end

function spawn.Person(level, object, fields)
  local name = fields.name
  -- The cat is in the wood until he is found, and at home from then on.
  local cat_is_in = level.game.flags.cat_found and "Village" or "Wood"
  if name == "cat" and level.name ~= cat_is_in then return end

  local feet = { x = object.x + 2, y = object.y + 6, width = 12, height = 10 }
  level.named[name] = level:add_thing(feet, name,
    { use = function(hero) level:cutscene(story[name], hero) end }, "art/people.aseprite")
end

---@param animation string
---@return Spawner
local function readable(animation)
  return function(level, object, fields)
    local script = story[fields.story] or function() dialogue.say(nil, fields.story) end
    level:add_thing(object, animation, { use = function() level:cutscene(script) end })
  end
end

spawn.Sign, spawn.Tablet = readable("sign"), readable("tablet")

---@param animation string
---@param debris string
---@param chance number Of loot.
---@return Spawner
local function breakable(animation, debris, chance)
  return function(level, object)
    local body = level:add_thing(object, animation)
    function body.data.strike()
      body:remove()
      effects.burst(level.actors, debris, object.x + 8, object.y + 6)
      loot.drop(level, object.x + 8, object.y + 8, chance)
      audio.play("cut", 0.9 + math.random() * 0.3)
    end
  end
end

spawn.Pot, spawn.Bramble = breakable("pot", "shards", 1), breakable("bramble", "twigs", 0.35)

--- A hidden one appears when its room is solved.
function spawn.Chest(level, object, fields)
  local flag = level.name .. ".chest"
  local function add()
    local chest = level:add_thing(object, "chest")
    function chest.data.use(hero)
      level:raise(flag)
      level:cutscene(story.find, hero, fields.item)
    end
    level:when(flag, function() chest.sprite.animation, chest.data.use = "chest_open", nil end)
    if fields.hidden then
      level.scene:light{ follow = chest, radius = 44, color = "#ffd070" }
      effects.burst(level.actors, "puff", chest.center_x, chest.center_y)
    end
  end
  if fields.hidden then level:when(level.name .. ".solved", add) else add() end
end

function spawn.Shrine(level, object)
  local flag = "shrine." .. object.properties.iid
  local shrine = level:add_thing(object, "shrine")
  function shrine.data.use(hero)
    level:raise(flag)
    level:cutscene(story.shrine, hero)
  end
  level:when(flag, function()
    effects.flame(level, "small_flame", object.x + 8, object.y + 5, 96)
  end)
end

--- It opens when its room is solved.
function spawn.Gate(level, object, fields)
  local flag = level.name .. ".solved"
  if level.game.flags[flag] then return end
  local gate = level:add_thing(object, "gate_" .. fields.kind,
    { use = function() level:cutscene(story.gate, fields.kind) end })
  level.named.gate = gate
  level:when(flag, function()
    gate.data.use = nil
    level:shake(2, 1)
    audio.play("rumble")
    level.scene:tween(gate.sprite, { to = { scale_y = 0 }, on_end = function() gate:remove() end })
  end)
end

return spawn
