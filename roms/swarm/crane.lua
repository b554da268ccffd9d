-- The bird that the camera follows. Zooming out is climbing: it keeps its size, and its shadow
-- falls further away.
local crane = {}

local ART, TOP_SPEED = "art/large.json", 120

local camera, bird, shadow, wind ---@type kawara.Camera, kawara.Sprite, kawara.Sprite, kawara.Voice?
local vx, vy = 0, 0 -- In screen pixels a second.

---@param scene kawara.Scene
---@param start kawara.MapObject
function crane.load(scene, start)
  local layer = scene:batch_layer{ z = 200 }
  shadow = layer:sprite{ atlas = ART, origin = 0.5, tint = "#143334", tint_mode = "fill",
    alpha = 0.35 }
  bird = layer:sprite{ atlas = ART, origin = 0.5, x = start.x, y = start.y }
  function bird.on_animation_end()
    if bird.animation == "flap" then kawara.sound("sounds/flap.wav"):play() end
  end
  camera, crane.sprite = scene.camera, bird
  camera:follow(bird, { speed = 0.1, bounds = scene.map })
  wind = kawara.sound("sounds/wind.wav"):play{ loop = true, volume = 0 }
  crane.fly(0, 0, 0)
end

--- From the bird to a point of the screen. It is shorter than 1 when that is close.
---@return number x
---@return number y
function crane.direction_to(x, y)
  local from_x, from_y = camera:to_screen(bird.x, bird.y)
  return (x - from_x) / 40, (y - from_y) / 40
end

---@param dt number
---@param x number The way to go.
---@param y number
function crane.fly(dt, x, y)
  local push, bounds, height = math.sqrt(x * x + y * y), camera.bounds, 1 / camera.zoom
  local scale = TOP_SPEED / math.max(push, 1)
  vx, vy = vx + (x * scale - vx) * 3 * dt, vy + (y * scale - vy) * 3 * dt
  bird.x = math.max(0, math.min(bird.x + vx * height * dt, bounds.width))
  bird.y = math.max(0, math.min(bird.y + vy * height * dt, bounds.height))
  if push > 0.1 then
    local turn = (math.atan(y, x) - bird.rotation + math.pi) % (2 * math.pi) - math.pi
    bird.rotation = (bird.rotation + turn * 6 * dt) % (2 * math.pi)
  end
  bird.scale = math.max(height, 0.5)
  shadow.x, shadow.y = bird.x + 14 * height, bird.y + 22 * height
  shadow.rotation, shadow.scale = bird.rotation, 0.75
  for _, sprite in ipairs{ bird, shadow } do sprite:play(push > 0.1 and "flap" or "glide") end
  if wind then wind.volume = 0.1 + math.sqrt(vx * vx + vy * vy) / TOP_SPEED * 0.3 end
end

return crane
