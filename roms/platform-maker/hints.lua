-- Hints for whichever device was used last, on a layer that does not scroll.
local hints = {}

local pad, pointer = kawara.pad(1), kawara.pointer
local shown = "" -- The layer keeps what it was given, so it is filled only when this changes.

--- Lines of hints, each "control:what it does", with "|" between them.
---@return string
local function words()
  local device = kawara.host.device
  if pointer.follows_pad then
    return ("D-pad:point|B:draw|A:erase\nL R:tool|%s:put the pen down"):format(pad:label("y"))
  end
  if device == "pad" then return "D-pad:run|B:jump|Y:take the pen" end
  if device == "touch" then return "Drag:draw|Tap a button:tool" end
  return ("%s %s:run|%s:jump\nClick:draw|Shift:erase|1-4:tool")
    :format(pad:label("left"), pad:label("right"), pad:label("b"))
end

---@param layer kawara.BatchLayer
---@param line string
---@param y integer
local function write(layer, line, y)
  local plain = line:gsub(":", " "):gsub("|", "      ")
  local x = 160 - kawara.measure_text(plain) // 2
  for control, action in line:gmatch("([^|:]+):([^|]+)") do
    layer:text(control, x, y, 0xfdc24c)
    layer:text(action, x + kawara.measure_text(control .. " "), y, 0xf4f7f0)
    x = x + kawara.measure_text(control .. " " .. action .. "      ")
  end
end

---@param layer kawara.BatchLayer
function hints.update(layer)
  local now = words()
  if now == shown then return end
  shown = now

  local y = now:find("\n") and 215 or 227
  layer:clear()
  layer:rectangle(0, y - 2, 320, 242 - y, 0xc01b1833)
  for line in now:gmatch("[^\n]+") do
    write(layer, line, y)
    y = y + 12
  end
end

return hints
