---@meta

--- Owns the layers, cameras, bodies and timers made from it, and has a clock.
---@class kawara.Scene: kawara.Object
---@field time number Seconds that it has run. Read only.
local Scene = {}

---@class kawara.SceneOptions
---@field [string] any Any field of a Scene.

---@param options? kawara.SceneOptions
---@return kawara.Scene
function kawara.scene(options) end

--- Whether an engine object has a field or a method, even one that is nil now. Reading one that it
--- lacks is an error. For a table, whether that key holds anything; for other values, false.
---@param value any
---@param name string
---@return boolean
function kawara.has(value, name) end
