---@meta

--- An image that can be drawn into. It has these methods of a Batch, which draw at once: add, draw,
--- text, rectangle, ellipse, circle, line, polygon and nine_slice, and those of the transform.
---@class kawara.Canvas: kawara.Image
---@field add fun(self, options: kawara.SpriteOptions)
---@field draw fun(self, art: kawara.Art, tile: integer|string, x: number, y: number, style?: table)
---@field text fun(self, text: string|number, x: number, y: number, style?: any)
---@field rectangle fun(self, x: number, y: number, width: number, height: number, style?: any)
---@field ellipse fun(self, x: number, y: number, width: number, height: number, style?: any)
---@field circle fun(self, x: number, y: number, radius: number, style?: any)
---@field line fun(self, ...)
---@field polygon fun(self, points: kawara.Points, style?: any)
---@field nine_slice fun(self, tileset: kawara.Tileset, ...)
---@field push fun(self)
---@field pop fun(self)
---@field reset fun(self)
---@field translate fun(self, x: number, y: number)
---@field scale fun(self, x: number, y?: number)
---@field rotate fun(self, angle: number)
---@field set_clip fun(self, ...)
---@field to_local fun(self, x: number, y: number): (number, number)
local Canvas = {}

--- What a canvas's drawing methods use. Scripts never hold one.
---@private
---@class kawara.CanvasBatch: kawara.Batch

--- Makes a clear canvas: by default as large as the screen, and at most 4096 pixels a side.
---@param width? integer
---@param height? integer
---@return kawara.Canvas
function kawara.canvas(width, height) end

--- Sets every pixel.
---@param color? kawara.Color Clear by default.
function Canvas:clear(color) end

--- Replaces a pixel. One outside the canvas is left out.
---@param x integer From 0.
---@param y integer
---@param color kawara.Color
function Canvas:set_pixel(x, y, color) end

--- Replaces the pixels of a box.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param pixels kawara.Color[] Row by row.
function Canvas:set_pixels(x, y, width, height, pixels) end

--- Draws a layer over the canvas, with the world's 0, 0 at its corner. It need not be visible.
---@param layer kawara.Layer
function Canvas:draw_layer(layer) end

--- Replaces the canvas's pixels with what a camera shows. It need not be visible.
---@param camera kawara.Camera
function Canvas:capture(camera) end
