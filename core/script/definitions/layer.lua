---@meta

---@alias kawara.Blend "normal"|"add"|"multiply"|"screen"|"erase"

--- What every kind of layer has. All of these can be given when one is made.
---@class kawara.Layer: kawara.Object
---@field z integer Higher is nearer. Among equals, the later made is nearer.
---@field x number
---@field y number
---@field scroll_factor kawara.Pair 1 moves with the world and 0 stays put.
---@field scroll_factor_x number
---@field scroll_factor_y number
---@field parallax_anchor kawara.Pair 0 is the view's corner; 0.5 its middle, as in Tiled.
---@field parallax_anchor_x number
---@field parallax_anchor_y number
---@field parallax_origin kawara.Pair
---@field parallax_origin_x number
---@field parallax_origin_y number
---@field palette? kawara.Palette Recolors indexed images.
---@field tint kawara.Color
---@field alpha number From 0 to 1.
---@field blend kawara.Blend
---@field sort "none"|"depth"|"y" The order of its sprites and tiles.
---@field mask integer Cameras whose mask shares a bit with this show it.
---@field visible boolean
---@field screen_space boolean In viewport pixels, with no scroll, zoom or rotation.
---@field repeat_x boolean For image layers, and orthogonal tile layers with a size.
---@field repeat_y boolean
---@field paused boolean Stops its clock.
---@field time number Its clock, which runs its animations.

--- One image, such as a backdrop.
---@class kawara.ImageLayer: kawara.Layer

---@class kawara.Scene
local Scene = {}

---@param options table `image`, an Image or a path, and any fields of a Layer.
---@return kawara.ImageLayer
function Scene:image_layer(options) end
