-- Enemies. Each has a brain: a function that loops and waits, and is run as a script. A blow ends
-- that script and starts another, so a brain need not know that it can be interrupted.
local audio = require("audio")
local effects = require("world.effects")
local loot = require("world.loot")
local story = require("story")

local wait = kawara.wait

---@type table<string, Spawner>
local spawn = {}
local enemies = { spawners = spawn }

---@param body kawara.Body
---@param other kawara.Body
local function hurt_hero(body, other)
  other.data:hurt(body)
end

--- A spore that flies until it meets a wall or a hero. A sword bursts it.
---@param level Level
---@param from kawara.Body
---@param angle number
---@param speed number
function enemies.shoot(level, from, angle, speed)
  local shot = level.scene:body{ x = from.center_x - 2, y = from.center_y - 2, width = 4,
    height = 4, vx = math.cos(angle) * speed, vy = math.sin(angle) * speed, ghost = true,
    type = "shot", check_against = "hero", on_touch = hurt_hero,
    sprite = { atlas = effects.ATLAS, animation = "spore", origin = 0.5, layer = level.glow } }
  function shot.data.strike() shot:remove() end
  level.scene:after(220 / speed, shot.data.strike)
end

---@param body kawara.Body
---@param animation string
---@param vx? number
---@param vy? number
local function move(body, animation, vx, vy)
  body.vx, body.vy = vx or 0, vy or 0
  body.sprite:play(animation)
  if body.vx ~= 0 then body.sprite.flip_x = body.vx < 0 end
end

--- Waits until a hero is near, and gives the way there.
---@param level Level
---@param body kawara.Body
---@param range number
---@return number x, number y
local function notice(level, body, range)
  while true do
    local x, y, distance = level:toward_hero(body)
    if distance < range then return x, y end
    wait(0.3)
  end
end

---@alias Brain fun(level: Level, body: kawara.Body)

---@type Brain
local function slime(level, body)
  while true do
    move(body, "slime")
    wait(0.4 + math.random() * 0.6)
    local x, y = notice(level, body, 100)
    move(body, "slime_crouch")
    wait(0.3)
    move(body, "slime_hop", x * 80, y * 80)
    wait(0.4)
  end
end

---@type Brain
local function puffcap(level, body)
  while true do
    move(body, "puffcap")
    wait(1 + math.random())
    notice(level, body, 120)
    move(body, "puffcap_swell")
    wait(0.6)
    local x, y = level:toward_hero(body)
    enemies.shoot(level, body, math.atan(y, x), 85)
    audio.play("spit")
  end
end

---@type Brain
local function flutter(level, body)
  move(body, "flutter")
  while true do
    local x, y = notice(level, body, 130)
    local angle = math.atan(y, x) + (math.random() - 0.5) * 2.4
    move(body, "flutter", math.cos(angle) * 55, math.sin(angle) * 55)
    wait(0.45)
    move(body, "flutter")
    wait(0.15)
  end
end

local SIGHT, SPREAD = 96, math.pi / 3

--- Whether a hero is in the cone of a beetle's eyes, with no wall between.
---@param level Level
---@param body kawara.Body
---@return boolean
local function sees_hero(level, body)
  local x, y, distance = level:toward_hero(body)
  local angle, from_x, from_y = body.data.eyes.angle, body.center_x, body.center_y
  return distance < SIGHT and x * math.cos(angle) + y * math.sin(angle) > math.cos(SPREAD / 2)
    and not level.scene:cast_ray(from_x, from_y, from_x + x * distance, from_y + y * distance)
end

