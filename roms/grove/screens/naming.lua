-- Asks for a name, which is typed on a keyboard in any layout, or picked from a grid with a pad.
local audio = require("audio")
local controls = require("controls")
local stage = require("stage")
local style = require("ui.style")
local words = require("words")

---@class Naming: Screen
---@field letters string[] Of the name. One letter may be several bytes.
---@field keys string[] Of the grid. The place after the last is "Done".
---@field current integer From 0.
---@field accept fun(name: string)
local Naming = {}
Naming.__index = Naming

local MOST_LETTERS, COLUMNS, PITCH_X, PITCH_Y, X, Y = 10, 11, 20, 16, 50, 88
local keyboard, pointer = kawara.keyboard, kawara.pointer

---@param accept fun(name: string)
---@return Naming
function Naming.new(accept)
  local keys = {}
  for letter in (words.get("alphabet") .. words.get("small_alphabet")):gmatch(utf8.charpattern) do
    table.insert(keys, letter)
  end
  keyboard.typing = true -- Or else X, say, would also press a button of the pad.
  return setmetatable({ letters = {}, keys = keys, current = 0, accept = accept }, Naming)
end

function Naming.close()
  keyboard.typing = false
end

---@param letter string
function Naming:add(letter)
  if #self.letters == MOST_LETTERS then return end
  table.insert(self.letters, letter)
  audio.play("move", 1.3)
end

function Naming:finish()
  local name = table.concat(self.letters):match("^ *(.-) *$")
  audio.play("choose")
  self.accept(name ~= "" and name or words.get("default_name"))
end

--- Moves about the grid.
---@return boolean clicked
function Naming:move()
  local last_row = #self.keys // COLUMNS -- It holds only "Done".
  local column = (self.current + controls.step("left", "right")) % COLUMNS
  local row = (self.current // COLUMNS + controls.step("up", "down")) % (last_row + 1)

  local x, y = (pointer.x - X) // PITCH_X, (pointer.y - Y) // PITCH_Y
  local is_pointing = x >= 0 and x < COLUMNS and y >= 0 and y <= last_row
  local clicked = is_pointing and pointer:pressed()
  if clicked or is_pointing and (pointer.dx ~= 0 or pointer.dy ~= 0) then column, row = x, y end

  self.current = row * COLUMNS + column
  return clicked
end

function Naming:update()
  for letter in keyboard.text:gmatch(utf8.charpattern) do self:add(letter) end
  local picked = self:move() or controls.pressed("a")
  local key = self.keys[self.current + 1]

  if picked and key then
    self:add(key)
  elseif picked or controls.pressed("start") or keyboard:pressed("enter") then
    self:finish()
  elseif keyboard:pressed("escape") or controls.cancelled() and #self.letters == 0 then
    stage.pop()
  elseif keyboard:repeated("backspace") or controls.cancelled() then
    table.remove(self.letters)
  end
end

---@param screen kawara.Screen
function Naming:draw(screen)
  local name, width = table.concat(self.letters), COLUMNS * PITCH_X
  local is_typing = kawara.host.device == "keyboard"
  style.text(screen, words.get("naming"), screen.width / 2, 30, style.GOLD, "center")
  style.panel(screen, X + 20, 46, width - 40, 32)
  screen:text(name, screen.width / 2, 50, { align = "center", scale = 2, color = style.WHITE })
  if style.bob() == 0 then
    screen:rectangle(screen.width / 2 + kawara.measure_text(name) + 1, 54, 2, 16, style.GOLD)
  end

  local done_y = Y + #self.keys // COLUMNS * PITCH_Y
  style.panel(screen, X - 7, Y - 7, width + 14, done_y - Y + PITCH_Y + 14)
  for index, key in ipairs(self.keys) do
    local x, y = X + (index - 1) % COLUMNS * PITCH_X, Y + (index - 1) // COLUMNS * PITCH_Y
    if index - 1 == self.current and not is_typing then
      style.panel(screen, x, y, PITCH_X, PITCH_Y, true)
    end
    screen:text(key, x + PITCH_X / 2, y + 2, { align = "center" })
  end
  if self.current >= #self.keys then style.panel(screen, X, done_y, width, PITCH_Y, true) end
  style.text(screen, words.get("done"), screen.width / 2, done_y + 2, style.GOLD, "center")
  style.hint(screen, is_typing and "typing_hint" or "naming_hint")
end

return Naming
