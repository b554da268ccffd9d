-- The menu of options, for the title and the bag.
local Menu = require("ui.menu")
local settings = require("settings")
local stage = require("stage")
local words = require("words")

local values = settings.values

---@param key string
---@return MenuItem
local function volume(key)
  return { key = key, value = function() return ("← %d →"):format(values[key]) end,
    adjust = function(step) settings.set(key, math.max(0, math.min(values[key] + step, 10))) end }
end

---@param key string
---@return MenuItem
local function switch(key)
  return { key = key, value = function() return words.get(values[key] and "on" or "off") end,
    adjust = function() settings.set(key, not values[key]) end }
end

---@return Menu
return function()
  local host = kawara.host
  return Menu.new{ x = 70, y = 64, width = 180, cancel = stage.pop,
    { key = "language", value = function() return words.get("language_name") end,
      adjust = words.change_language },
    volume("music"),
    volume("sounds"),
    switch("shake"),
    switch("rumble"),
    { key = "full_screen",
      value = function() return words.get(host.full_screen and "on" or "off") end,
      adjust = function() host.full_screen = not host.full_screen end },
    { key = "back", choose = stage.pop },
  }
end
