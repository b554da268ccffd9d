-- Speech that types itself out. `say` and `ask` are for scripts: each pushes a box on the stage,
-- and waits until the player has closed it.
local Menu = require("ui.menu")
local audio = require("audio")
local controls = require("controls")
local stage = require("stage")
local style = require("ui.style")
local words = require("words")

local dialogue = { at_top = false } -- Where the box would not hide the hero.

local X, TOP, BOTTOM, WIDTH, HEIGHT = 6, 4, 176, 308, 58
local LETTERS_A_SECOND = 50

---@class Speaker
---@field atlas string
---@field tile integer
---@field face kawara.Box The part of the tile that is the portrait.
---@field pitch number Of the voice.

---@type table<string, Speaker>
local speakers = {
  moth = { atlas = "art/moth.aseprite", tile = 0, face = { 38, 14, 20, 20 }, pitch = 0.6 },
}
local people = style.first_frames("art/people.aseprite")
for name, pitch in pairs{ elder = 1, smith = 0.5, pedlar = 1.2, child = 1.7, cat = 2, owl = 0.8 } do
  speakers[name] = { atlas = "art/people.aseprite", tile = people[name], face = { 2, 2, 20, 20 },
    pitch = pitch }
end
for name, tile in pairs(style.first_frames("art/icons.aseprite")) do -- Items speak of themselves.
  speakers[name] = { atlas = "art/icons.aseprite", tile = tile, face = { 0, 0, 16, 16 }, pitch = 1 }
end
speakers.acorns = speakers.acorn

---@class Speech: Screen
---@field who? string
---@field text string
---@field length integer In letters, not bytes.
---@field shown number How many of them are typed.
---@field menu? Menu
---@field answer? string|true
local Speech = {}
Speech.__index = Speech

---@param answer string|true
function Speech:finish(answer)
  self.answer = answer
  stage.pop()
end

---@param dt number
function Speech:update(dt)
  local pressed = controls.pressed("a", "b") or kawara.pointer:pressed()
  if self.shown < self.length then
    self.shown = pressed and self.length or self.shown + LETTERS_A_SECOND * dt
    if self.who and kawara.step_count() % 5 == 0 then
      audio.play("move", speakers[self.who].pitch * 0.6)
    end
  elseif self.menu then
    self.menu:update()
  elseif pressed then
    self:finish(true)
  end
end

---@param screen kawara.Screen
function Speech:draw(screen)
  local speaker, y = speakers[self.who], dialogue.at_top and TOP or BOTTOM
  local left, top = X + 10, y + 7
  style.panel(screen, X, y, WIDTH, HEIGHT)
  if speaker then
    style.panel(screen, X + 7, y + 7, 44, 44, true)
    screen:draw(speaker.atlas, speaker.tile, X + 29, y + 29,
      { source = speaker.face, origin = 0.5, scale = 2 })
    style.text(screen, words.get(self.who), X + 57, top - 1, style.GOLD)
    left, top = X + 57, top + 11
  end
  screen:text(self.text, left, top,
    { width = X + WIDTH - 14 - left, reveal = math.floor(self.shown), color = style.WHITE })

  if self.shown < self.length then return end
  if self.menu then
    self.menu:draw(screen)
  else
    style.icon(screen, "more", X + WIDTH - 20, y + HEIGHT - 18 + style.bob())
  end
end

---@param speech Speech
---@param answers string[]
---@return Menu
local function menu_of(speech, answers)
  local menu = { width = 0,
    y = dialogue.at_top and TOP + HEIGHT - 2 or BOTTOM - Menu.height(#answers) + 2 }
  for index, key in ipairs(answers) do
    menu[index] = { key = key, choose = function() speech:finish(key) end }
    menu.width = math.max(menu.width, kawara.measure_text(words.get(key)) + 32)
  end
  menu.x = X + WIDTH - menu.width - 6
  return Menu.new(menu)
end

--- Shows a text with some answers, and gives the key of the one that the player chose.
---@param who? string A person or an item. With none, it is the storyteller.
---@param key string
---@param answers? string[]
---@param gaps? table<string, string|number> Besides the names of the buttons.
---@return string
function dialogue.ask(who, key, answers, gaps)
  local text = words.get(key, setmetatable(controls.labels(), { __index = gaps }))
  local speech = setmetatable({ who = who, text = text, length = utf8.len(text), shown = 0 },
    Speech)
  speech.menu = answers and menu_of(speech, answers)
  stage.push(speech)
  return kawara.wait(function() return speech.answer end)
end

---@param who? string
---@param key string
---@param gaps? table<string, string|number>
function dialogue.say(who, key, gaps)
  dialogue.ask(who, key, nil, gaps)
end

return dialogue
