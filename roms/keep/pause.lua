-- The pause menu, and the settings that it holds.
local controls, party = require("controls"), require("party")
local pointer = kawara.pointer

local pause = { open = false, obstacles_shown = false }

local LEFT, TOP, WIDTH, LINE = 85, 66, 150, 16
local panel = kawara.nine_slice("art/panel.png", 4)
local chosen = 1

---@type { label: string, value?: (fun(): string), choose: fun() }[]
local ITEMS = {
  { label = "Play on", choose = function() pause.open = false end },
  { label = "Paths", choose = party.switch_paths, value = party.name_of_paths },
  {
    label = "Obstacles",
    choose = function() pause.obstacles_shown = not pause.obstacles_shown end,
    value = function() return pause.obstacles_shown and "Shown" or "Hidden" end,
  },
  {
    label = "Music",
    choose = function() kawara.mixer.music_volume = 1 - kawara.mixer.music_volume end,
    value = function() return kawara.mixer.music_volume > 0 and "On" or "Off" end,
  },
}

local function pointed_item()
  local item = (pointer.y - TOP - 24) // LINE + 1
  return pointer.x >= LEFT and pointer.x < LEFT + WIDTH and ITEMS[item] and item
end

function pause.update()
  if controls.pressed("pause") then pause.open, chosen = not pause.open, 1 end
  if not pause.open then return end
  local was, pointed = chosen, pointed_item()
  local turn = (controls.pressed("down") and 1 or 0) - (controls.pressed("up") and 1 or 0)
  chosen = (chosen - 1 + turn) % #ITEMS + 1
  local clicked = pointed and pointer:pressed()
  if pointed and (clicked or pointer.dx ~= 0 or pointer.dy ~= 0) then chosen = pointed end
  if chosen ~= was then kawara.tone{ wave = "triangle", frequency = 590, duration = 0.04 } end
  if clicked or controls.pressed("confirm") then
    kawara.sound("sounds/select.wav"):play()
    ITEMS[chosen].choose()
  end
end

---@param screen kawara.Screen
function pause.draw(screen)
  if not pause.obstacles_shown then -- They are easier to see undimmed.
    screen:rectangle(0, 0, screen.width, screen.height, "#901b1833")
  end
  screen:nine_slice(panel, LEFT, TOP, WIDTH, 45 + #ITEMS * LINE)
  screen:text("Paused", LEFT + WIDTH / 2, TOP + 8, { align = "center", color = "#d19a62" })
  local hint = pointer.source == "pad" and "B picks, Start goes back" or "Click, or ↑↓ and Space"
  screen:text(hint, LEFT + WIDTH / 2, TOP + 28 + #ITEMS * LINE,
    { align = "center", color = "#8796ad" })
  for i, item in ipairs(ITEMS) do
    local y, color = TOP + 26 + (i - 1) * LINE, i == chosen and "#fdc24c" or "#b6c6d1"
    if i == chosen then
      screen:rectangle(LEFT + 5, y - 2, WIDTH - 10, LINE - 1, "#2b2a4c")
      screen:text("▶", LEFT + 9, y, color)
    end
    screen:text(item.label, LEFT + 20, y, color)
    if item.value then screen:text(item.value(), LEFT + WIDTH - 11, y, { align = "right" }) end
  end
end

return pause
