-- All that can be clicked: the layers' tabs, the tool bar, and the swatches under the palette.
local brush, palette, picture = require("brush"), require("palette"), require("picture")
local pointer = kawara.pointer
local buttons = { bar_top = 208 }

---@class Button
---@field box integer[]
---@field press fun()
---@field is_chosen? fun(): boolean
---@field icon? string
---@field label? string
---@field color? integer
---@field on_palette? boolean

local panel = kawara.nine_slice("art/panel.png", 4)
local slot, chosen = kawara.nine_slice("art/slot.png", 4), kawara.nine_slice("art/chosen.png", 4)
local TINTS = {
  0xffffff, 0xfff1a0, 0xfdc24c, 0xf5873a, 0xdc4a3c, 0xf79fae,
  0x93469c, 0x45a8e0, 0x86d8f0, 0x9fd25c, 0x8796ad, 0x414468,
}
-- For each device: two lines, with controls and what they do in turn.
local HINTS = {
  mouse = {
    { "Click", "paint", "Right click", "erase" },
    { "Z", "tiles", "U", "undo", "Arrows", "scroll" },
  },
  keyboard = {
    { "Click", "paint", "1-3", "layer", "X", "all layers" },
    { "Z", "tiles", "U", "undo", "Arrows", "scroll" },
  },
  pad = {
    { "B", "paint", "A", "erase", "Y", "tiles", "X", "all" },
    { "L R", "layer", "Select", "undo", "Edge", "scroll" },
  },
  touch = { { "Drag", "paint" }, { "Tap a tool again", "tiles" } },
}

function buttons.undo()
  brush.lift()
  if picture.undo() then brush.play("undo") end
end

---@type Button[]
local all = {}

local function add(button) table.insert(all, button) end

local function use(tool, value)
  brush.tool, palette.scene.visible = tool, false
  if value then brush[tool] = value end
  brush.play("pick")
end

for i, layer in ipairs(picture.layers) do
  add{
    box = { 3 + (i - 1) * 49, 3, 48, 16 }, label = i .. " " .. layer.name,
    press = function() brush.choose_layer(layer, not (brush.alone and brush.layer == layer)) end,
    is_chosen = function() return brush.layer == layer end,
  }
end
for i, tool in ipairs{ "paint", "erase", "tint", "alpha" } do
  add{
    box = { i * 23 - 18, buttons.bar_top + 5, 22, 22 }, icon = tool,
    press = function() -- A second press opens the palette, for its tiles or swatches.
      local open = brush.tool == tool and not palette.scene.visible
      use(tool)
      palette.scene.visible = open
    end,
    is_chosen = function() return brush.tool == tool end,
  }
end
add{ box = { 97, buttons.bar_top + 5, 22, 22 }, icon = "undo", press = buttons.undo }
for i, tint in ipairs(TINTS) do
  add{
    box = { 50 + i * 18, 167, 17, 16 }, color = tint, on_palette = true,
    press = function() use("tint", tint) end,
    is_chosen = function() return brush.tint == tint end,
  }
end
for i, alpha in ipairs{ 255, 192, 128, 64 } do
  add{
    box = { 50 + i * 18, 184, 17, 16 }, color = alpha << 24 | 0xffffff, on_palette = true,
    press = function() use("alpha", alpha) end,
    is_chosen = function() return brush.alpha == alpha end,
  }
end
add{
  box = { 212, 184, 71, 16 }, label = "Wipe layer", on_palette = true,
  press = function()
    picture.wipe(brush.layer)
    use("paint")
  end,
}

---@return Button?
function buttons.pointed()
  local x, y = pointer.x, pointer.y
  for _, button in ipairs(all) do
    local box = button.box
    local inside = x >= box[1] and x < box[1] + box[3] and y >= box[2] and y < box[2] + box[4]
    if inside and (palette.scene.visible or not button.on_palette) then return button end
  end
end

---@param screen kawara.Screen
---@param button Button
local function draw_button(screen, button)
  local x, y, width, height = table.unpack(button.box)
  local lit = button.is_chosen and button.is_chosen()
  screen:nine_slice(lit and chosen or slot, x, y, width, height)
  if button.icon then
    screen:draw("art/icons.json", button.icon, x + 3, y + 3)
  elseif button.label then
    local color = lit and "#2e1a2a" or "#f4f7f0"
    screen:text(button.label, x + width / 2, y + 3, { align = "center", color = color })
  else
    screen:rectangle(x + 3, y + 3, width - 6, height - 6, "#1b1833")
    screen:rectangle(x + 3, y + 3, width - 6, height - 6, button.color)
  end
end

---@param screen kawara.Screen
function buttons.draw(screen)
  local top, open = buttons.bar_top, palette.scene.visible
  screen:nine_slice(panel, 0, top, screen.width, screen.height - top)
  for _, button in ipairs(all) do
    if open or not button.on_palette then draw_button(screen, button) end
  end
  for number, words in ipairs(HINTS[kawara.host.device]) do
    local x = 125
    for i, word in ipairs(words) do
      screen:text(word, x, top - 5 + number * 10, i % 2 == 1 and "#fdc24c" or "#b6c6d1")
      x = x + kawara.measure_text(word) + (i % 2 == 1 and 3 or 7)
    end
  end
end

return buttons
