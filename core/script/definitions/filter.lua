---@meta

--- Changes the whole picture of a layer or a camera. Each field says which types read it.
---@class kawara.Filter: kawara.Object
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
---@field radius kawara.Pair Blur, glow and shadow: whole pixels, up to 64.
---@field offset kawara.Pair Shadow: where it falls. Displacement: how far it moves pixels.
---@field block kawara.Pair Pixelate: whole pixels, up to 64.
---@field x integer Of the area.
---@field y integer

---@class kawara.FilterOptions
---@field [string] any Any field of a Filter.

---@class kawara.Layer
local Layer = {}

---@param options? kawara.FilterOptions
---@return kawara.Filter
function Layer:filter(options) end

---@class kawara.Camera
local Camera = {}

--- An internal one leaves the screen-space layers alone.
---@param options? kawara.FilterOptions
---@return kawara.Filter
function Camera:filter(options) end
