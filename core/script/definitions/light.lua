---@meta

--- A round light or a cone. It stays until it is removed, or what it follows is.
---@class kawara.Light: kawara.Object

---@class kawara.LightOptions
---@field [string] any Any field of a Light.

--- An ambient color plus lights, which multiplies all that is behind it. Its z starts at 2000000.
---@class kawara.LightLayer: kawara.Layer
---@field walls? kawara.Walls What casts shadows. By default, the scene's collision.
local LightLayer = {}

---@param options? kawara.LightOptions
---@return kawara.Light
function LightLayer:light(options) end

---@class kawara.LightLayerOptions
---@field [string] any Any field of a LightLayer.

---@class kawara.Scene
---@field ambient kawara.Color That of its `lighting`. The default, white, leaves the scene unlit.
---@field lighting kawara.LightLayer Holds the scene's lights. Made when first used. Read only.
local Scene = {}

--- A light on the scene's `lighting`.
---@param options? kawara.LightOptions
---@return kawara.Light
function Scene:light(options) end

--- Another layer of lights, such as one that adds a glow.
---@param options? kawara.LightLayerOptions
---@return kawara.LightLayer
function Scene:light_layer(options) end
