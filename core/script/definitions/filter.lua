---@meta

---@alias kawara.ColorFilterType "color_matrix"|"gradient_map"|"quantize"|"threshold"
---@alias kawara.BlurFilterType "blur"|"glow"|"shadow"|"pixelate"
---@alias kawara.ShapeFilterType "displacement"|"vignette"|"mask"|"wipe"

--- Changes the whole picture of a layer or a camera. Each field says which types read it.
---@class kawara.Filter: kawara.Object
---@field type kawara.ColorFilterType|kawara.BlurFilterType|kawara.ShapeFilterType
---@field active boolean
---@field internal boolean Works in world pixels, before the camera zooms and turns.
---@field order integer Lower goes first. Among equals, the earlier made.
---@field amount number Of a color matrix, gradient map, threshold, glow, shadow or vignette.
---@field brightness number Color matrix: 1 changes nothing. Each preset makes `matrix` anew.
---@field contrast number Color matrix: 1 changes nothing.
---@field saturate number Color matrix: 1 changes nothing.
---@field hue number Color matrix: an angle.
---@field grayscale number Color matrix: from 0 to 1.
---@field negative number Color matrix: from 0 to 1.
---@field sepia number Color matrix: from 0 to 1.
---@field night number Color matrix: from 0 to 1.
---@field matrix number[] Four rows of five: the weights of red, green, blue, alpha, and a constant.
---@field stops (kawara.Color|table)[] Gradient map: colors from dark to light, or { place, color }.
---@field levels integer Quantize: for each of red, green and blue.
---@field dither boolean Quantize.
---@field threshold number Threshold: from 0 to 1.
---@field progress number Wipe: from 0 to 1.
---@field side "left"|"right"|"top"|"bottom" Wipe: where it starts.
---@field softness number Threshold and wipe: the width of the edge, from 0 to 1.
---@field invert boolean Threshold, mask and wipe.
---@field radius kawara.Pair Blur, glow and shadow: whole pixels, up to 64.
---@field radius_x integer
---@field radius_y integer
---@field offset kawara.Pair Shadow: where it falls. Displacement: how far it moves pixels.
---@field offset_x integer
---@field offset_y integer
---@field block kawara.Pair Pixelate: whole pixels, up to 64.
---@field block_width integer
---@field block_height integer
---@field color kawara.Color Glow, shadow and vignette; black by default.
---@field knockout boolean Glow and shadow: leaves the picture itself out.
---@field center kawara.Pair Vignette: as a share of the view.
---@field center_x number
---@field center_y number
---@field inner number Vignette: where the color starts, as a share of the view.
---@field outer number Vignette: where it is whole.
---@field circular boolean Vignette: measures both ways in shares of the view's height.
---@field image? kawara.Image|string Displacement and mask.
---@field layer? kawara.Layer Mask, in place of an image. It need not be visible.
---@field area kawara.Box What the image is stretched over; the view by default.
---@field x integer Of the area.
---@field y integer
---@field tiled boolean Repeats the image past its area.

---@class kawara.Layer
local Layer = {}

---@param options? table Any fields of a Filter. With no type it is a color matrix.
---@return kawara.Filter
function Layer:filter(options) end

---@class kawara.Camera
local Camera = {}

--- An internal one leaves the screen-space layers alone.
---@param options? table Any fields of a Filter. With no type it is a color matrix.
---@return kawara.Filter
function Camera:filter(options) end
