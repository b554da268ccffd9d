---@meta

--- Owns the layers, cameras, bodies and timers made from it, and has a clock.
---@class kawara.Scene: kawara.Object
---@field z integer Higher is nearer.
---@field visible boolean
---@field paused boolean Stops all that moves in it. It is still drawn.
---@field time number Seconds that it has run. Read only.
local Scene = {}

---@class kawara.SceneOptions
---@field z? integer
---@field visible? boolean
---@field paused? boolean
---@field data? any

---@param options? kawara.SceneOptions
---@return kawara.Scene
function kawara.scene(options) end
