---@meta

--- Auto-tiling: paint or erase cells, and they and their neighbours pick their tiles. A cell
--- belongs to a terrain when it holds one of the terrain's tiles.
---@class kawara.Terrain: kawara.Object
local Terrain = {}

---@alias kawara.Sheet "edge"|"corner"|"blob"|"group"|"wall"|"fence"

--- One of the tiles that a rule or a piece picks from.
---@class kawara.VariantOptions
---@field tile integer Counted from `first_tile`.
---@field weight? integer 1 by default. With 0 it is never picked, but belongs to the terrain.
---@field flip_x? boolean
---@field flip_y? boolean
---@field flip_diagonal? boolean

--- The first rule that matches wins. With no tile given, the first has tile 0, the next tile 1...
---@class kawara.RuleOptions
---@field tile? integer|kawara.VariantOptions
---@field tiles? (integer|kawara.VariantOptions)[]

--- Other tiles for one piece of a ready sheet.
---@class kawara.SheetPieceOptions
---@field piece integer Its place in the sheet, from 0.
---@field tile? integer|kawara.VariantOptions
---@field tiles? (integer|kawara.VariantOptions)[]

--- Give either `rules` or `wang_set`.
---@class kawara.TerrainOptions
---@field rules? kawara.Sheet|string|kawara.RuleOptions[] A ready sheet, a ".json" file, or a list.
---@field variants? kawara.SheetPieceOptions[]
---@field joins? kawara.Terrain[] Those whose cells it treats as its own.

---@class kawara.TileLayer
local TileLayer = {}

--- Changes no cells by itself.
---@param options kawara.TerrainOptions
---@return kawara.Terrain
function TileLayer:terrain(options) end

--- Paints a cell, or an area. The terrains around it follow.
---@param column integer
---@param row integer
---@param width? integer
---@param height? integer
---@overload fun(self, area: kawara.Area)
function Terrain:paint(column, row, width, height) end

--- Leaves the cells that are not this terrain's.
---@param column integer
---@param row integer
---@param width? integer
---@param height? integer
---@overload fun(self, area: kawara.Area)
function Terrain:erase(column, row, width, height) end

--- Picks tiles anew, after cells were changed in some other way. By default in the whole layer.
---@param column? integer
---@param row? integer
---@param width? integer
---@param height? integer
---@overload fun(self, area: kawara.Area)
function Terrain:refresh(column, row, width, height) end

---@param column integer
---@param row integer
---@return boolean
function Terrain:has(column, row) end

--- Treats the cells of another terrain, on any layer of the scene, as its own from the next edit
--- on. That is one way.
---@param other kawara.Terrain
---@param joins? boolean false takes it back.
function Terrain:join(other, joins) end

--- The neighbourhoods that have no tile of their own and so get the nearest, as patterns.
---@return string[]
function Terrain:uncovered() end

--- The cells that have only the nearest tile.
---@param area? kawara.Area
---@return kawara.Place[]
function Terrain:misfits(area) end
