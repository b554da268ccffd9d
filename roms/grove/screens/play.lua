-- The game itself: one level at a time, with hearts, acorns and a small map on top.
local Bag = require("screens.bag")
local Chart = require("ui.chart")
local Level = require("world.level")
local controls = require("controls")
local progress = require("progress")
local stage = require("stage")
local style = require("ui.style")
local words = require("words")

---@class Play: Screen
---@field game Progress
---@field level Level
---@field chart Chart
---@field players integer
---@field timer kawara.Timer Counts the time played.
---@field banner { alpha: number } The name of the place.
local Play = {}
Play.__index = Play

local MINIMAP = { x = 272, y = 6, width = 42, height = 30 }
local second_pad = kawara.pad(2)

--- It waits, so call it behind a fade.
---@param game Progress
---@return Play
function Play.new(game)
  local play = setmetatable({ game = game, chart = Chart.new(game), players = 1 }, Play)
  play.timer = stage.clock:every(1, function() game.seconds = game.seconds + 1 end)
  play:enter()
  return play
end

--- Saves, and builds the level that the progress names.
function Play:enter()
  if self.level then self.level.scene:remove() end
  if self.game.hearts == 0 then self.game.hearts = self.game.max_hearts end
  self:save()
  self.level = Level.new(self.game, self.players)

  self.banner = { alpha = 1 }
  self.level.scene:tween(self.banner, { to = { alpha = 0 }, delay = 2.5, duration = 0.6 })
end

function Play:close()
  self:save()
  self.level.scene:remove()
  self.chart:remove()
  self.timer:remove()
end

function Play:save()
  progress.save(self.game)
end

--- Opens the bag, which pauses the game, unless something else is going on.
function Play:interrupt()
  if stage.top() == self and not stage.changing and not self.level.busy then
    stage.push(Bag.new(self))
  end
end

---@param dt number
function Play:update(dt)
  local level = self.level
  if level.over then return stage.fade(function() self:enter() end) end

  level:update(dt)
  self.chart:look(level)
  if self.players == 1 and second_pad:pressed("start") then
    self.players = 2
    level:add_hero(level.heroes[1].body.center_x, level.heroes[1].body.center_y)
  elseif controls.pressed("start") then
    self:interrupt()
  end
end

---@param screen kawara.Screen
function Play:draw_status(screen)
  local game = self.game
  style.hearts(screen, game, 1, 1)
  style.icon(screen, "acorn", 1, 14)
  style.text(screen, game.bag.acorn, 16, 17)
  for key = 1, game.bag.key or 0 do style.icon(screen, "key", 20 + key * 14, 15) end

  local x, y, width, height = MINIMAP.x, MINIMAP.y, MINIMAP.width, MINIMAP.height
  style.panel(screen, x - 3, y - 3, width + 6, height + 6)
  self.chart:draw(screen, self.level, MINIMAP, 1)
end

---@param screen kawara.Screen
function Play:draw(screen)
  local level, boss = self.level, self.level.boss
  self:draw_status(screen)
  if self.banner.alpha > 0 and stage.top() == self then
    style.band(screen, words.get(level.name), 4, style.GOLD, self.banner.alpha)
  end
  if boss then
    style.panel(screen, 96, 224, 128, 14)
    screen:rectangle(101, 229, math.ceil(118 * boss.hearts / boss.max_hearts), 4, "#d0679f")
  elseif level.name == "Village" and not level.busy and stage.top() == self then
    style.hint(screen, "play_hint")
  end
end

return Play
