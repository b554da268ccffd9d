---@meta

--- Shows its scene in one viewport.
---@class kawara.Camera: kawara.Object
---@field x number The world point at the middle of the viewport.
---@field y number
---@field scroll_x number The world point at its top left, before zoom and rotation.
---@field scroll_y number
---@field viewport kawara.Box In screen pixels. The whole screen at first.
---@field bounds kawara.Box The view stays inside. A width or height of 0 leaves that axis free.
---@field zoom number From 1/64 to 64.
---@field rotation number Turns the picture clockwise.
---@field background kawara.Color Behind the layers.
---@field z integer Among its scene's cameras.
---@field mask integer It shows the layers whose mask shares a bit with this.
---@field visible boolean
---@field round_pixels boolean Under zoom or rotation, puts plain sprites on whole pixels.
local Camera = {}

---@class kawara.FollowOptions
---@field speed? number The share of the way made up in each frame; 1 by default.
---@field offset? kawara.Pair Added to the target's position.
---@field dead_zone? kawara.Pair Screen pixels that the target may stray from the middle.
---@field bounds? kawara.Box Sets the camera's bounds. A map will do.

--- Keeps a body or a sprite in view. With no arguments, stops.
---@param target? kawara.Object
---@param options? kawara.FollowOptions
function Camera:follow(target, options) end

--- Shakes the picture, dying down.
---@param pixels kawara.Pair
---@param seconds number
function Camera:shake(pixels, seconds) end

--- From the screen to the world, or to a layer with parallax.
---@param x number
---@param y number
---@param layer? kawara.Layer
---@return number x
---@return number y
function Camera:to_world(x, y, layer) end

--- The reverse of to_world.
---@param x number
---@param y number
---@param layer? kawara.Layer
---@return number x
---@return number y
function Camera:to_screen(x, y, layer) end

--- The box around all that it shows.
---@param layer? kawara.Layer
---@return number x
---@return number y
---@return number width
---@return number height
function Camera:view(layer) end

--- Zooms, and keeps what is at a point of the screen in place.
---@param zoom number
---@param x number
---@param y number
function Camera:zoom_at(zoom, x, y) end

---@class kawara.Scene
---@field camera kawara.Camera The one that it was made with. Read only.
local Scene = {}

---@class kawara.SceneOptions
---@field camera? table|false Fields of its first camera, or false for none.
---@field background? kawara.Color Of its first camera.

--- Another view of the scene.
---@param options? table Any fields of a Camera.
---@return kawara.Camera
function Scene:add_camera(options) end
