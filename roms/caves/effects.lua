-- Sounds, puffs and drifting motes.
local effects = { ATLAS = "art/sprites.json" }

function effects.preload()
  kawara.tileset(effects.ATLAS)
  for name in ("door gem hurt jump kindle land rumble splash spring stomp swim"):gmatch("%a+") do
    kawara.sound("sounds/" .. name .. ".wav")
  end
end

---@param name string
---@param pitch? number
function effects.sound(name, pitch)
  kawara.sound("sounds/" .. name .. ".wav"):play{ pitch = pitch }
end

--- A sprite that stands on a point.
---@param layer kawara.Batch
---@param options kawara.SpriteOptions
---@return kawara.Sprite
function effects.sprite(layer, x, y, options)
  options.atlas, options.x, options.y = effects.ATLAS, x, y
  options.origin = options.origin or { 0.5, 1 }
  return layer:sprite(options)
end

--- A round amber haze, for a layer that adds.
---@param layer kawara.Batch
---@return kawara.Sprite
function effects.glow(layer, x, y, alpha)
  return effects.sprite(layer, x, y,
    { tile = "glow", origin = 0.5, tint = 0xffb040, alpha = alpha })
end

--- An animation that plays once, and is gone.
---@param layer kawara.Batch
---@param animation string
function effects.flash(layer, animation, x, y)
  effects.sprite(layer, x, y, { animation = animation, depth = 2,
    on_animation_end = function(sprite) sprite:remove() end })
end

--- Specks that wander and twinkle in an area by themselves.
---@param layer kawara.SpriteLayer
---@param area kawara.Box With named fields.
---@param look { frame: string, tint: integer?, rise: number }
function effects.scatter(layer, area, count, look)
  for _ = 1, count do
    local seconds, delay = 2 + math.random() * 3, math.random() * 10
    layer:add{ frame = look.frame, tint = look.tint,
      x = { base = area.x + math.random() * area.width, amplitude = 14, duration = seconds / 2,
        delay = delay, ease = "sine_in_out" },
      y = { base = area.y + math.random() * area.height, amplitude = -look.rise,
        duration = seconds, delay = delay, yoyo = false },
      alpha = { base = 0, amplitude = 1, duration = seconds / 2, delay = delay,
        ease = "quad_out" } }
  end
end

return effects
