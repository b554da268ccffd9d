-- 2,000 entities that bounce about, each drawn by screen:draw. make bench-arm counts its frames.

local SIDE, TILES = 8, 4

local pixels = {}
for at = 0, SIDE * SIDE * TILES - 1 do
  local x, y = at % SIDE * 2 - 7, at // SIDE % SIDE * 2 - 7
  pixels[at + 1] = x * x + y * y < 60 and 1 + at % 3 or 0
end
local colors = { "#00000000", "#d04648", "#d27d2c", "#dad45e" }
local art = kawara.tileset{
  image = kawara.image{ width = SIDE, height = SIDE * TILES, pixels = pixels, colors = colors },
  tile_width = SIDE,
  tile_height = SIDE,
}

local entities = {}
for i = 1, 2000 do
  entities[i] = {
    x = math.random() * 312,
    y = math.random() * 232,
    vx = math.random() * 2 - 1,
    vy = math.random() * 2 - 1,
    tile = i % TILES,
  }
end

function kawara.update()
  for i = 1, #entities do
    local entity = entities[i]
    local x, y = entity.x + entity.vx, entity.y + entity.vy
    if x < 0 or x > 312 then entity.vx = -entity.vx end
    if y < 0 or y > 232 then entity.vy = -entity.vy end
    entity.x, entity.y = x, y
  end
end

---@param screen kawara.Screen
function kawara.draw(screen)
  for i = 1, #entities do
    local entity = entities[i]
    screen:draw(art, entity.tile, entity.x, entity.y)
  end
end
