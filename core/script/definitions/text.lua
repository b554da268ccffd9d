---@meta

---@class kawara.FontOptions
---@field tileset kawara.Tileset|string
---@field characters? string What the tiles show, in order. By default ASCII from the space on.
---@field line_height? integer By default the first tile's height.
---@field glyphs? { character: string, tile?: integer|string, advance: integer }[]
---@field kernings? { pair: string, amount: integer }[]

--- Loads a BMFont file, once, or makes a font of a tileset. With nothing, the built-in font.
---@param source? string|kawara.FontOptions
---@return kawara.Font
function kawara.font(source) end

---@class kawara.Font: kawara.Object
---@field line_height integer Read only.
---@field tileset kawara.Tileset Read only.

---@class kawara.TextOptions
---@field color? kawara.Color Multiplies the font's own.
---@field shadow? kawara.Color Of a copy one font pixel down and right.
---@field font? kawara.Font|string
---@field width? number Wraps the lines to this many pixels.
---@field align? "left"|"center"|"right" Within `width`, or without that about x.
---@field origin? kawara.Pair The point of its box that goes at x, y: 1 is right or bottom.
---@field origin_x? number
---@field origin_y? number
---@field scale? number
---@field letter_spacing? integer
---@field line_spacing? integer
---@field depth? number
---@field reveal? integer Draws only this many characters, each where the whole text has it.

--- The size that a text would be drawn at.
---@param text string|number
---@param options? kawara.TextOptions
---@return number width
---@return number height
function kawara.measure_text(text, options) end

---@class kawara.Batch
local Batch = {}

--- Draws UTF-8 text, from its top left corner.
---@param text string|number
---@param x number
---@param y number
---@param style? kawara.TextOptions|kawara.Color
function Batch:text(text, x, y, style) end
