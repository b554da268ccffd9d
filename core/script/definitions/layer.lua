---@meta

--- What every kind of layer has. All of these can be given when one is made.
---@class kawara.Layer: kawara.Object
---@field time number Its clock, which runs its animations.

--- One image, such as a backdrop.
---@class kawara.ImageLayer: kawara.Layer

---@class kawara.ImageLayerOptions
---@field image kawara.Image|string
---@field [string] any Any field of a Layer.

---@class kawara.Scene
local Scene = {}

---@param options kawara.ImageLayerOptions
---@return kawara.ImageLayer
function Scene:image_layer(options) end
