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
---@field pattern string Three rows, as "?.? .## ?#?": `#` must join, `.` must not, `?` may.
---@field tile? integer|kawara.VariantOptions
---@field tiles? (integer|kawara.VariantOptions)[]
---@field mirror_x? boolean Also try it mirrored, with its tile flipped to suit.
---@field mirror_y? boolean
---@field turn? boolean Also try it turned by quarters.

--- Other tiles for one piece of a ready sheet.
---@class kawara.SheetPieceOptions
---@field piece integer Its place in the sheet, from 0.
---@field tile? integer|kawara.VariantOptions
---@field tiles? (integer|kawara.VariantOptions)[]

--- Give either `rules` or `wang_set`.
---@class kawara.TerrainOptions
---@field rules? kawara.Sheet|string|kawara.RuleOptions[] A ready sheet, a ".json" file, or a list.
---@field first_tile? integer The id where the sheet or the rules' tiles start.
---@field variants? kawara.SheetPieceOptions[]
---@field wang_set? string The name of one from Tiled. Old terrains are the set "Terrains".
---@field color? string The Wang colour to paint. By default the one named as the set, or the first.
---@field erased_color? string The one that erasing leaves. By default what `color` borders on most.
---@field tileset? kawara.Tileset One of the layer's. By default its first, or the Wang set's.
---@field erased? integer The cell that erasing leaves. Empty by default.
---@field seed? integer Variants follow from this and the cell's place.
---@field joins? kawara.Terrain[] Those whose cells it treats as its own.
---@field joins_border? boolean Whether it treats the cells outside the layer so.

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
