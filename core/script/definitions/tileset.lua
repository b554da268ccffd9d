---@meta

--- Pictures with ids from 0: a grid cut from one image, or a list. Its fields are read only.
---@class kawara.Tileset: kawara.Object
---@field tile_count integer Read only.
local Tileset = {}

---@class kawara.AnimationOptions
---@field name? string For Sprite:play.
---@field tile? integer Wherever this tile is drawn, the frames show.
---@field frames (integer|string|table)[] Each is a tile, or { tile, seconds }.
---@field duration? number Seconds for each frame; 0.1 by default.

---@class kawara.TilesetOptions
---@field tiles? kawara.TileOptions[] A list, in place of the grid.
---@field animations? kawara.AnimationOptions[]
---@field [string] any Any field of a Tileset.

---@class kawara.AtlasOptions
---@field image? string The path of its image, in place of the one that its JSON names.

--- Makes a tileset, which lasts until it is removed, or gives that of a file.
---@param source kawara.TilesetOptions|kawara.Art
---@param options? kawara.AtlasOptions
---@return kawara.Tileset
function kawara.tileset(source, options) end

--- Refused for a tileset that came from a file.
---@param options kawara.AnimationOptions
function Tileset:add_animation(options) end

---@return kawara.AnimationOptions[]
function Tileset:animations() end

---@param tile integer|string
---@return kawara.TileOptions
function Tileset:tile(tile) end

---@return integer[]
function Tileset:ids() end

--- The id of the tile with that name.
---@param name string
---@return integer?
function Tileset:find(name) end
