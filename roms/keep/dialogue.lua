-- A box with a face, in which a line types itself out.
local controls = require("controls")
local dialogue = {}

local HINTS = { pad = "B", mouse = "Click", touch = "Tap" }
local LETTERS_A_FRAME = 0.9
local panel, slot = kawara.nine_slice("art/panel.png", 4), kawara.nine_slice("art/slot.png", 4)

---@type { speaker: Walker, text: string, shown: number }?
dialogue.line = nil

--- A press shows the rest of the line, or else ends it.
local function is_over()
  local line = dialogue.line --[[@as table]]
  local typing = line.shown < #line.text
  if controls.pressed("confirm") or kawara.pointer:pressed() then
    line.shown = #line.text
    if not typing then dialogue.line = nil end
  elseif typing then
    line.shown = line.shown + LETTERS_A_FRAME
    if kawara.step_count() % 5 == 0 then
      local pitch = math.random(300, 380)
      kawara.tone{ wave = "triangle", frequency = pitch, duration = 0.04, volume = 0.3 }
    end
  end
  return not dialogue.line
end

---@param speaker Walker
---@param text string
---@return kawara.Step
function dialogue.say(speaker, text)
  return {
    call = function() dialogue.line = { speaker = speaker, text = text, shown = 0 } end,
    wait = is_over,
  }
end

---@param screen kawara.Screen
function dialogue.draw(screen)
  local line = dialogue.line
  if not line then return end
  local top = screen.height - 58
  screen:nine_slice(panel, 8, top, screen.width - 16, 54)
  screen:nine_slice(slot, 15, top + 8, 38, 38)
  screen:draw("art/sprites.json", line.speaker.look .. "_face", 18, top + 10, { scale = 2 })
  screen:text(line.speaker.name, 60, top + 5, "#fdc24c")
  screen:text(line.text, 60, top + 16, { width = 232, reveal = math.floor(line.shown) })
  if line.shown < #line.text then return end
  local hint = HINTS[kawara.pointer.source] or "Click or B"
  screen:text(hint, 294, top + 39, { color = "#8796ad", align = "right" })
  screen:draw("art/sprites.json", "more", 297, top + 41 + kawara.step_count() // 20 % 2)
end

return dialogue
