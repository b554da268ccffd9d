-- The looks that a button goes through.
local island = require("island")

local filters = {}

-- `light` is a tint for all but the sparks, which costs far less than a filter.
local LOOKS = {
  { name = "Noon" },
  { name = "Evening", light = "#ffc8b0" },
  { name = "Night", light = "#6070c0" },
  { name = "Sepia", filter = { sepia = 1 } },
  { name = "Pocket", filter = { type = "gradient_map",
    stops = { "#143334", "#143334", "#2f7d4a", "#9fd25c", "#e0f08c" } } },
  { name = "Spyglass", filter = { type = "vignette", circular = true, inner = 0.4, outer = 0.5 } },
  { name = "Spring", filter = { hue = -0.7 } },
  { name = "Poster", filter = { type = "quantize", levels = 3, dither = true } },
  { name = "Mosaic", filter = { type = "pixelate", block = 4 } },
}

local current, applied = 1, nil

---@param scene kawara.Scene
function filters.next(scene)
  current = current % #LOOKS + 1
  local look = LOOKS[current]
  if applied then applied:remove() end
  applied = look.filter and scene.camera:filter(look.filter)
  island.light(look.light or "#ffffff")
  kawara.sound("sounds/chime.wav"):play()
end

function filters.name() return LOOKS[current].name end

return filters
