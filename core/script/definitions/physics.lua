---@meta

--- Gives tile numbers a shape.
---@class kawara.Collider

--- One entry in a list of walls: a layer with its options, or obstacles.
---@class kawara.CollisionOptions
---@field layer? kawara.Layer|string A tile layer, or a map's layer of objects.
---@field colliders? kawara.Collider[]
---@field obstacles? (kawara.MapObject|kawara.Box|kawara.Pair[])[] In place of a layer.

---@alias kawara.WallEntry kawara.Layer|string|kawara.CollisionOptions
---@alias kawara.Walls kawara.WallEntry|kawara.WallEntry[]

--- Which wall a query met.
---@class kawara.Wall
---@field layer? kawara.Layer
---@field column? integer If it is a cell.
---@field row? integer
---@field object_id? integer If it is one of a map's objects.
---@field obstacle? integer If it is one of a list of `obstacles`: its place there.

---@class kawara.SceneOptions
---@field gravity? number
---@field collision? kawara.Walls
---@field debug_physics? boolean

---@class kawara.Scene
---@field gravity number Downwards, in pixels a second squared.
---@field collision? kawara.Walls Reads as the layer, or as a list of the layers.
---@field debug_physics boolean Outlines walls and bodies.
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
---@return kawara.Wall[]
function Scene:find_cells(x, y, width, height) end

--- The cells, objects and obstacles whose shapes overlap an area, or a point.
---@param x number
---@param y number
---@param width? number
---@param height? number
---@return kawara.Wall[]
function Scene:find_walls(x, y, width, height) end

--- Whether any wall overlaps an area, or a point.
---@param x number
---@param y number
---@param width? number
---@param height? number
---@return boolean
function Scene:is_solid(x, y, width, height) end

---@class kawara.RayOptions
---@field type? kawara.BodyTypes The bodies that stop it. None by default.

---@class kawara.RayHit: kawara.Wall
---@field x number
---@field y number
---@field distance number
---@field normal_x number Both are zero if the ray began inside.
---@field normal_y number
---@field body? kawara.Body
---@field column? integer If it hit a cell.
---@field row? integer

--- The first thing between two points.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? kawara.RayOptions
---@return kawara.RayHit?
function Scene:cast_ray(x1, y1, x2, y2, options) end
