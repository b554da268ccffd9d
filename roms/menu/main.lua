-- The menu of samples. Each is a ROM beside this one, which stands still while that plays.
local entries = require("entries")

local pad, keyboard, pointer = kawara.pad(1), kawara.keyboard, kawara.pointer
local frame = kawara.nine_slice("art/frame.png", 4)
local thumbnails = kawara.tileset{ image = "pictures/small.png", tile_width = 30, tile_height = 26 }

local INK, GOLD, WHITE, PALE = "#0d0b1a", "#fdc24c", "#f4f7f0", "#86d8f0"
local PICTURE = { x = 10, y = 46, width = 176, height = 128 }
local COLUMN, COLUMN_WIDTH = 197, 114
local HINTS = {
  pad = "D-pad: choose    B: play    Select+Start: the menu",
  keyboard = "Arrows: choose    Space: play    Escape: the menu",
  mouse = "Point to choose    Click to play    Escape: the menu",
  touch = "Tap a picture to play",
}

local current = 1
local cursor = { x = 0 }
local scene, waves, gliding

local function thumbnail_box(index)
  return { x = index * 35 - 30, y = 188, width = 30, height = 26 }
end

local function is_pointed_at(box)
  local x, y = pointer.x - box.x, pointer.y - box.y
  return x >= 0 and x < box.width and y >= 0 and y < box.height
end

---@return integer?
local function pointed_thumbnail()
  for index in ipairs(entries) do
    if is_pointed_at(thumbnail_box(index)) then return index end
  end
end

local function choose(index)
  if index == current then return end
  current = (index - 1) % #entries + 1
  kawara.tone{ wave = "triangle", frequency = 440 + 55 * current, duration = 0.06, volume = 0.3 }
  if gliding then gliding:remove() end
  gliding = scene:tween(cursor,
    { to = { x = thumbnail_box(current).x }, duration = 0.12, ease = "quad_out" })
end

function kawara.load()
  scene = kawara.scene{}
  waves = scene:image_layer{ image = "art/waves.png", repeat_x = true, repeat_y = true }
  scene:image_layer{ image = "art/roof.png", x = 4, repeat_x = true }
  scene:tween(waves, { to = { x = -32 }, duration = 6, count = 0 })
  cursor.x = thumbnail_box(current).x
end

function kawara.update()
  if pad:pressed("left", "up", "l") or pointer.wheel > 0 then choose(current - 1) end
  if pad:pressed("right", "down", "r") or pointer.wheel < 0 then choose(current + 1) end
  local pointed = pointed_thumbnail()
  if pointed and (pointer.dx ~= 0 or pointer.dy ~= 0 or pointer:pressed()) then choose(pointed) end

  local clicked = pointer:pressed() and (pointed or is_pointed_at(PICTURE))
  if clicked or pad:pressed("a", "b", "start") or keyboard:pressed("space") then
    kawara.launch(entries[current].path or entries[current].name)
  end
end

---@param screen kawara.Screen
local function describe(screen, entry)
  local function write(text, y, color)
    screen:text(text, COLUMN, y, { color = color, shadow = INK, width = COLUMN_WIDTH })
  end
  screen:rectangle(COLUMN - 8, PICTURE.y, COLUMN_WIDTH + 14, PICTURE.height, "#c00d0b1a")
  write(entry.title, 53, GOLD)
  screen:rectangle(COLUMN, 65, COLUMN_WIDTH - 4, 1, "#7a4340")
  write(entry.about, 72, WHITE)
  write(entry.shows, 134, PALE)
end

function kawara.draw(screen)
  local entry = entries[current]
  screen:draw("art/logo.png", 0, 160, 21, { origin = 0.5 })
  describe(screen, entry)
  screen:nine_slice(frame, PICTURE.x - 4, PICTURE.y - 4, PICTURE.width + 8, PICTURE.height + 8)
  screen:draw(("pictures/%s.png"):format(entry.name), 0, PICTURE.x, PICTURE.y)

  for index in ipairs(entries) do
    local box = thumbnail_box(index)
    screen:rectangle(box.x - 1, box.y - 1, box.width + 2, box.height + 2, INK)
    screen:draw(thumbnails, index - 1, box.x, box.y)
  end
  screen:nine_slice(frame, cursor.x - 4, 184, 38, 34)

  screen:rectangle(0, 226, 320, 14, "#c00d0b1a")
  screen:text(HINTS[kawara.host.device], 160, 228, { align = "center", color = WHITE })
end
