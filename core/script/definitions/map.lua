---@meta

--- Custom properties by name, with inherited ones, in a new table each time. A file is a path ready
--- to be opened, an object a MapObject (or false), a class a table and a list a list.
---@alias kawara.Properties table<string, any>

--- What an editor saved: a map or world of Tiled's or LDtk's, a Weltmeister level or a CSV file.
--- Read only.
---@class kawara.Map: kawara.Object
---@field path string
---@field format kawara.MapFormat
---@field class string
---@field properties kawara.Properties
---@field x number With y, width and height: the box around its cells, in pixels.
---@field y number
---@field width number
---@field height number
---@field columns integer Zero if it is infinite.
---@field rows integer
---@field cell_width integer
---@field cell_height integer
---@field orientation kawara.Orientation
---@field background kawara.Color
local Map = {}

--- Loads a map, once. A path will also do wherever a map is wanted. "world.ldtk#Cave" is one level.
---@param path string
---@return kawara.Map
function kawara.map(path) end

--- An object must meet every field that is given.
---@class kawara.ObjectQuery
---@field id? integer
---@field name? string
---@field class? string
---@field layer? string|kawara.MapLayer Its layer, or a group around that.
---@field area? kawara.Box Which its box touches.
---@field point? table { x, y }, which lies in its shape.

--- The first object that fits. A name or an id that none has is an error; a query gives nil.
---@param which string|integer|kawara.ObjectQuery
---@return kawara.MapObject
function Map:object(which) end

--- The objects that fit, in the file's order. In a world, those of all its maps.
---@param which? string|kawara.ObjectQuery
---@return kawara.MapObject[]
function Map:objects(which) end

--- What the file says of a layer. For the layer that is drawn, see `Scene:layer`.
---@param name string A name, or "group/name".
---@return kawara.MapLayer
function Map:layer(name) end

--- All of them, back to front, each group before its members.
---@return kawara.MapLayer[]
function Map:layers() end

---@param name string
---@return kawara.Tileset
function Map:tileset(name) end

---@return kawara.Tileset[]
function Map:tilesets() end

--- The maps of a world, and where they lie.
---@return { map: kawara.Map, x: number, y: number }[]
function Map:members() end

--- A layer as its file has it. Read only.
---@class kawara.MapLayer
---@field id integer
---@field name string
---@field class string
---@field type kawara.MapLayerType
---@field properties kawara.Properties
---@field map kawara.Map
---@field group? kawara.MapLayer That it is in.
---@field image? kawara.Image Of an image layer.
local MapLayer = {}

--- A cell as it was before any edit.
---@param column integer
---@param row integer
---@return integer
function MapLayer:get(column, row) end

--- One of Tiled's objects or Weltmeister's entities. Read only. Positions are map pixels on every
--- orientation; for one found through a world, they are the world's.
---@class kawara.MapObject
---@field id integer
---@field name string
---@field class string
---@field shape kawara.Shape
---@field properties kawara.Properties
---@field x number With y, width and height: the upright box around it, from the top left.
---@field y number
---@field width number
---@field height number
---@field position_x number With position_y: the point that it turns about, such as a tile's foot.
---@field position_y number
---@field stored table x, y, width and height as the editor shows them.
---@field rotation number
---@field alpha number
---@field visible boolean
---@field tileset? kawara.Tileset Of a tile object.
---@field tile? integer
---@field flip_x boolean
---@field flip_y boolean
---@field text? kawara.MapText Of a text object.
---@field layer kawara.MapLayer
---@field map kawara.Map
local MapObject = {}

--- Its corners, or the points of its line. A round shape has 16.
---@return { x: number, y: number }[]
function MapObject:outline() end

---@class kawara.SceneOptions
---@field map? string|kawara.Map Adds its layers, and gives the camera its background colour.
---@field dynamic? boolean|string|string[] The map's tile layers, or groups, that take edits.

---@class kawara.Scene
---@field map? kawara.Map The first that was added. Read only.
local Scene = {}

