-- Puffs, flames and drifting motes.
local effects = { ATLAS = "art/effects.aseprite" }

--- An animation that plays once, and is gone.
---@param layer kawara.Batch
---@param animation string
---@param x number
---@param y number
function effects.burst(layer, animation, x, y)
  layer:sprite{ atlas = effects.ATLAS, animation = animation, x = x, y = y, origin = 0.5,
    depth = 16, on_animation_end = function(sprite) sprite:remove() end }
end

--- Shows a sprite in white for a moment.
---@param scene kawara.Scene
---@param sprite kawara.Sprite
function effects.flash(scene, sprite)
  sprite.tint_mode = "fill"
  scene:after(0.1, function()
    if sprite.exists then sprite.tint_mode = "multiply" end
  end)
end

--- A flame that stands on a point, with a haze and a light that casts shadows.
---@param level Level
---@param animation "flame"|"small_flame"
---@param x number
---@param y number
---@param radius number Of the light.
---@return fun() put_out
function effects.flame(level, animation, x, y, radius)
  local parts = {
    level.glow:sprite{ atlas = effects.ATLAS, animation = "halo", x = x, y = y - 5, origin = 0.5,
      tint = "#ff8030", blend = "add" },
    level.glow:sprite{ atlas = "art/things.aseprite", animation = animation, x = x, y = y + 1,
      origin = { 0.5, 1 } },
    level.scene:light{ x = x, y = y + 6, radius = radius, color = "#ff9020", steps = 6,
      shadows = true },
  }
  level.scene:tween(parts[3], { from = { radius = radius / 4 }, to = { radius = radius },
    duration = 0.6, ease = "back_out" })
  return function()
    for _, part in ipairs(parts) do part:remove() end
  end
end

---@class MoteKind
---@field animation string
---@field tint? kawara.Color
---@field sway number Pixels to the side.
---@field rise number Pixels up, in its life.
---@field alpha? number At its brightest.
---@field spacing integer The square pixels that each has to itself.
---@field glows? boolean The dark does not dim it.

---@type table<string, MoteKind>
effects.MOTES = {
  fireflies = { animation = "firefly", sway = 18, rise = 14, spacing = 900, glows = true },
  spores = { animation = "speck", tint = "#a5f5d8", sway = 12, rise = 20, spacing = 2600,
    glows = true },
  dust = { animation = "speck", tint = "#8796ad", sway = 8, rise = -14, spacing = 2600,
    glows = true },
  leaves = { animation = "leaf", sway = 14, rise = -36, spacing = 1600 },
  ripples = { animation = "ripple", sway = 2, rise = 0, spacing = 600 },
  smoke = { animation = "smoke", sway = 4, rise = 26, alpha = 0.7, spacing = 6 },
}

--- Fills an area with motes, which then fade in, drift and fade out with no more Lua.
---@param layer kawara.SpriteLayer
---@param name string Of their kind.
---@param area { x: number, y: number, width: number, height: number }
---@param count? integer
function effects.scatter(layer, name, area, count)
  local kind = effects.MOTES[name]

  -- The layer copies what it is given, so the same tables serve for all. That spares the collector.
  local x = { amplitude = kind.sway, ease = "sine_in_out" }
  local y = { amplitude = -kind.rise, yoyo = false }
  local alpha = { base = 0, amplitude = kind.alpha or 1, ease = "quad_out" }
  local mote = { animation = kind.animation, tint = kind.tint, x = x, y = y, alpha = alpha }

  for _ = 1, count or area.width * area.height // kind.spacing do
    local life, delay = 2.5 + math.random() * 2, math.random() * 10
    x.base = area.x + math.random() * area.width
    y.base = area.y + math.random() * area.height
    x.duration, y.duration, alpha.duration = life / 3, life, life / 2
    x.delay, y.delay, alpha.delay = delay, delay, delay
    layer:add(mote)
  end
end

return effects
