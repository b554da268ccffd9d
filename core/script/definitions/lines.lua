---@meta

--- One value for all the lines, a list with one for each, or a function of the line's number.
---@alias kawara.PerLine any

---@class kawara.LinesOptions
---@field first? integer 0, the viewport's top line, by default.
---@field count? integer That of the lists, or else down to the screen's last line.
---@field [string] kawara.PerLine Any field of a Line.

--- How a layer is drawn on one line of the viewport.
---@class kawara.Line

---@class kawara.ColumnsOptions
---@field scroll_y? integer[] Each column shows what is so many pixels down. They repeat.

---@class kawara.Layer
local Layer = {}

--- Draws the layer differently on some lines of the viewport. Fields left out stay as they are.
---@param options kawara.LinesOptions
function Layer:set_lines(options) end

---@param line integer
---@return kawara.LinesOptions
function Layer:get_line(line) end

--- Makes every line plain again.
function Layer:clear_lines() end

--- Lays an image layer or an orthogonal tile layer flat, in perspective ("Mode 7").
---@param options? kawara.FloorOptions
function Layer:set_floor(options) end

--- Shifts columns of the viewport up or down. With no options, stops.
---@param options? kawara.ColumnsOptions
function Layer:set_columns(options) end
