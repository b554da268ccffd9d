-- The task, the little map, the controls, and the marks on the ground.
local controls, party, story = require("controls"), require("party"), require("story")
local hud = {}

local ATLAS = "art/sprites.json"
local CHART_X, CHART_Y, CHART_SIZE = 263, 7, 50
local TRAILS = { mesh = "#fff1a0", grid = "#86d8f0" }
local panel = kawara.nine_slice("art/panel.png", 4)

--- The place that a point of the screen stands for, if it is on the little map.
---@param world World
---@return number? x
---@return number? y
function hud.charted(world, x, y)
  x, y = (x + 0.5 - CHART_X) / CHART_SIZE, (y + 0.5 - CHART_Y) / CHART_SIZE
  if not world.properties.chart or x < 0 or x > 1 or y < 0 or y > 1 then return end
  return x * world.map.width, y * world.map.height
end

---@param screen kawara.Screen
---@param world World
local function draw_chart(screen, world)
  local scale = CHART_SIZE / world.map.width
  screen:nine_slice(panel, CHART_X - 4, CHART_Y - 4, CHART_SIZE + 8, CHART_SIZE + 8)
  screen:draw(world.properties.chart, 0, CHART_X, CHART_Y)
  local x, y, width, height = world.camera:view()
  screen:rectangle(CHART_X + x * scale, CHART_Y + y * scale, width * scale, height * scale,
    { color = "#a0f4f7f0", thickness = 1 })
  for _, beacon in ipairs(world.beacons) do
    screen:draw(ATLAS, beacon.lit and "lit" or "unlit",
      CHART_X + beacon.x * scale - 3, CHART_Y + beacon.y * scale - 5)
  end
  for _, hero in ipairs(world.party) do
    screen:rectangle(CHART_X + hero.x * scale - 1, CHART_Y + hero.y * scale - 1, 2, 2, "#dc4a3c")
  end
end

---@param screen kawara.Screen
local function draw_controls(screen)
  screen:rectangle(0, screen.height - 23, screen.width, 23, "#d01b1833")
  for number, words in ipairs(controls.hints()) do
    local x = 5
    for i, word in ipairs(words) do
      screen:text(word, x, screen.height - 32 + number * 10, i % 2 == 1 and "#fdc24c" or "#b6c6d1")
      x = x + kawara.measure_text(word) + (i % 2 == 1 and 3 or 8)
    end
  end
  screen:text(party.name_of_paths(), screen.width - 5, screen.height - 12,
    { align = "right", color = TRAILS[party.paths] })
end

---@param screen kawara.Screen
---@param world World
function hud.draw(screen, world)
  local task = story.task()
  screen:nine_slice(panel, 3, 3, kawara.measure_text(task) + 40, 19)
  for i = 1, #story.vale.beacons do
    screen:draw(ATLAS, i <= story.lit and "lit" or "unlit", i * 8, 8)
  end
  screen:text(task, 36, 7)
  if world.properties.chart then draw_chart(screen, world) end
  draw_controls(screen)
end

--- Black bars and fades.
---@param screen kawara.Screen
function hud.draw_curtain(screen)
  local curtain = story.curtain
  local bar = math.floor(curtain.bars * 16)
  screen:rectangle(0, 0, screen.width, bar, "#0d0b1a")
  screen:rectangle(0, screen.height - bar, screen.width, bar, "#0d0b1a")
  if curtain.title > 0 then
    screen:draw("art/title.png", 0, screen.width / 2, 196, { origin = 0.5, alpha = curtain.title })
  end
  if curtain.dark > 0 then
    local alpha = math.ceil(curtain.dark * 255)
    screen:rectangle(0, 0, screen.width, screen.height, alpha << 24 | 0x0d0b1a)
  end
end

--- Dots along the way that a hero has ahead. They count from its end, and so lie still.
---@param world World
---@param hero Hero
local function draw_trail(world, hero)
  local path, along, color = hero.path or {}, 0, TRAILS[party.paths]
  local left, top, width, height = world.camera:view()
  for i = #path, 1, -1 do
    local from, to = path[i], path[i - 1] or hero
    local dx, dy = to.x - from.x, to.y - from.y
    local length = math.sqrt(dx * dx + dy * dy)
    while along < length do
      local x, y = from.x + dx * along / length, from.y + dy * along / length
      if x > left and x < left + width and y > top and y < top + height then
        world.marks:rectangle(x - 1, y - 1, 2, 2, color)
      end
      along = along + 8
    end
    along = along - length
  end
end

---@param world World
---@param obstacles boolean Whether to show what the chosen kind of path goes around.
function hud.draw_marks(world, obstacles)
  world.marks:clear()
  world.scene:layer("blocked").visible = obstacles and party.paths == "grid"
  if obstacles and party.paths == "mesh" then
    local view, outlines = { world.camera:view() }, world.outlines
    for _, object in ipairs(world.map:objects{ layer = "obstacles", area = view }) do
      outlines[object.id] = outlines[object.id] or object:outline()
      world.marks:polygon(outlines[object.id], { color = "#80dc4a3c", clip = view })
    end
  end
  for _, hero in ipairs(world.party) do
    if hero.selected and hero.path then
      draw_trail(world, hero)
      break
    end
  end
  party.draw(world)
end

return hud
