---@meta

---@alias kawara.Place { column: integer, row: integer }

--- { x, y, width, height } in cells. Where it may be left out, it is the whole layer.
---@alias kawara.Area table

---@class kawara
---@field CELL_NUMBER integer `cell & kawara.CELL_NUMBER` is a cell without its flips.
---@field FLIP_X integer Bits of a cell, as in Tiled.
---@field FLIP_Y integer
---@field FLIP_DIAGONAL integer
---@field TURN_120 integer

--- A grid of cells, counted from 0. A cell is 0 for empty, or a tileset's first number plus a
--- tile's id, and flips. Of these fields only `dynamic` can be changed after it is made.
---@class kawara.TileLayer: kawara.Batch
---@field dynamic boolean Whether it takes edits. By default, only if it was made with no cells.
local TileLayer = {}

---@class kawara.TileLayerOptions
---@field cells? integer[] Row by row.
---@field [string] any Any field of a TileLayer.

---@class kawara.Scene
local Scene = {}

---@param options kawara.TileLayerOptions
---@return kawara.TileLayer
function Scene:tile_layer(options) end

---@param tileset kawara.Art
---@param first_number integer
function TileLayer:add_tileset(tileset, first_number) end

--- What a cell shows, or nil.
---@param cell integer
---@return kawara.Tileset? tileset
---@return integer? tile
function TileLayer:resolve(cell) end

--- The cell under a point of the world.
---@param x number
---@param y number
---@return integer column
---@return integer row
function TileLayer:to_cell(x, y) end

--- The box around a cell.
---@param column integer
---@param row integer
---@return number x
---@return number y
---@return number width
---@return number height
function TileLayer:to_world(column, row) end

--- Those that share a side, then those that share a corner, each clockwise.
---@param column integer
---@param row integer
---@return kawara.Place[]
function TileLayer:neighbors(column, row) end

--- The smallest area around all cells that are not empty.
---@return kawara.Area
function TileLayer:bounds() end

--- Cells outside the layer are empty.
---@param column integer
---@param row integer
---@return integer
function TileLayer:get(column, row) end

---@param column integer
---@param row integer
---@param cell integer
function TileLayer:put(column, row, cell) end

---@param area? kawara.Area
---@return integer[] cells Row by row.
function TileLayer:read(area) end

---@param cells integer[]
---@param area? kawara.Area
function TileLayer:write(cells, area) end

---@param cell integer
---@param area? kawara.Area
function TileLayer:fill(cell, area) end

--- Empties cells, resets their styles and frees their memory.
---@param area? kawara.Area
function TileLayer:erase(area) end

--- Copies cells and their styles. The two areas may overlap.
---@param area? kawara.Area
---@param column integer
---@param row integer
function TileLayer:copy(area, column, row) end

--- Each cell keeps its flips.
---@param number integer
---@param replacement integer
---@param area? kawara.Area
function TileLayer:replace(number, replacement, area) end

---@param number integer
---@param other integer
---@param area? kawara.Area
function TileLayer:swap(number, other, area) end

---@param area? kawara.Area
function TileLayer:shuffle(area) end

--- With no choices, picks among the cells that the area holds.
---@param choices? (integer|{ cell: integer, weight: integer })[]
---@param area? kawara.Area
function TileLayer:randomize(choices, area) end

--- The cells with that number, or in that range, row by row.
---@param lowest integer
---@param highest? integer
---@param area? kawara.Area
---@return kawara.Place[]
function TileLayer:search(lowest, highest, area) end

---@param column integer
---@param row integer
---@return kawara.StyleOptions
function TileLayer:get_style(column, row) end

--- Changes the fields that `style` has. nil resets them all.
---@param style? kawara.StyleOptions
---@param area? kawara.Area
function TileLayer:set_style(style, area) end
