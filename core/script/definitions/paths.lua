---@meta

--- From 1/16 to 255, where plain ground is 1. With 0, the layers before decide.
---@alias kawara.Cost number|"solid"

--- What one layer says of its cells. With only `layer` it is walls, and may be one of objects.
---@class kawara.SurfaceOptions
---@field layer string|kawara.TileLayer A name stands for that layer of every map.
---@field empty? kawara.Cost Of an empty cell.
---@field filled? kawara.Cost Of a tile that the fields below say nothing of.
---@field costs? table<integer, kawara.Cost> By tile number, as `layer:get` gives it.

---@alias kawara.Surface kawara.WallEntry|kawara.SurfaceOptions

--- A list from the start to the end, with the fields `length` and `cost`: in cells from a
--- pathfinder, in pixels from a mesh. Only a pathfinder gives columns and rows, and then x and y
--- are the middles of those cells. With the outcome "none" or "searching" there is no path.
---@alias kawara.Path { x: number, y: number, column: integer, row: integer }[]

--- Finds the cheapest path from cell to cell. Each query sees the layers as they are then.
---@class kawara.Pathfinder: kawara.Object
---@field layer kawara.TileLayer The first of its layers, whose cells it counts in. Read only.
local Pathfinder = {}

---@class kawara.PathfinderOptions
---@field layers kawara.Surface|kawara.Surface[] The last that gives a cell a cost decides.

---@class kawara.PathOptions

---@class kawara.MeshPathOptions

--- Finds the shortest path at any angle, around shapes and solid cells.
---@class kawara.Mesh: kawara.Object
local Mesh = {}

--- A map's object, a box, or a list of { x, y }: a polygon, or with `open = true` a thin wall.
---@alias kawara.Obstacle kawara.MapObject|kawara.Box|table

---@class kawara.MeshOptions
---@field obstacles? string|kawara.Obstacle[] A list, or the name of a layer of objects.
---@field layers? kawara.Surface|kawara.Surface[] Their walls and solid cells are obstacles.

---@class kawara.Scene
local Scene = {}

---@param options kawara.PathfinderOptions
---@return kawara.Pathfinder
function Scene:pathfinder(options) end

---@param options kawara.MeshOptions
---@return kawara.Mesh
function Scene:mesh(options) end

--- A solid start is an error.
---@param column integer
---@param row integer
---@param goal_column integer
---@param goal_row integer
---@param options? kawara.PathOptions
---@return kawara.Path? path
---@return kawara.Outcome outcome
function Pathfinder:find(column, row, goal_column, goal_row, options) end

--- Whether no solid cell lies between the middles of two cells.
---@param column integer
---@param row integer
---@param other_column integer
---@param other_row integer
---@return boolean
function Pathfinder:sees(column, row, other_column, other_row) end

--- Nil if the cell is solid or outside the area.
---@param column integer
---@param row integer
---@return number?
function Pathfinder:cost(column, row) end

--- The start, each turn, and the end. A start inside an obstacle is an error; from one that is only
--- nearer than the radius, the path first steps clear.
---@param x number
---@param y number
---@param goal_x number
---@param goal_y number
---@param options? kawara.MeshPathOptions
---@return kawara.Path? path
---@return kawara.Outcome outcome
function Mesh:find(x, y, goal_x, goal_y, options) end

--- Puts in an obstacle that can be taken out again, such as a door.
---@param obstacle kawara.Obstacle
---@return integer id
function Mesh:add_obstacle(obstacle) end

---@param id integer
function Mesh:remove_obstacle(id) end

--- Whether one of the mesh's radius can stand there.
---@param x number
---@param y number
---@return boolean
function Mesh:is_open(x, y) end

--- The open ground, to draw it.
---@return { x: number, y: number }[][]
function Mesh:triangles() end