---@type Brain
local function beetle(level, body)
  body.data.eyes = body.data.eyes or level.scene:light{ follow = body, radius = SIGHT,
    spread = SPREAD, angle = math.random() * 2 * math.pi, falloff = 0.6, shadows = true }
  local eyes = body.data.eyes
  while true do
    eyes.color = "#e0d040"
    move(body, "beetle")
    notice(level, body, 220)
    repeat -- It walks in a circle, which sweeps its eyes round.
      eyes.angle = eyes.angle + 0.05
      move(body, "beetle", math.cos(eyes.angle) * 16, math.sin(eyes.angle) * 16)
      wait(1 / 30)
    until sees_hero(level, body)

    local x, y = level:toward_hero(body)
    eyes.angle, eyes.color = math.atan(y, x), "#ff3010"
    move(body, "beetle_charge")
    audio.play("screech", 2)
    wait(0.5)
    move(body, "beetle_charge", x * 170, y * 170)
    wait(0.65)
    move(body, "beetle")
    wait(0.9)
  end
end

---@type table<string, { brain: Brain, hearts: integer, knockback: number }>
local KINDS = {
  slime = { brain = slime, hearts = 2, knockback = 150 },
  puffcap = { brain = puffcap, hearts = 3, knockback = 30 },
  flutter = { brain = flutter, hearts = 1, knockback = 150 },
  beetle = { brain = beetle, hearts = 4, knockback = 110 },
}

---@param level Level
---@param name string Of its kind.
---@param x number
---@param y number
---@return kawara.Body
function enemies.add(level, name, x, y)
  local kind, scene = KINDS[name], level.scene
  local hearts = kind.hearts
  local body = scene:body{ x = x - 6, y = y - 6, width = 12, height = 12, round = true,
    type = "enemy", collides = "passive", check_against = "hero", on_touch = hurt_hero,
    sprite = { atlas = "art/enemies.aseprite", animation = name, layer = level.actors } }
  body.data.brain = scene:script(kind.brain, level, body)

  ---@param hero Hero
  local function reel(hero)
    body.vx, body.vy = hero.dx * kind.knockback, hero.dy * kind.knockback
    wait(0.15)
    if hearts > 0 then return kind.brain(level, body) end
    effects.burst(level.actors, "puff", body.center_x, body.y)
    loot.drop(level, body.center_x, body.center_y, 0.8)
    audio.play("puff")
    body:remove()
  end

  function body.data.strike(hero)
    hearts = hearts - 1
    if hearts == 0 then body.data.strike, body.check_against = nil, false end
    effects.flash(scene, body.sprite)
    effects.burst(level.glow, "hit", body.center_x, body.y)
    audio.play("hit")
    body.data.brain:remove()
    body.data.brain = scene:script(reel, hero)
  end
  return body
end

--- Removes one with a puff, and with no loot.
---@param level Level
---@param body kawara.Body
function enemies.dismiss(level, body)
  effects.burst(level.actors, "puff", body.center_x, body.y)
  body.data.brain:remove()
  body:remove()
end

function spawn.Enemy(level, object, fields)
  enemies.add(level, fields.kind, object.x + 8, object.y + 8)
end

local WAVES = {
  { "slime", "slime", "slime", "slime" },
  { "puffcap", "flutter", "flutter", "puffcap" },
  { "beetle", "flutter", "slime", "beetle" },
}

--- Once a hero is inside, waves of enemies appear near its corners. The last one solves the room.
function spawn.Ambush(level, object)
  local scene = level.scene
  if level.game.flags[level.name .. ".solved"] then return end
  scene:script(function()
    wait(function()
      return scene:find_bodies(object.x, object.y, object.width, object.height, "hero")[1]
    end)
    local unbar = story.bar_exits(level)
    for _, wave in ipairs(WAVES) do
      for index, name in ipairs(wave) do
        local x = object.x + object.width * (index % 2 == 0 and 0.85 or 0.25)
        local y = object.y + object.height * (index > 2 and 0.85 or 0.15)
        effects.burst(level.glow, "puff", x, y)
        audio.play("puff", 0.7)
        wait(0.35)
        enemies.add(level, name, x, y)
      end
      wait(function() return #scene:bodies("enemy") == 0 and not level.busy end)
    end
    unbar()
    level:cutscene(story.solve)
  end)
end

return enemies