---@class kawara.PlacementOptions
---@field dynamic? boolean|string|string[] The tile layers, or groups, that take edits.

--- Makes a layer for each of the map's, and a sprite for each tile object.
---@param map string|kawara.Map
---@param options? kawara.PlacementOptions
---@return kawara.Map
function Scene:add_map(map, options) end

--- As `add_map`, and gives that one copy of the map.
---@param map string|kawara.Map
---@param options? kawara.PlacementOptions
---@return kawara.PlacedMap
function Scene:place_map(map, options) end

--- Removes the layers that adding it made. Of several copies, the earliest goes.
---@param map string|kawara.Map
function Scene:remove_map(map) end

--- The maps in the order they were added, a world before its members.
---@return { map: kawara.Map, x: number, y: number }[]
function Scene:maps() end

--- What a map's layer became. An object layer is a batch layer, which takes sprites. A name means
--- the first such layer in the scene; a MapLayer means that of its map's latest copy.
---@param which string|kawara.MapLayer A name, or "group/name".
---@return kawara.TileLayer|kawara.BatchLayer|kawara.ImageLayer
function Scene:layer(which) end

--- The sprite of a tile object in its map's latest copy, unless it was removed.
---@param object kawara.MapObject
---@return kawara.Sprite?
function Scene:sprite_of(object) end

--- One copy of a map in a scene. Removing it removes its layers.
---@class kawara.PlacedMap: kawara.Object
local PlacedMap = {}

---@param name string A name, or "group/name".
---@return kawara.TileLayer|kawara.BatchLayer|kawara.ImageLayer
function PlacedMap:layer(name) end

---@param object kawara.MapObject
---@return kawara.Sprite?
function PlacedMap:sprite_of(object) end

---@class kawara.Layer
---@field name string From its map, or "". Read only.
---@field properties kawara.Properties From its map. Read only.
---@field map_layer? kawara.MapLayer What it was made from. Read only.

---@class kawara.TileShape
---@field name string
---@field class string
---@field shape kawara.Shape
---@field properties kawara.Properties
---@field x number With y, width and height: its box, from the top left of the tile.
---@field y number
---@field width number
---@field height number
---@field outline { x: number, y: number }[]

---@class kawara.TileData
---@field id integer
---@field class string
---@field probability number
---@field properties kawara.Properties
---@field shapes kawara.TileShape[] For collisions.

---@class kawara.WangSet
---@field name string
---@field class string
---@field type kawara.WangType
---@field properties kawara.Properties
---@field colors table[] Each with `name`, `class`, `color`, `probability` and `properties`.
---@field tiles table<integer, integer[]> By id: 8 colours, clockwise from the top edge; 0 is unset.

---@class kawara.Tileset
---@field name string From its map, or "". Read only, as are the next three.
---@field class string
---@field properties kawara.Properties
---@field first_number integer In its map. Add a tile's id to get a cell.
local Tileset = {}

--- What the map says of a tile.
---@param id integer
---@return kawara.TileData
function Tileset:tile_data(id) end

---@return kawara.WangSet[]
function Tileset:wang_sets() end

---@class kawara.TileLayer
local TileLayer = {}

--- What the map says of the tile in a cell, or nil if it is empty.
---@param column integer
---@param row integer
---@return kawara.TileData?
function TileLayer:tile_data(column, row) end

--- The collision shapes of the tile in a cell, in the world, flipped as it is drawn.
---@param column integer
---@param row integer
---@return { x: number, y: number }[][]
function TileLayer:outlines(column, row) end

--- What Tiled stores of a text object. The engine does not draw it.
---@class kawara.MapText
---@field text string
---@field font_family string
---@field pixel_size integer
---@field color kawara.Color
---@field horizontal_align string
---@field vertical_align string
---@field wrap boolean
---@field bold boolean
---@field italic boolean
---@field underline boolean
---@field strikeout boolean
---@field kerning boolean
