---@meta

--- Pixels, which change only in a Canvas. A path will do wherever one is wanted.
---@class kawara.Image: kawara.Object
---@field width integer
---@field height integer
---@field colors? kawara.Color[] Those of an indexed image, with index 0 first.
local Image = {}

---@class kawara.ImageOptions
---@field width integer
---@field height integer
---@field pixels kawara.Color[] Row by row. With `colors`, they are indices from 0.
---@field colors? kawara.Color[]

---@class kawara.ImageFileOptions
---@field key? kawara.Color Pixels of this color become clear.
---@field frame? integer Of an Aseprite file, from 0. So is the 2 of "hero.aseprite#2".

--- Loads a PNG, Aseprite, JPEG, BMP or GIF file once, or makes an image from a list of pixels.
---@param source string|kawara.ImageOptions
---@param options? kawara.ImageFileOptions
---@return kawara.Image
function kawara.image(source, options) end

---@param x integer From 0.
---@param y integer
---@return kawara.Color color
---@return integer? index
function Image:pixel(x, y) end

--- The colors of a box, row by row. Those outside the image are clear.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return kawara.Color[]
function Image:pixels(x, y, width, height) end

--- 256 colors, counted from 0, for the indexed images of layers, cells and sprites.
---@class kawara.Palette: kawara.Object
local Palette = {}

--- Starts with a list of colors or with those of an image. The rest are clear.
---@param colors? kawara.Color[]|kawara.Image|string
---@return kawara.Palette
function kawara.palette(colors) end

--- One color or, with a count, a list.
---@param first integer
---@param count? integer
---@return kawara.Color|kawara.Color[]
function Palette:read(first, count) end

---@param first integer
---@param colors kawara.Color|kawara.Color[]
function Palette:write(first, colors) end

--- Moves some entries up, wrapping round within them.
---@param first integer
---@param count integer
---@param places? integer 1 by default. Negative moves down.
function Palette:cycle(first, count, places) end

--- Sets every entry to a mix of two palettes.
---@param from kawara.Palette
---@param to kawara.Palette
---@param amount number From 0 to 1.
function Palette:fade(from, to, amount) end
