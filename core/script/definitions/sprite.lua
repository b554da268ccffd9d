---@meta

--- A tileset, an image that counts as one tile, or the path of either. A tileset file is an atlas
--- (.json) or one of Tiled's (.tsx, .tsj).
---@alias kawara.Art kawara.Tileset|kawara.Image|string

--- A tile that is drawn anywhere, and stays until it is removed.
---@class kawara.Sprite: kawara.Object
---@field atlas? kawara.Tileset|string The same as `tileset`, by the name that suits a sprite sheet.
---@field tile integer|string An id or a name; reads as the id. Changing it stops the animation.
---@field animation? string Setting it plays that one in a loop.
---@field ended boolean Whether an animation that plays once has. Read only.
---@field on_animation_end? fun(sprite: kawara.Sprite) Each time that one has played through.
local Sprite = {}

---@class kawara.SpriteOptions
---@field image? kawara.Art In place of a tileset.
---@field layer? kawara.Batch|string For Scene:sprite. By default, one in front of any map.
---@field [string] any Any field of a Sprite.

---@class kawara.PlayOptions
---@field once? boolean Stays on the last frame.
---@field restart? boolean Starts again even if it is playing.

--- Plays one of its tileset's animations, unless it has that already, ended or not: see
--- `restart`. nil stops.
---@param name? string
---@param options? kawara.PlayOptions
function Sprite:play(name, options) end

--- Whatever can hold sprites: a batch layer, a tile layer or the screen.
---@class kawara.Batch: kawara.Layer
local Batch = {}

---@param options? kawara.SpriteOptions
---@return kawara.Sprite
function Batch:sprite(options) end

--- Adds a bulk sprite, which has no object and stays until `clear`.
---@param options kawara.SpriteOptions
function Batch:add(options) end

--- The same as `add`, and faster when there are no options.
---@param art kawara.Art
---@param tile integer|string
---@param x number
---@param y number
---@param options? kawara.SpriteOptions
function Batch:draw(art, tile, x, y, options) end

--- Removes the bulk sprites, text and shapes, and resets the transform.
function Batch:clear() end

--- A layer of nothing but sprites.
---@class kawara.BatchLayer: kawara.Batch

--- In screen pixels, in front of every scene. It is cleared before each `draw`.
---@class kawara.Screen: kawara.Batch
---@field width integer Read only.
---@field height integer Read only.

---@class kawara
---@field screen kawara.Screen

---@class kawara.BatchLayerOptions
---@field [string] any Any field of a Layer.

---@class kawara.Scene
local Scene = {}

---@param options? kawara.BatchLayerOptions
---@return kawara.BatchLayer
function Scene:batch_layer(options) end

---@param options? kawara.SpriteOptions
---@return kawara.Sprite
function Scene:sprite(options) end
