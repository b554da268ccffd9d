---@meta

---@class kawara.FontOptions
---@field tileset kawara.Tileset|string
---@field characters? string What the tiles show, in order. By default ASCII from the space on.
---@field line_height? integer By default the first tile's height.
---@field baseline? integer From the top of a line; by default its bottom. Fallbacks line up by it.
---@field glyphs? { character: string, tile?: integer|string, advance: integer }[]
---@field kernings? { pair: string, amount: integer }[]

---@class kawara.FontFileOptions
---@field size? integer TrueType: the pixels of an em. By default a pixel font's own, or else 12.
---@field smooth? boolean TrueType: soft edges, in place of whole pixels.
---@field image? string BMFont: the path of its page, in place of the one that it names.
---@field fallback? kawara.Font|string|(kawara.Font|string)[] For the characters that it lacks.

--- Loads a TrueType, OpenType or BMFont file, once, or makes a font of a tileset. With nothing, the
--- built-in font.
---@param source? string|kawara.Font|kawara.FontOptions
---@param options? kawara.FontFileOptions
---@return kawara.Font
function kawara.font(source, options) end

---@class kawara.Font: kawara.Object
---@field line_height integer Read only.
---@field baseline integer Read only. From the top of a line.
---@field tileset? kawara.Tileset Read only. None for TrueType, or with a fallback.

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
