---@meta

---@class kawara.Batch
local Batch = {}

--- Remembers the transform and the clip, for `pop`.
function Batch:push() end

--- Goes back to the transform and the clip of the last `push`.
function Batch:pop() end

--- No transform, no clip, and nothing pushed. `clear` does this too.
function Batch:reset() end

--- Moves what is drawn from now on.
---@param x number
---@param y number
function Batch:translate(x, y) end

--- Scales what is drawn from now on, about the present origin.
---@param x number
---@param y? number The same as x by default.
function Batch:scale(x, y) end

--- Turns what is drawn from now on clockwise, about the present origin.
---@param angle number
function Batch:rotate(angle) end

--- From now on, draws only inside this box and the clip of the last `push`. With nothing, stops.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
---@overload fun(self, box: kawara.Box)
function Batch:set_clip(x, y, width, height) end

--- From a point of the screen or layer to the present coordinates.
---@param x number
---@param y number
---@return number x
---@return number y
function Batch:to_local(x, y) end
