---@meta

--- Gives tile numbers a shape.
---@class kawara.Collider
---@field first integer
---@field count? integer
---@field type? "none"|"block"|"slope"|"one_way"|"box"
---@field impact_id? integer In place of a type.
---@field from? kawara.Pair As shares of the cell. A line is open on its left.
---@field to? kawara.Pair

---@class kawara.CollisionOptions
---@field layer kawara.TileLayer|string
---@field colliders? kawara.Collider[]
---@field property? string The tile property that marks shapes. "collision" by default.
---@field tile_shapes? boolean Whether Tiled's collision shapes count. True by default.
---@field unmarked? "auto"|"solid"|"empty"|"impact" What the other tiles are.

---@class kawara.SceneOptions
---@field gravity? number
---@field collision? kawara.TileLayer|string|kawara.CollisionOptions
---@field debug_physics? boolean

---@class kawara.Scene
---@field gravity number Downwards, in pixels a second squared.
---@field collision? kawara.TileLayer|string|kawara.CollisionOptions Reads as the layer.
---@field debug_physics boolean Outlines tile shapes and bodies.
local Scene = {}

--- In the order they were made.
---@param type? kawara.BodyTypes
---@return kawara.Body[]
function Scene:bodies(type) end

--- Those that overlap an area, or a point.
---@param x number
---@param y number
---@param width? number
---@param height? number
---@param type? kawara.BodyTypes
---@return kawara.Body[]
function Scene:find_bodies(x, y, width, height, type) end

--- The cells whose shapes overlap an area, or a point.
---@param x number
---@param y number
---@param width? number
---@param height? number
---@return { column: integer, row: integer }[]
function Scene:find_cells(x, y, width, height) end

--- Whether any cell's shape overlaps an area, or a point.
---@param x number
---@param y number
---@param width? number
---@param height? number
---@return boolean
function Scene:is_solid(x, y, width, height) end

---@class kawara.RayOptions
---@field type? kawara.BodyTypes The bodies that stop it. None by default.
---@field ignore? kawara.Body
---@field tiles? boolean Whether the collision map stops it. True by default.

---@class kawara.RayHit
---@field x number
---@field y number
---@field distance number
---@field normal_x number Both are zero if the ray began inside.
---@field normal_y number
---@field body? kawara.Body
---@field column? integer If it hit a tile.
---@field row? integer

--- The first thing between two points.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? kawara.RayOptions
---@return kawara.RayHit?
function Scene:cast_ray(x1, y1, x2, y2, options) end
