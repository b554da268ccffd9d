-- The tool bar, the count of penned animals and the controls.
local hud = {}

local ATLAS = "art/sprites.json"
local panel = kawara.nine_slice("art/panel.png", 4)
local slot, chosen = kawara.nine_slice("art/slot.png", 4), kawara.nine_slice("art/chosen.png", 4)
local TOP, SLOT = 208, 23
local KEYS = {
  { "Click", "paint", "Shift", "box", "1-6", "tool" },
  { "Right", "clear", "Space", "call", "←→", "scroll" },
}
local BUTTONS = {
  { "B", "paint", "Y+B", "box", "L R", "tool" },
  { "A", "clear", "X", "call" },
}

hud.top = TOP

--- The number of the tool whose place in the bar is at that x.
---@param x integer
function hud.slot_at(x) return (x - 5) // SLOT + 1 end

---@param screen kawara.Screen
---@param lines string[][] In each, controls and what they do in turn.
local function draw_controls(screen, lines)
  for number, words in ipairs(lines) do
    local x = 148
    for i, word in ipairs(words) do
      screen:text(word, x, TOP - 5 + number * 10, i % 2 == 1 and "#fdc24c" or "#b6c6d1")
      x = x + kawara.measure_text(word) + (i % 2 == 1 and 3 or 6)
    end
  end
end

---@param screen kawara.Screen
---@param tools Tool[]
---@param tool Tool
function hud.draw_bar(screen, tools, tool)
  screen:nine_slice(panel, 0, TOP, screen.width, screen.height - TOP)
  for i, each in ipairs(tools) do
    local x = 5 + (i - 1) * SLOT
    screen:nine_slice(each == tool and chosen or slot, x, TOP + 5, SLOT - 1, SLOT - 1)
    screen:draw(ATLAS, each.name, x + 3, TOP + 8)
    if each == tool then screen:text(each.label, x, TOP - 11, { shadow = "#0d0b1a" }) end
  end
  draw_controls(screen, kawara.pointer.source == "pad" and BUTTONS or KEYS)
end

---@param screen kawara.Screen
---@param penned integer
---@param count integer
function hud.draw_score(screen, penned, count)
  local text = penned == count and "All safely penned!" or ("%d of %d penned"):format(penned, count)
  screen:nine_slice(panel, 3, 3, kawara.measure_text(text) + 25, 19)
  screen:draw(ATLAS, "heart", 8, 9)
  screen:text(text, 20, 7, penned == count and "#fdc24c" or "#f4f7f0")
end

return hud
