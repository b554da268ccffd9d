-- What the keys and the pad's buttons mean. The pointer follows the mouse or the pad by itself.
local pad, keyboard, pointer = kawara.pad(1), kawara.keyboard, kawara.pointer
local controls = {}

local ACTIONS = {
  pause = { button = "start", keys = { "enter", "p" } },
  confirm = { button = "b", keys = { "space", "z" } },
  gather = { button = "x", keys = { "space" } },
  next = { button = "y", keys = { "tab" } },
  paths = { button = "select", keys = { "m" } },
  zoom_in = { button = "r", keys = { "equals" } },
  zoom_out = { button = "l", keys = { "minus" } },
  up = { button = "up", keys = { "up" } },
  down = { button = "down", keys = { "down" } },
}
-- Two lines, each with controls and what they do in turn.
local KEY_HINTS = {
  { "Click", "pick, send", "Drag", "pick many", "Tab", "next", "Space", "all" },
  { "Wheel", "zoom", "←→", "scroll", "Enter", "menu", "M", "paths" },
}
local PAD_HINTS = {
  { "B", "pick, send", "Hold B", "pick many", "Y", "next", "X", "all" },
  { "L R", "zoom", "Edge", "scroll", "Start", "menu", "Select", "paths" },
}

---@param name "pause"|"confirm"|"gather"|"next"|"paths"|"zoom_in"|"zoom_out"|"up"|"down"
function controls.pressed(name)
  local action = ACTIONS[name]
  return pad:pressed(action.button) or keyboard:pressed(table.unpack(action.keys))
end

local function axis(less, more, push, place, size)
  if place == 0 and push < 0 or place == size - 1 and push > 0 then return push end
  return (keyboard:held(more) and 1 or 0) - (keyboard:held(less) and 1 or 0)
end

--- From the arrows, or from pushing the pointer against an edge with the pad.
---@return number x
---@return number y
function controls.scroll()
  return axis("left", "right", pad.x, pointer.x, kawara.screen.width),
    axis("up", "down", pad.y, pointer.y, kawara.screen.height)
end

---@return string[][]
function controls.hints() return pointer.source == "pad" and PAD_HINTS or KEY_HINTS end

return controls
