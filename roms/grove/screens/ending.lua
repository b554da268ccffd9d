-- The last screen.
local audio = require("audio")
local backdrop = require("screens.backdrop")
local controls = require("controls")
local progress = require("progress")
local stage = require("stage")
local style = require("ui.style")
local words = require("words")

---@class Ending: Screen
---@field scene kawara.Scene
local Ending = {}
Ending.__index = Ending

---@param game Progress
---@return Ending
function Ending.new(game)
  local scene = backdrop(90)
  local heading = scene:text{ text = words.get("the_end"), x = 104, y = 30, scale = 3, alpha = 0,
    align = "center", color = style.GOLD, shadow = style.INK }
  local text = words.get("time_taken", { name = game.name, time = progress.time(game) })
  local line = scene:text{ text = text, x = 48, y = 152, width = 120, align = "center", alpha = 0,
    color = style.WHITE, shadow = style.INK }
  scene:tween(heading, { to = { alpha = 1, y = 22 }, duration = 2, ease = "sine_out" })
  scene:tween(line, { to = { alpha = 1 }, delay = 1.5 })
  audio.music("title")
  return setmetatable({ scene = scene }, Ending)
end

function Ending:close()
  self.scene:remove()
end

function Ending:update()
  if self.scene.time > 3 and (controls.confirmed() or kawara.pointer:pressed()) then
    stage.switch(require("screens.title").new) -- Required late, as it leads here.
  end
end

---@param screen kawara.Screen
function Ending:draw(screen)
  if self.scene.time > 3 then style.icon(screen, "more", 100, 180 + style.bob()) end
end

return Ending
