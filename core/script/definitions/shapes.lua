---@meta

--- x and y in turn, or a list of { x, y } or { x =, y = }.
---@alias kawara.Points number[]|table[]

---@class kawara.Batch
local Batch = {}

--- An outline lies inside the box.
---@param x number
---@param y number
---@param width number
---@param height number
---@param style? kawara.ShapeOptions|kawara.Color
function Batch:rectangle(x, y, width, height, style) end

--- The ellipse that fills a box.
---@param x number
---@param y number
---@param width number
---@param height number
---@param style? kawara.ShapeOptions|kawara.Color
function Batch:ellipse(x, y, width, height, style) end

--- A circle about x, y.
---@param x number
---@param y number
---@param radius number
---@param style? kawara.ShapeOptions|kawara.Color
function Batch:circle(x, y, radius, style) end

--- Joins two points, or a list of them. The ends are included.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param style? kawara.ShapeOptions|kawara.Color
---@overload fun(self, points: kawara.Points, style?: kawara.ShapeOptions|kawara.Color)
function Batch:line(x1, y1, x2, y2, style) end

--- Filled by the even-odd rule.
---@param points kawara.Points
---@param style? kawara.ShapeOptions|kawara.Color
function Batch:polygon(points, style) end

--- Cuts an image into the nine tiles that `nine_slice` draws. The same cut gives the same tileset.
---@param image kawara.Image|string
---@param middle integer|kawara.Box The width of the border, or the box inside it.
---@return kawara.Tileset
function kawara.nine_slice(image, middle) end

--- Draws a box of any size from three rows of three tiles.
---@param tileset kawara.Tileset
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? kawara.NineSliceOptions
function Batch:nine_slice(tileset, x, y, width, height, options) end
