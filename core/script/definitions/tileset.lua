---@meta

--- Pictures with ids from 0: a grid cut from one image, or a list. Its fields are read only.
---@class kawara.Tileset: kawara.Object
---@field image? kawara.Image
---@field tile_width integer
---@field tile_height integer
---@field margin integer
---@field spacing integer
---@field offset_x integer Moves every tile when it is drawn.
---@field offset_y integer
---@field fit "none"|"stretch"|"aspect" How a tile layer sizes tiles that differ from its cells.
---@field tile_count integer
local Tileset = {}

---@class kawara.TileOptions
---@field id? integer By default, its place in the list, from 0.
---@field name? string
---@field image? kawara.Image|string By default, the tileset's.
---@field source? kawara.Box Its pixels in the image.
---@field width? integer Its whole size, if clear edges were trimmed away.
---@field height? integer
---@field trim_x? integer Where the kept pixels lie in it.
---@field trim_y? integer
---@field offset_x? integer
---@field offset_y? integer
---@field turned? boolean The source holds it a quarter turn clockwise.

---@class kawara.AnimationOptions
---@field name? string For Sprite:play.
---@field tile? integer Wherever this tile is drawn, the frames show.
---@field frames (integer|string|table)[] Each is a tile, or { tile, seconds }.
---@field duration? number Seconds for each frame; 0.1 by default.

---@class kawara.TilesetOptions
---@field image? kawara.Image|string
---@field tile_width? integer With none, the image is one tile.
---@field tile_height? integer
---@field margin? integer
---@field spacing? integer
---@field offset_x? integer
---@field offset_y? integer
---@field fit? "none"|"stretch"|"aspect"
---@field tiles? kawara.TileOptions[] A list, in place of the grid.
---@field animations? kawara.AnimationOptions[]

--- Makes a tileset, which lasts until it is removed, or gives that of a file.
---@param source kawara.TilesetOptions|kawara.Art
---@return kawara.Tileset
function kawara.tileset(source) end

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
