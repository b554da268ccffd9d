-- A list in a box, for the pad, the keyboard and the mouse. It is a screen, so it can be pushed on
-- the stage by itself; or another screen can own one, and pass on its update and draw.
local audio = require("audio")
local controls = require("controls")
local style = require("ui.style")
local words = require("words")

---@class MenuItem
---@field key string Of its text, which is looked up as it is drawn, so the language may change.
---@field choose? fun()
---@field adjust? fun(step: integer) For left and right. Choosing is then the same as right.
---@field value? fun(): string|number What stands on its right.

---@class MenuOptions
---@field x number
---@field y number
---@field width number
---@field heading? string
---@field cancel? fun()
---@field [integer] MenuItem

---@class Menu: MenuOptions, Screen
---@field current integer
local Menu = {}
Menu.__index = Menu

local LINE, BORDER = 14, 6
local pointer = kawara.pointer

---@param options MenuOptions
---@return Menu
function Menu.new(options)
  local menu = setmetatable(options, Menu) --[[@as Menu]]
  menu.current = 1
  return menu
end

---@param lines integer
---@return integer
function Menu.height(lines)
  return lines * LINE + 2 * BORDER
end

---@param index integer
---@return number
function Menu:top_of(index)
  return self.y + BORDER + (self.heading and index or index - 1) * LINE
end

---@return integer?
function Menu:pointed_at()
  local index = math.floor((pointer.y - self:top_of(1)) / LINE) + 1
  return self[index] and pointer.x >= self.x and pointer.x < self.x + self.width and index or nil
end

function Menu:update()
  local was, pointed = self.current, self:pointed_at()
  local clicked = pointed and pointer:pressed()
  self.current = (was - 1 + controls.step("up", "down")) % #self + 1
  if pointed and (clicked or pointer.dx ~= 0 or pointer.dy ~= 0) then self.current = pointed end
  if self.current ~= was then audio.play("move") end

  local item = self[self.current]
  local chosen, step = clicked or controls.confirmed(), controls.step("left", "right")
  if item.adjust and (chosen or step ~= 0) then
    item.adjust(chosen and 1 or step)
    audio.play("move")
  elseif chosen then
    audio.play("choose")
    item.choose()
  elseif self.cancel and controls.cancelled() then
    audio.play("move", 0.7)
    self.cancel()
  end
end

---@param screen kawara.Screen
function Menu:draw(screen)
  local x, width = self.x, self.width
  style.panel(screen, x, self.y, width, Menu.height(self.heading and #self + 1 or #self))
  if self.heading then
    style.text(screen, self.heading, x + width // 2, self:top_of(0) + 1, style.GOLD, "center")
  end

  for index, item in ipairs(self) do
    local y = self:top_of(index)
    if index == self.current then
      style.panel(screen, x + BORDER, y, width - 2 * BORDER, LINE, true)
      style.icon(screen, "cursor", x + BORDER - 1 + style.bob(), y - 1)
    end
    style.text(screen, words.get(item.key), x + 20, y + 1)
    if item.value then
      style.text(screen, item.value(), x + width - 10, y + 1, style.GOLD, "right")
    end
  end
end

return Menu
