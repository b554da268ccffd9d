-- What the player does on the map: picking heroes, sending them, scrolling and zooming.
local controls, hud, party = require("controls"), require("hud"), require("party")
local pointer = kawara.pointer
local orders = {}

---@type { x: integer, y: integer }?
local pressed_at -- On the screen, while the button is down.

---@param walker Walker
local function covers(walker, x, y)
  return math.abs(walker.x - x) < 8 and math.abs(walker.y - 9 - y) < 11
end

---@param world World
---@param hero Hero
local function watch(world, hero)
  world.camera:follow(hero.sprite, { speed = 0.05, dead_zone = 16 })
end

--- The box that is being dragged, on the screen.
local function dragged_box()
  if not pressed_at then return end
  local width, height = math.abs(pointer.x - pressed_at.x), math.abs(pointer.y - pressed_at.y)
  if width + height < 10 then return end
  return math.min(pointer.x, pressed_at.x), math.min(pointer.y, pressed_at.y), width, height
end

---@param world World
local function send(world, x, y)
  local errand
  for _, resident in ipairs(world.residents) do
    if resident.says and covers(resident, x, y) then errand = resident end
  end
  if errand then
    errand:follow(nil)
    x, y = errand.x, errand.y + 14
  elseif world.leaves and covers(world.leaves, x, y) then
    x, y = world.door.x, world.door.y
  end
  watch(world, party.send(world, x, y, errand))
  kawara.sound("sounds/order.wav"):play()
  world.marks:sprite{
    atlas = "art/sprites.json", animation = "target", x = x, y = y, origin = 0.5,
    on_animation_end = function(target) target:remove() end,
  }
end

---@param world World
---@param may_pick boolean
local function click(world, may_pick)
  local x, y = hud.charted(world, pointer.x, pointer.y)
  if not x then
    x, y = world.camera:to_world(pointer.x, pointer.y)
    local picked = may_pick and party.select(world, function(hero) return covers(hero, x, y) end)
    if picked then return end
  end
  send(world, x, y)
end

---@param world World
local function point(world)
  if pointer:pressed("right") then click(world, false) end
  if pointer:pressed() then pressed_at = { x = pointer.x, y = pointer.y } end
  if not pressed_at or pointer:held() then return end
  local left, top, width, height = dragged_box()
  pressed_at = nil
  if not left then return click(world, true) end
  party.select(world, function(hero)
    local x, y = world.camera:to_screen(hero.x, hero.y - 8)
    return x > left - 4 and x < left + width + 4 and y > top - 8 and y < top + height + 8
  end)
end

---@param world World
local function zoom(world)
  local turn = pointer.wheel + (controls.pressed("zoom_in") and 1 or 0)
    - (controls.pressed("zoom_out") and 1 or 0)
  if turn == 0 then return end
  local wanted, limits = world.camera.zoom * (turn > 0 and 2 or 0.5), world.properties
  wanted = math.max(limits.min_zoom, math.min(wanted, limits.max_zoom))
  world.camera:zoom_at(wanted, pointer.x, pointer.y)
end

---@param world World
function orders.update(world)
  local camera, dx, dy = world.camera, controls.scroll()
  if dx ~= 0 or dy ~= 0 then
    camera:follow()
    camera.x, camera.y = camera.x + dx * 4 / camera.zoom, camera.y + dy * 4 / camera.zoom
  end
  zoom(world)
  point(world)
  if controls.pressed("paths") then party.switch_paths() end
  if controls.pressed("gather") then watch(world, party.select_all(world)) end
  if controls.pressed("next") then watch(world, party.select_next(world)) end
end

function orders.cancel() pressed_at = nil end

---@param screen kawara.Screen
function orders.draw(screen)
  local x, y, width, height = dragged_box()
  if not x then return end
  screen:rectangle(x, y, width, height, "#30fff1a0")
  screen:rectangle(x, y, width, height, { color = "#fff1a0", thickness = 1 })
end

return orders
