-- 680x420: one view through each type of filter.

local WIDTH, HEIGHT, GAP = 160, 112, 8
local labels = kawara.scene{ background = "#f4f1ea", z = -1 }:batch_layer{}

local ripples = {}
for y = 0, 15 do
  ripples[y + 1] = 128 + math.floor(127 * math.sin(y * math.pi / 8)) << 16 | 0x8000
end
local waves = kawara.image{ width = 1, height = 16, pixels = ripples }

local views = {
  { "no filter" },
  { "color_matrix: sepia", sepia = 1 },
  { "gradient_map", stops = { { 0, "#0f380f" }, { 0.5, "#5a8a2f" }, { 1, "#e0f0b0" } } },
  { "quantize: dither", levels = 3, dither = true },
  { "threshold" },
  { "blur", radius = 3 },
  { "glow, on one layer", radius = 4, color = "#fff060", amount = 4, on = "actors" },
  { "shadow, on one layer", offset = { 5, -4 }, radius = 1, amount = 0.7, on = "actors" },
  { "pixelate", block = 4 },
  { "displacement", image = waves, area = { 0, 0, 1, 16 }, tiled = true, offset = { 3, 0 } },
  { "vignette", inner = 0.2, outer = 0.7 },
  { "wipe", progress = 0.4, softness = 0.3 },
}

for index, view in ipairs(views) do
  local x = GAP + (index - 1) % 4 * (WIDTH + GAP)
  local y = GAP + (index - 1) // 4 * (HEIGHT + 26)
  local scene = kawara.scene{ map = "level.tmx" }
  local start = scene.map:object("start")
  scene.camera.viewport = { x, y, WIDTH, HEIGHT }
  scene.camera.x, scene.camera.y = start.x + 90, start.y - 16
  labels:text(view[1], x, y + HEIGHT + 3, "#101018")

  local owner = view.on and scene:layer(view.on) or scene.camera
  view.type, view[1], view.on = view[1]:match("[%w_]+"), nil, nil
  if index > 1 then owner:filter(view) end
end
