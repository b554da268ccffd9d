-- The first screen.
local Menu = require("ui.menu")
local Slots = require("screens.slots")
local audio = require("audio")
local backdrop = require("screens.backdrop")
local options = require("screens.options")
local stage = require("stage")
local style = require("ui.style")
local words = require("words")

---@class Title: Screen
---@field scene kawara.Scene
---@field menu Menu
---@field logo_scale number
local Title = {}
Title.__index = Title

function Title.preload()
  for _, name in ipairs{ "sky", "hill" } do kawara.image(("art/%s.png"):format(name)) end
  for _, code in ipairs(words.LANGUAGES) do kawara.image(("art/logo_%s.png"):format(code)) end
end

---@return Title
function Title.new()
  local title = setmetatable({ scene = backdrop(24), logo_scale = 0 }, Title)
  title.menu = Menu.new{ x = 66, y = 132, width = 92,
    { key = "play", choose = function() stage.push(Slots.new()) end },
    { key = "options", choose = function() stage.push(options()) end },
    { key = "other_language", choose = function() words.change_language(1) end },
  }
  title.scene:tween(title, { to = { logo_scale = 1 }, duration = 1.2, ease = "elastic_out" })
  audio.music("title")
  return title
end

function Title:close()
  self.scene:remove()
end

function Title:update()
  self.menu:update()
end

---@param screen kawara.Screen
function Title:draw(screen)
  if stage.top() ~= self then return end
  screen:draw(words.get("logo"), 0, 112, 44, { origin = 0.5, scale = self.logo_scale })
  self.menu:draw(screen)
  style.hint(screen, "menu_hint")
end

return Title
