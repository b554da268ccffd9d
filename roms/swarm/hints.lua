-- The line of hints, which names the controls of whichever device was used last.
local hints = {}

local pad = kawara.pad(1)
local CONTROL, ACTION = "#fdc24c", "#f4f7f0"

--- Follows the keys that the player has chosen in the menu.
---@return string
local function steering()
  if kawara.host.device == "pad" then return "D-pad" end
  if pad:key("up") == "up" then return "Arrows" end
  return pad:label("up") .. pad:label("left") .. pad:label("down") .. pad:label("right")
end

---@return string[][] # Each a control and what it does.
local function list()
  local device = kawara.host.device
  if device == "touch" then return { { "Hold", "fly there" } } end
  if device == "mouse" then
    return { { "Hold", "fly" }, { "Wheel", "zoom" }, { "Right click", "filter" } }
  end
  return { { steering(), "fly" }, { pad:label("b") .. " " .. pad:label("a"), "zoom" },
    { device == "pad" and "Y" or "Space", "filter" } }
end

---@param screen kawara.Screen
---@param y integer
function hints.draw(screen, y)
  local shown = list()
  for index, hint in ipairs(shown) do
    local width = kawara.measure_text(hint[1] .. " " .. hint[2])
    local x = (screen.width * (index - 0.5) / #shown - width / 2) // 1
    screen:text(hint[1], x, y, CONTROL)
    screen:text(hint[2], x + width, y, { align = "right", color = ACTION })
  end
end

return hints
