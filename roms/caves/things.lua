-- A function for each class of harmless or lifeless object in the maps.
local effects = require("effects")
local Flood = require("flood")
local ui = require("ui")

---@type table<string, fun(cave: Cave, object: kawara.MapObject)>
local things = {}
local TORCH_RADIUS = 12

--- A body that stays put, and tells when the hero touches it.
---@param cave Cave
---@param options kawara.BodyOptions
local function fixture(cave, options)
  options.gravity_factor, options.ghost, options.check_against = 0, true, "hero"
  options.type, options.sprite.atlas = false, effects.ATLAS
  options.sprite.layer = options.sprite.layer or cave.actors
  return cave.scene:body(options)
end

function things.gem(cave, object)
  cave.gem_count = cave.gem_count + 1
  fixture(cave, { object = object, sprite = { layer = cave.lit, animation = "gem", origin = 0.5 },
    on_touch = function(gem)
      cave.gems = cave.gems + 1
      effects.flash(cave.lit, "sparkle", gem.center_x, gem.center_y + 4)
      effects.sound("gem", 2 ^ ((cave.gems - 1) % 3 * 2 / 12))
      gem:remove()
    end })
end

--- Lighting one heals the hero, who comes back to it after a fall.
function things.torch(cave, object)
  local x, foot = object.x + 8, object.y + 16
  local fire = effects.sprite(cave.lit, x, foot - 14, { animation = "coals" })
  local function kindle(torch)
    torch.on_touch, cave.checkpoint = nil, { x = x, y = foot }
    cave.hero.hearts = cave.hero.HEARTS
    effects.sound("kindle")
    fire:play("flame")
    effects.scatter(cave.motes, { x = x - 9, y = foot - 26, width = 4, height = 4 }, 4,
      { frame = "spark", rise = 44 })
    local glow = effects.glow(cave.glows, x, foot - 20, 0.6)
    cave.scene:tween(glow, { to = { alpha = 0.8 }, duration = 0.23, ease = "bounce_in",
      yoyo = true, count = 0 })
    local lamp = { radius = 0 }
    cave.scene:every(1 / 30, function() cave.light:shine(lamp, x, foot - 20, lamp.radius + 1) end,
      TORCH_RADIUS)
  end
  fixture(cave, { object = object, height = 64, sprite = { layer = cave.lit, tile = "torch" },
    on_touch = kindle })
end

function things.spikes(cave, object)
  fixture(cave, { object = object, width = 12, height = 7,
    sprite = { layer = cave.lit, tile = "spikes" },
    on_touch = function(spikes) cave.hero:hurt(spikes) end })
end

function things.spring(cave, object)
  fixture(cave, { object = object, width = 18, height = 13,
    sprite = { layer = cave.lit, tile = "spring_4" },
    on_touch = function(spring, hero)
      if hero.vy <= 0 or hero.standing or cave.hero.frozen then return end
      cave.hero:launch(500)
      spring.sprite:play("spring", { once = true, restart = true })
      effects.sound("spring")
    end })
end

function things.lift(cave, object)
  local dx, dy = object.properties.travel_x, object.properties.travel_y
  local lift = cave.scene:body{ x = object.x, y = object.y, width = 48, height = 9,
    collides = "fixed", gravity_factor = 0, ghost = true, one_way = true, carries = true,
    sprite = { atlas = effects.ATLAS, layer = cave.lit, tile = "lift" } }
  cave.scene:tween(lift, { to = { x = lift.x + dx, y = lift.y + dy }, ease = "sine_in_out",
    duration = 1 + math.abs(dx + dy) / 70, yoyo = true, count = 0 })
end

--- Taking it sets the lava rising.
function things.ember(cave, object)
  local lamp, x, y = {}, object.x + 8, object.y
  local glow = effects.glow(cave.glows, x, y + 4, 1)
  cave.light:shine(lamp, x, y, TORCH_RADIUS)
  fixture(cave, { object = object, height = 96, sprite = { layer = cave.lit, animation = "ember" },
    on_touch = function(ember)
      ember:remove()
      glow:remove()
      cave.light:shine(lamp, x, y, 0)
      cave.checkpoint, cave.hero.glow.alpha = { x = x, y = y + 16 }, 0.7
      cave.flood:rise()
      cave.scene.camera:shake(3, 2)
      cave:announce("The ember! Now climb!")
      effects.sound("kindle")
      effects.sound("rumble")
    end })
end

function things.door(cave, object)
  cave.light:shine({}, object.x + 8, object.y, 10)
  fixture(cave, { object = object, width = 4, height = 32, sprite = { tile = "door" },
    on_touch = function(_, hero)
      if hero.standing then cave:finish() end
    end })
end

function things.flood(cave, object)
  cave.flood = Flood.new(cave, cave.level.flood, object.y + 4)
end

function things.sunbeam(cave, object)
  effects.sprite(cave.glows, object.x, object.y, { tile = "sunbeam", origin = 0, alpha = 0.55 })
end

--- Gathers and falls, again and again.
function things.drip(cave, object)
  cave.motes:add{ frame = "drip", x = object.x + 8,
    y = { base = object.y, amplitude = object.properties.fall, ease = "expo_in", yoyo = false,
      duration = 1.6 + object.x % 5 / 4 } }
end

function things.hint(cave, object)
  ui.label(cave.lit, object.properties.text, object.x + 8, object.y, { color = ui.CREAM })
end

return things
