-- The three save slots. An empty one asks for a name, and a used one may be continued or erased.
local Menu = require("ui.menu")
local Naming = require("screens.naming")
local Play = require("screens.play")
local audio = require("audio")
local controls = require("controls")
local progress = require("progress")
local stage = require("stage")
local style = require("ui.style")
local words = require("words")

---@class Slots: Screen
---@field games table<integer, Progress?>
---@field current integer
---@field hidden boolean While a name is entered.
local Slots = {}
Slots.__index = Slots

local X, TOP, WIDTH, HEIGHT, PITCH = 40, 52, 240, 46, 52
local pointer = kawara.pointer

---@return Slots
function Slots.new()
  local games = {}
  for slot = 1, progress.SLOTS do games[slot] = progress.load(slot) end
  return setmetatable({ games = games, current = 1, hidden = false }, Slots)
end

---@param game Progress
function Slots:offer_to_erase(game)
  stage.pop()
  stage.push(Menu.new{ x = 80, y = 96, width = 160, cancel = stage.pop,
    heading = words.get("erase_question", game),
    { key = "keep", choose = stage.pop },
    { key = "erase", choose = function()
      progress.erase(game.slot)
      self.games[game.slot] = nil
      stage.pop()
    end },
  })
end

function Slots:choose()
  local slot, game = self.current, self.games[self.current]
  audio.play("choose")
  if game then
    stage.push(Menu.new{ x = 186, y = TOP + slot * PITCH - 30, width = 104, cancel = stage.pop,
      { key = "continue", choose = function() stage.switch(Play.new, game) end },
      { key = "erase", choose = function() self:offer_to_erase(game) end },
    })
  else
    self.hidden = true
    stage.push(Naming.new(function(name) stage.switch(Play.new, progress.new(slot, name)) end))
  end
end

function Slots:update()
  local was, pointed = self.current, (pointer.y - TOP) // PITCH + 1
  local is_pointing = pointed >= 1 and pointed <= progress.SLOTS
  local clicked = is_pointing and pointer:pressed()
  self.hidden = false
  self.current = (was - 1 + controls.step("up", "down")) % progress.SLOTS + 1
  if clicked or is_pointing and pointer.dy ~= 0 then self.current = pointed end
  if self.current ~= was then audio.play("move") end

  if clicked or controls.confirmed() then
    self:choose()
  elseif controls.cancelled() then
    stage.pop()
  end
end

---@param screen kawara.Screen
---@param game Progress
---@param y number
local function describe(screen, game, y)
  screen:draw("art/hero.aseprite", 0, X + 4, y - 4)
  style.text(screen, game.name, X + 48, y + 10, style.GOLD)
  style.text(screen, words.get(game.flags.ended and "the_end" or game.level), X + 48, y + 24)
  style.hearts(screen, game, X + 118, y + 8)
  style.text(screen, progress.time(game), X + WIDTH - 12, y + 10, style.WHITE, "right")
  style.text(screen, game.saved_at:sub(1, 10), X + WIDTH - 12, y + 24, style.MINT, "right")
end

---@param screen kawara.Screen
function Slots:draw(screen)
  if self.hidden then return end
  style.text(screen, words.get("slots"), screen.width / 2, 30, style.GOLD, "center")
  for slot = 1, progress.SLOTS do
    local y = TOP + (slot - 1) * PITCH
    style.panel(screen, X, y, WIDTH, HEIGHT)
    if slot == self.current then
      style.panel(screen, X + 6, y + 6, WIDTH - 12, HEIGHT - 12, true)
      style.icon(screen, "cursor", X + 5 + style.bob(), y + 15)
    end
    if self.games[slot] then
      describe(screen, self.games[slot], y)
    else
      style.text(screen, words.get("empty_slot"), X + WIDTH / 2, y + 17, style.WHITE, "center")
    end
  end
  style.hint(screen, "menu_hint")
end

return Slots
