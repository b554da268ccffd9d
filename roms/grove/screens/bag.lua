-- The pause screen: what the hero carries, a larger map, and a menu.
local Menu = require("ui.menu")
local audio = require("audio")
local controls = require("controls")
local options = require("screens.options")
local progress = require("progress")
local stage = require("stage")
local style = require("ui.style")
local words = require("words")

---@class Bag: Screen
---@field play Play
---@field menu Menu
---@field items string[]
---@field current integer Among the items.
---@field drop number How far above its place it still is.
local Bag = {}
Bag.__index = Bag

local ORDER = { "lantern", "sword", "tonic", "key", "bell", "charm", "acorn" }
local MAP = { x = 182, y = 63, width = 126, height = 152 }

---@param play Play
---@return Bag
function Bag.new(play)
  local bag = setmetatable({ play = play, current = 1, drop = 40 }, Bag)
  bag:list_items()
  bag.menu = Menu.new{ x = 6, y = 152, width = 168, cancel = stage.pop,
    { key = "continue", choose = stage.pop },
    { key = "tonic", value = function() return play.game.bag.tonic or 0 end,
      choose = function() bag:drink() end },
    { key = "options", choose = function() stage.push(options()) end },
    -- The title is required late, as it leads here.
    { key = "save_and_leave", choose = function() stage.switch(require("screens.title").new) end },
  }
  play.level.scene.paused = true
  stage.clock:tween(bag, { to = { drop = 0 }, duration = 0.25, ease = "back_out" })
  audio.play("choose")
  return bag
end

function Bag:close()
  self.play.level.scene.paused = false
end

function Bag:list_items()
  self.items = {}
  for _, item in ipairs(ORDER) do
    if self.play.game.bag[item] then table.insert(self.items, item) end
  end
  self.current = math.min(self.current, #self.items)
end

function Bag:drink()
  if progress.drink_tonic(self.play.game) then audio.play("kindle", 1.4) end
  self:list_items()
end

function Bag:update()
  local step = controls.step("left", "right")
  self.current = (self.current - 1 + step) % #self.items + 1
  if step ~= 0 then audio.play("move") end
  if controls.pressed("start") then stage.pop() else self.menu:update() end
end

---@param screen kawara.Screen
function Bag:draw_items(screen)
  local game, chosen = self.play.game, self.items[self.current]
  style.panel(screen, 6, 42, 168, 108)
  style.text(screen, words.get("bag"), 15, 49, style.GOLD)
  style.text(screen, progress.time(game), 165, 49, style.PALE, "right")
  for index, item in ipairs(self.items) do
    local x = index * 22 - 9
    if item == chosen then style.panel(screen, x, 63, 22, 24, true) end
    style.icon(screen, item, x + 3, 66)
    if game.bag[item] > 1 then style.text(screen, game.bag[item], x + 21, 77, nil, "right") end
  end
  style.text(screen, words.get(chosen), 15, 92, style.MINT)
  screen:text(words.get(chosen .. "_about", controls.labels()), 15, 105, { width = 150 })
end

---@param screen kawara.Screen
function Bag:draw(screen)
  if stage.top() ~= self then return end
  local level = self.play.level
  screen:push()
  screen:translate(0, -math.floor(self.drop))
  self:draw_items(screen)
  self.menu:draw(screen)
  style.panel(screen, 176, 42, 138, 178)
  style.text(screen, words.get(level.name), 245, 49, style.GOLD, "center")
  self.play.chart:draw(screen, level, MAP, 3)
  screen:pop()
  if self.play.players == 1 then style.hint(screen, "join_hint") end
end

return Bag
