---@meta

--- Shows its scene in one viewport.
---@class kawara.Camera: kawara.Object
---@field x number The world point at the middle of the viewport.
---@field y number
local Camera = {}

---@class kawara.CameraOptions
---@field [string] any Any field of a Camera.

---@class kawara.FollowOptions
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
---@field camera? kawara.CameraOptions|false Fields of its first camera, or false for none.
---@field background? kawara.Color Of its first camera.

--- Another view of the scene.
---@param options? kawara.CameraOptions
---@return kawara.Camera
function Scene:add_camera(options) end
