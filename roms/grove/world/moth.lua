-- The boss. She flies out of reach, but must land by any brazier that is lit, and can be struck
-- until she has put it out. Her body stays on the floor, and her sprite is lifted above it.
local audio = require("audio")
local effects = require("world.effects")
local enemies = require("world.enemies")
local story = require("story")

local wait = kawara.wait

---@type table<string, Spawner>
local spawn = {}

local HEARTS, BLOWS_A_LANDING = 20, 5
local HIGH, LOW = -26, 10 -- The sprite's offset.

---@class Moth
---@field level Level
---@field body kawara.Body
---@field hearts integer
---@field max_hearts integer
local Moth = {}
Moth.__index = Moth

--- Flies to a point and a height, and waits until she is there.
---@param x number
---@param y number
---@param offset number
---@param seconds number
function Moth:fly(x, y, offset, seconds)
  self.body.sprite:play("fly")
  wait(self.level.scene:tween(self.body, { duration = seconds, ease = "sine_in_out",
    to = { center_x = x, center_y = y, sprite_offset_y = offset } }))
end

--- Warns of an attack.
function Moth:shiver()
  self.body.sprite:play("shiver")
  audio.play("screech", 1.3)
  wait(0.7)
end

---@return boolean
function Moth:is_angry()
  return self.hearts <= HEARTS / 2
end

function Moth:shed_dust()
  self:fly(math.random(110, 210), math.random(110, 140), HIGH, 1)
  self:shiver()
  for ring = 1, self:is_angry() and 3 or 2 do
    for spore = 1, 9 do
      enemies.shoot(self.level, self.body, (spore + ring / 2) / 9 * 2 * math.pi, 62)
    end
    audio.play("spit", 0.7)
    wait(0.7)
  end
end

function Moth:swoop()
  local body = self.body
  self:shiver()
  local x, y, distance = self.level:toward_hero(body)
  x, y = body.center_x + x * distance, body.center_y + y * distance
  self:fly(body.center_x, body.center_y, LOW - 8, 0.25)
  body.check_against = "hero"
  self:fly(x, y, LOW - 8, self:is_angry() and 0.6 or 0.8)
  body.check_against = false
  self:fly(x, y, HIGH, 0.5)
end

function Moth:call_brood()
  if not self:is_angry() or #self.level.scene:bodies("enemy") > 1 then return end
  for side = -1, 1, 2 do enemies.add(self.level, "flutter", 160 + side * 24, 80) end
  audio.play("puff", 1.4)
end

--- Lands by a flame, and rests there until she has had enough of it or of the sword.
---@param brazier kawara.Body
function Moth:bask(brazier)
  local level, body = self.level, self.body
  self:fly(brazier.center_x + (brazier.x < 160 and 30 or -30), brazier.center_y, LOW, 1)
  body.sprite:play("rest")

  local blows, wakes_at = 0, level.scene.time + 3.5
  function body.data.strike()
    blows, self.hearts = blows + 1, math.max(self.hearts - 1, 0)
    effects.flash(level.scene, body.sprite)
    effects.burst(level.glow, "hit", body.center_x, body.y - 8)
    level:shake(1, 0.1)
    audio.play("hit", 0.7)
  end
  wait(function()
    return blows >= BLOWS_A_LANDING or self.hearts == 0 or level.scene.time > wakes_at
  end)
  body.data.strike = nil
  if self.hearts > 0 then brazier.data.put_out() end
end

---@return kawara.Body?
function Moth:find_flame()
  for _, thing in ipairs(self.level.scene:bodies("thing")) do
    if thing.data.put_out then return thing end
  end
end

function Moth:think()
  local level = self.level
  local attacks, turn = { self.shed_dust, self.swoop, self.swoop }, 0
  while self.hearts > 0 do
    for _ = 1, self:is_angry() and 2 or 1 do
      attacks[turn % #attacks + 1](self)
      turn = turn + 1
    end
    local brazier = self:find_flame()
    if brazier then self:bask(brazier) end
    if brazier and self.hearts > 0 then
      self:call_brood()
      self:fly(160, 120, HIGH, 0.8)
    end
  end

  for _, body in ipairs(level.scene:bodies("enemy")) do
    if body ~= self.body then enemies.dismiss(level, body) end
  end
  level:cutscene(story.moth_beaten, self)
end

function spawn.Moth(level, object)
  if level.game.flags.won then return end
  local scene = level.scene
  local body = scene:body{ x = object.x - 6, y = object.y, width = 28, height = 20, ghost = true,
    type = "enemy", sprite_offset_y = HIGH,
    on_touch = function(body, other) other.data:hurt(body) end,
    sprite = { atlas = "art/moth.aseprite", animation = "fly", layer = level.actors } }
  body.check_against = false
  scene:light{ follow = body, y = -30, radius = 84, color = "#a05880", steps = 5 }

  local shadow = level.floor:sprite{ atlas = effects.ATLAS, animation = "shadow", origin = 0.5,
    scale = 2, alpha = 0.35 }
  scene:script(function()
    while body.exists do
      shadow.x, shadow.y = body.center_x, body.center_y + 4
      wait()
    end
    shadow:remove()
  end)

  local moth = setmetatable({ level = level, body = body, hearts = HEARTS, max_hearts = HEARTS },
    Moth)
  body.data.brain = scene:script(function()
    wait(function() return select(3, level:toward_hero(body)) < 84 and not level.busy end)
    level:cutscene(story.moth, moth)
    wait() -- The cutscene has paused this script.
    moth:think()
  end)
end

function spawn.Brazier(level, object)
  local brazier = level:add_thing(object, "brazier")
  local data = brazier.data

  local function kindle()
    local remove_flame = effects.flame(level, "flame", object.x + 8, object.y + 7, 110)
    audio.play("kindle")
    data.use = nil
    function data.put_out()
      remove_flame()
      effects.burst(level.glow, "puff", object.x + 8, object.y)
      audio.play("puff", 0.6)
      data.use, data.put_out = kindle, nil
    end
  end
  data.use = kindle
end

function spawn.Cocoon(level, object)
  if level.game.flags.won then return end
  level.named.cocoon = level:add_thing(object, "cocoon")
  level.scene:light{ follow = level.named.cocoon, radius = 90, color = "#a0c020", steps = 6 }
end

return spawn
