-- Buttons for menus and dialogue, which either player may press.
local controls = {}

local first, second = kawara.pad(1), kawara.pad(2)

---@param ... kawara.Button
---@return boolean
function controls.pressed(...)
  return first:pressed(...) or second:pressed(...)
end

--- -1, 0 or 1. It repeats while a button is held.
---@param less kawara.Button
---@param more kawara.Button
---@return integer
function controls.step(less, more)
  if first:repeated(less) or second:repeated(less) then return -1 end
  return (first:repeated(more) or second:repeated(more)) and 1 or 0
end

---@return boolean
function controls.confirmed()
  return controls.pressed("a", "start")
end

---@return boolean
function controls.cancelled()
  return controls.pressed("b") or kawara.pointer:pressed("right")
end

--- What the buttons are called on the device in use, to fill the gaps of a text.
---@return table<string, string>
function controls.labels()
  return { a = first:label("a"), b = first:label("b"), start = first:label("start") }
end

return controls
