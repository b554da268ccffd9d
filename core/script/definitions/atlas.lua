---@meta

---@class kawara.Tileset
local Tileset = {}

--- A named rectangle in one frame of an atlas.
---@class kawara.Slice
---@field name string
---@field data string What the artist wrote as its user data.
---@field x integer
---@field y integer
---@field width integer
---@field height integer
---@field center? kawara.Box Of a nine-slice, from x, y.
---@field pivot_x? number From x.
---@field pivot_y? number From y.

--- A frame's pivot, to be a sprite's `origin`: its own, or that of its first slice with one.
---@param tile? integer|string The first by default.
---@return { x: number, y: number }?
function Tileset:pivot(tile) end

---@param name string
---@param tile? integer|string The first by default.
---@return kawara.Slice?
function Tileset:slice(name, tile) end

---@param tile? integer|string The first by default.
---@return kawara.Slice[]
function Tileset:slices(tile) end

--- Makes a tileset of a slice's pixels: one tile or, if it has a center, nine for `nine_slice`.
---@param name string
---@param tile? integer|string The first by default.
---@return kawara.Tileset
function Tileset:cut(name, tile) end
