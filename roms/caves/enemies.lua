-- A function for each class of enemy in the maps.
local effects = require("effects")

---@type table<string, fun(cave: Cave, object: kawara.MapObject)>
local enemies = {}

---@param cave Cave
---@param options kawara.BodyOptions
---@param soft? boolean Whether landing on it beats it.
local function enemy(cave, options, soft)
  options.sprite.atlas, options.sprite.layer = effects.ATLAS, cave.lit
  options.type, options.check_against = "enemy", "hero"
  function options.on_touch(body, other)
    if cave.hero.frozen or cave.hero.stunned > 0 then return end
    if not (soft and other.vy > 0 and other.center_y < body.y) then return cave.hero:hurt(body) end
    effects.flash(cave.lit, "puff", body.center_x, body.center_y + 11)
    effects.sound("stomp")
    cave.scene.camera:shake(1, 0.12)
    cave.hero:bounce()
    body:remove()
  end
  return cave.scene:body(options)
end

--- Swings a field of a body either way for ever.
local function swing(cave, body, field, pixels, seconds)
  local middle = body[field]
  cave.scene:tween(body, { from = { [field] = middle - pixels }, to = { [field] = middle + pixels },
    duration = seconds, ease = "sine_in_out", yoyo = true, count = 0 })
end

function enemies.beetle(cave, object)
  local body = enemy(cave, { object = object, width = 13, height = 10, max_vy = 300, grip = true,
    stick = true, sprite = { animation = "beetle" } }, true)
  local direction, home = -1, body.x
  cave.scene:every(0.1, function(timer)
    if not body.exists then return timer:remove() end
    local at_ledge = not cave.scene:is_solid(body.center_x + direction * 9, body.y + 8, 1, 12)
    local at_wall = direction < 0 and body.blocked_left or direction > 0 and body.blocked_right
    if at_ledge or at_wall or (body.x - home) * direction > 40 then direction = -direction end
    body.vx, body.sprite.flip_x = direction * 26, direction < 0
  end)
end

function enemies.bat(cave, object)
  local body = enemy(cave, { object = object, width = 12, height = 9, gravity_factor = 0,
    ghost = true, sprite = { animation = "bat", origin = 0.5 } }, true)
  swing(cave, body, "x", 36, 2.2)
  swing(cave, body, "y", 7, 0.55)
end

function enemies.jelly(cave, object)
  local body = enemy(cave, { object = object, width = 9, height = 9, gravity_factor = 0,
    ghost = true, sprite = { animation = "jelly", origin = 0.5 } })
  swing(cave, body, "y", 17, 1.9)
end

function enemies.cinder(cave, object)
  local body = enemy(cave, { object = object, width = 7, height = 8, gravity_factor = 0,
    ghost = true, sprite = { animation = "cinder" } })
  body.y = body.y - 8
  local function leap()
    cave.scene:tween(body, { to = { y = body.y - 88 }, duration = 0.65, ease = "quad_out",
      yoyo = true, delay = 1.5, on_end = leap })
  end
  cave.scene:after(object.x % 160 / 80 + 0.1, leap) -- Neighbors take turns.
end

return enemies
