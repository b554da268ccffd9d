---@meta

--- One value for all the lines, a list with one for each, or a function of the line's number.
---@alias kawara.PerLine any

---@class kawara.LinesOptions
---@field first? integer 0, the viewport's top line, by default.
---@field count? integer That of the lists, or else down to the screen's last line.
---@field scroll_x? kawara.PerLine The line shows what is so many pixels to the right.
---@field scroll_y? kawara.PerLine
---@field tint? kawara.PerLine Multiplies the layer's.
---@field alpha? kawara.PerLine Likewise.
---@field palette? kawara.PerLine A Palette, or false for the layer's.
---@field background? kawara.PerLine A color behind the layer.
---@field affine? kawara.PerLine If true, pixel x shows the point start + (x + 0.5) * step.
---@field start_x? kawara.PerLine
---@field start_y? kawara.PerLine
---@field step_x? kawara.PerLine
---@field step_y? kawara.PerLine

---@class kawara.FloorOptions
---@field x? number The point of the layer below the eye.
---@field y? number
---@field angle? number 0 looks up the layer, and a quarter turn to its right.
---@field altitude? number Of the eye; 32 by default.
---@field horizon? integer The first line of floor.
---@field focal_length? number In pixels; half the width by default.
---@field width? integer Of the viewport; the screen's by default.
---@field height? integer

---@class kawara.ColumnsOptions
---@field scroll_y? integer[] Each column shows what is so many pixels down. They repeat.
---@field width? integer Of each, in pixels; 1 by default.
---@field left? integer Where the first begins.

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
