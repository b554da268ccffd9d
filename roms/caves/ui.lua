-- Lettering, and menus for the pad, the keyboard and the mouse.
local effects = require("effects")

local ui = { CREAM = 0xfff1a0, PALE = 0xb6c6d1 }
local pad, pointer = kawara.pad(1), kawara.pointer
local panel = kawara.nine_slice("art/panel.png", 4)
local LINE = 13

--- Centered about x.
---@param batch kawara.Batch
---@param options? kawara.TextOptions
function ui.label(batch, text, x, y, options)
  options = options or {}
  options.align, options.shadow = "center", 0x0d0b1a
  batch:text(text, x, y, options)
end

---@param screen kawara.Screen
function ui.panel(screen, y, width, height)
  screen:nine_slice(panel, (screen.width - width) // 2, y, width, height)
end

function ui.confirmed()
  return pad:pressed("a", "b", "start") or kawara.keyboard:pressed("space") or pointer:pressed()
end

---@alias Choice { [1]: string, [2]: fun() }

---@class Menu
---@field choices Choice[]
---@field y integer
---@field current integer
local Menu = {}
Menu.__index = Menu

---@param choices Choice[]
---@return Menu
function ui.menu(choices, y)
  return setmetatable({ choices = choices, y = y, current = 1 }, Menu)
end

function Menu:update()
  local was, pointed = self.current, (pointer.y - self.y) // LINE + 1
  if pad:pressed("up") then self.current = (was - 2) % #self.choices + 1 end
  if pad:pressed("down") then self.current = was % #self.choices + 1 end
  if pointer.dx ~= 0 or pointer.dy ~= 0 or pointer:pressed() then
    if not self.choices[pointed] then return end
    self.current = pointed
  end
  if self.current ~= was then effects.sound("swim") end
  if ui.confirmed() then
    effects.sound("gem")
    self.choices[self.current][2]()
  end
end

---@param screen kawara.Screen
function Menu:draw(screen)
  for index, choice in ipairs(self.choices) do
    local x, y, current = screen.width // 2, self.y + (index - 1) * LINE, index == self.current
    ui.label(screen, choice[1], x, y, { color = current and ui.CREAM or ui.PALE })
    if current then
      screen:draw(effects.ATLAS, "gem_0", x - kawara.measure_text(choice[1]) // 2 - 15, y)
    end
  end
end

return ui
