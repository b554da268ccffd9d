-- Entities that only set the scene: lights, motes and hens.
local effects = require("world.effects")

---@type table<string, Spawner>
local spawn = {}

function spawn.Lamp(level, object, fields)
  local x, y = object.x + 8, object.y + 8
  level.scene:light{ x = x, y = y, radius = fields.radius, color = fields.color, steps = 5,
    shadows = fields.shadows }
  if fields.shadows then -- It is on a post.
    level.glow:sprite{ atlas = effects.ATLAS, animation = "halo", x = x, y = y - 17, origin = 0.5,
      tint = "#ffb060", blend = "add" }
  end
end

function spawn.Torch(level, object, fields)
  effects.flame(level, "small_flame", object.x + 8, object.y + 2, fields.radius)
end

function spawn.Motes(level, object, fields)
  effects.scatter(effects.MOTES[fields.kind].glows and level.sparks or level.motes, fields.kind,
    object)
end

function spawn.Hen(level, object)
  local hen = level.scene:body{ x = object.x, y = object.y, width = 8, height = 6,
    collides = "lite", sprite = { atlas = "art/people.aseprite", layer = level.actors } }
  level.scene:script(function()
    while true do
      hen.vx, hen.vy, hen.sprite.animation = 0, 0, "hen"
      kawara.wait(1 + math.random() * 3)
      hen.vx = object.x - hen.x + math.random(-20, 20)
      hen.vy = object.y - hen.y + math.random(-12, 12)
      hen.sprite.flip_x, hen.sprite.animation = hen.vx < 0, "hen_walk"
      kawara.wait(0.7)
    end
  end)
end

return spawn
