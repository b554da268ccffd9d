-- 680x150: blend modes, a source, a transform with a clip, and a canvas.

local WIDTH, HEIGHT, GAP = 160, 120, 8
local INK, PAPER = "#101018", "#f4f1ea"

-- A level, shrunk to a quarter, with holes erased from it.
local level = kawara.scene{ map = "level.tmx", visible = false }
level.camera.viewport = { 0, 0, WIDTH, HEIGHT }
level.camera.zoom = 0.5
level.camera.x, level.camera.y = 200, level.map.height - HEIGHT
local picture = kawara.canvas(WIDTH, HEIGHT)
picture:capture(level.camera)
for hole = 0, 4 do picture:circle(28 + hole * 26, 30, 3 + hole * 2, { blend = "erase" }) end

local function blends(screen)
  screen:rectangle(0, 0, WIDTH / 2, HEIGHT, "#305080")
  screen:rectangle(WIDTH / 2, 0, WIDTH / 2, HEIGHT, "#b0c8d8")
  for index, mode in ipairs{ "normal", "add", "multiply", "screen" } do
    screen:ellipse(56, index * 28 - 20, 72, 22, { color = "#e07020", blend = mode })
    screen:text(mode, 4, index * 28 - 15)
  end
end

local function sources(screen)
  screen:rectangle(0, 0, WIDTH, HEIGHT, "#b0c8d8")
  screen:draw("tiles.png", 0, 8, 8)
  screen:rectangle(7, 7, 26, 22, { color = "#e02020", thickness = 1 })
  screen:draw("tiles.png", 0, 104, 72, { source = { 0, 0, 24, 20 }, scale = 2 })
  screen:rectangle(103, 71, 50, 42, { color = "#e02020", thickness = 1 })
end

local function transforms(screen)
  screen:rectangle(0, 0, WIDTH, HEIGHT, "#305080")
  screen:rectangle(19, 19, 122, 82, { thickness = 1 })
  screen:set_clip(20, 20, 120, 80)
  screen:translate(80, 60)
  screen:rotate(-0.4)
  screen:scale(2)
  screen:rectangle(-40, -12, 80, 24, "#e07020")
  screen:text("Game over", 0, -6, { align = "center" })
end

local function canvases(screen) screen:draw(picture, 0, 0, 0) end

local panels = { { "blend", blends }, { "source", sources },
  { "a clip and a transform", transforms }, { "a capture, with holes erased", canvases } }

function kawara.draw(screen)
  screen:rectangle(0, 0, screen.width, screen.height, PAPER)
  for index, panel in ipairs(panels) do
    screen:push()
    screen:translate(GAP + (index - 1) * (WIDTH + GAP), GAP)
    screen:text(panel[1], 0, HEIGHT + 3, INK)
    screen:set_clip(0, 0, WIDTH, HEIGHT)
    panel[2](screen)
    screen:pop()
  end
end
