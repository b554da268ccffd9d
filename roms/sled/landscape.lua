-- The sky and eight strips of scenery, and the palettes that take them from day to night.
local landscape = { TRAIL = 203, THINGS = "art/things.json" }

local SCENERY = "art/scenery.json"

-- The hours of a day, by the meters run. The light fades from each to the next.
local HOURS = {
  { at = 0, name = "day", sun = 34, dark = 0 },
  { at = 70, name = "day", sun = 46, dark = 0 },
  { at = 200, name = "sunset", sun = 84, dark = 0 },
  { at = 290, name = "sunset", sun = 112, dark = 0.1 },
  { at = 400, name = "night", sun = 170, dark = 1 },
  { at = 700, name = "night", sun = 170, dark = 1 },
  { at = 800, name = "sunset", sun = 100, dark = 0 },
  { at = 900, name = "day", sun = 34, dark = 0 },
}

---@type table<string, kawara.Palette>
local palettes = {}
for _, part in ipairs{ "sky", "land", "things" } do
  palettes[part] = kawara.palette(("art/hours/%s_day.png"):format(part))
  for _, hour in ipairs(HOURS) do
    hour[part] = kawara.palette(("art/hours/%s_%s.png"):format(part, hour.name))
  end
end
landscape.palette = palettes.things

-- Back to front. A length shorter than the picture makes pieces overlap; one with no tile is a gap.
local STRIPS = {
  { y = 62, scroll_factor_x = 0.02, speed = 3, palette = palettes.sky, pieces = {
    { tile = "cloud1", length = 130 },
    { tile = "cloud2", length = 90, offset_y = -20 },
    { tile = "cloud3", length = 60, offset_y = 16, weight = 2 } } },
  { y = 158, scroll_factor_x = 0.05, pieces = {
    { tile = "mountain1", length = 120, offset_x = -65 },
    { tile = "mountain2", length = 90, offset_x = -50 },
    { tile = "mountain3", length = 60, offset_x = -40, weight = 2 } } },
  { y = 159, scroll_factor_x = 0.14, pieces = {
    { tile = "hill1", length = 140 },
    { tile = "hill2", length = 96 },
    { tile = "hill3", length = 50, weight = 2 } } },
  { y = 194, scroll_factor_x = 0.25, pieces = { "lake1", "lake2" } },
  { y = 187, scroll_factor_x = 0.45, pieces = {
    { tile = "grove1", length = 54, weight = 2 },
    { tile = "grove2", length = 34, weight = 3 },
    { tile = "grove3", weight = 3 },
    { length = 56, weight = 4 },
    { tile = "deer", length = 30, offset_y = -2, rare = true },
    { tile = "cabin", rare = true } } },
  { y = 242, pieces = { "trail1", "trail2", "trail3" } },
  { y = 195, pieces = {
    { tile = "pine1", rare = true },
    { tile = "pine2", weight = 2 },
    { tile = "birch", weight = 2 },
    { tile = "fence", length = 44, weight = 2 },
    { length = 130, weight = 7 },
    { tile = "lamp", rare = true } } },
  { y = 240, z = 20, scroll_factor_x = 1.5, pieces = {
    { tile = "drift1", length = 100, weight = 2 },
    { tile = "drift2", length = 60, weight = 3 },
    { tile = "thicket1", length = 70 },
    { tile = "thicket2", length = 50 } } },
}

local sun, night, lit_for

---@param scene kawara.Scene
local function add_sky(scene)
  scene:image_layer{ image = "art/sky.png", scroll_factor = 0, palette = palettes.sky }
  local stars = scene:sprite_layer{ atlas = landscape.THINGS, scroll_factor = 0 }
  for _ = 1, 60 do
    stars:add{ animation = "star", x = math.random(320), y = math.random(110),
      alpha = 0.3 + 0.7 * math.random(), start = -2 * math.random() }
  end
  stars:add{ frame = "moon", x = 70, y = 42 }
  night = { stars,
    scene:image_layer{ image = "art/aurora.png", y = 4, scroll_factor = 0.03, repeat_x = true,
      blend = "add" } }
  sun = scene:batch_layer{ scroll_factor = 0 }:sprite{
    atlas = landscape.THINGS, tile = "sun", x = 236, origin = 0.5 }
end

---@param scene kawara.Scene
local function add_snowfall(scene)
  local snow = scene:sprite_layer{ atlas = landscape.THINGS, z = 30, scroll_factor = 0 }
  for number = 1, 60 do
    local near = number % 6 == 0
    local seconds = (near and 2.5 or 5) + math.random()
    snow:add{
      frame = near and "big_flake" or "flake",
      x = { base = 324, amplitude = -328, duration = seconds * 0.7, yoyo = false,
        delay = 9 * math.random() },
      y = { base = -4, amplitude = 248, duration = seconds, yoyo = false },
      start = -9 * math.random(),
    }
  end
end

---@param scene kawara.Scene
function landscape.build(scene)
  add_sky(scene)
  for _, strip in ipairs(STRIPS) do
    strip.atlas, strip.align, strip.margin = SCENERY, 1, 70
    strip.palette = strip.palette or palettes.land
    scene:strip(strip)
  end
  add_snowfall(scene)
  landscape.light(0)
end

---@param meters integer
function landscape.light(meters)
  if meters == lit_for then return end
  lit_for = meters
  local place, index = meters % HOURS[#HOURS].at, 1
  while HOURS[index + 1].at <= place do index = index + 1 end
  local from, to = HOURS[index], HOURS[index + 1]
  local share = (place - from.at) / (to.at - from.at)
  for part, palette in pairs(palettes) do palette:fade(from[part], to[part], share) end
  sun.y = from.sun + (to.sun - from.sun) * share
  landscape.darkness = from.dark + (to.dark - from.dark) * share
  for _, layer in ipairs(night) do layer.alpha = landscape.darkness end
end

return landscape
