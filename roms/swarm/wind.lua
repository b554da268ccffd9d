local wind = {}

--- Seconds that a gust takes to get so far. Plants that start that much later ripple in waves.
---@param x number
---@param y number
---@return number
function wind.delay(x, y) return x * 0.011 + y * 0.005 end

return wind
