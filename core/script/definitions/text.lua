---@meta

---@class kawara.FontOptions
---@field glyphs? { character: string, tile?: integer|string, advance: integer }[]
---@field kernings? { pair: string, amount: integer }[]

---@class kawara.FontFileOptions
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

--- An Object that shows a text until it is removed. It can be moved and tweened.
---@class kawara.Text: kawara.TextOptions, kawara.Object
---@field text string|number Reads as a string.
---@field x number
---@field y number
local Text = {}

--- The box around its lines, on its layer.
---@return number x
---@return number y
---@return number width
---@return number height
function Text:bounds() end

---@class kawara.TextObjectOptions
---@field layer? kawara.Batch|string For Scene:text. By default, the layer of the scene's sprites.
---@field [string] any Any field of a Text.

---@param options? kawara.TextObjectOptions
---@return kawara.Text
function Batch:text_object(options) end

---@class kawara.Scene
local Scene = {}

---@param options? kawara.TextObjectOptions
---@return kawara.Text
function Scene:text(options) end
