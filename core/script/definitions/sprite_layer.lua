---@meta

--- A value that moves: base + amplitude * ease(time).
---@class kawara.Motion
---@field base? number|string A frame's may be its name.
---@field amplitude? number With the ease "gravity", the speed that it is thrown at.
---@field duration? number Seconds for one way. With none, the value is the base.
---@field delay? number Shifts the phase. It is not a wait.
---@field ease? kawara.Ease "linear" by default, or "gravity".
---@field yoyo? boolean Runs back in every other cycle; true by default.
---@field loop? boolean With false, it adds the amplitude in each cycle for ever.
---@field gravity_factor? number Multiplies the layer's gravity.

---@alias kawara.Channel number|kawara.Motion

---@class kawara.Member
---@field x? kawara.Channel
---@field y? kawara.Channel
---@field rotation? kawara.Channel
---@field scale? kawara.Channel Both axes. Negative mirrors.
---@field scale_x? kawara.Channel
---@field scale_y? kawara.Channel
---@field alpha? kawara.Channel
---@field tint_blend? kawara.Channel Mixes the tint in: at 0 it is white.
---@field frame? kawara.Channel|string A tile; or, with an animation, a frame of it from 0.
---@field animation? string|false Of the layer or its atlas. It loops.
---@field tint? kawara.Color|kawara.Color[] One, or the corners: top left and right, then bottom.
---@field corner_alpha? number|number[] Likewise.

--- Members are described once and move by themselves. Those out of view cost nothing. They count
--- from 1, and later ones are in front.
---@class kawara.SpriteLayer: kawara.Layer
---@field count integer How many it has. Read only.
---@field atlas kawara.Tileset|string The same as `tileset`.
local SpriteLayer = {}

---@param members kawara.Member|kawara.Member[]
---@return integer index Of the first of them.
function SpriteLayer:add(members) end

--- Adds copies of all the members of another layer with the same tileset, many times faster than
--- `add` would. The pattern need not be visible.
---@param pattern kawara.SpriteLayer
---@param x number Moves them.
---@param y number
---@param delay? number Seconds to add to their `start`.
---@return integer index Of the first of them.
function SpriteLayer:stamp(pattern, x, y, delay) end

--- How many members have an alpha above 0 and their origins in the viewport.
---@param camera kawara.Camera
---@return integer
function SpriteLayer:count_in_view(camera) end

--- Later members move up.
---@param index integer
---@param members kawara.Member|kawara.Member[]
function SpriteLayer:insert(index, members) end

--- Replaces whole members: what is left out goes back to its default.
---@param index integer
---@param members kawara.Member|kawara.Member[]
function SpriteLayer:set(index, members) end

--- Changes only the fields given. A number for a value that moves changes its base.
---@param index integer
---@param fields kawara.Member
function SpriteLayer:patch(index, fields) end

--- A member as it was described.
---@param index integer
---@return kawara.Member
function SpriteLayer:get(index) end

--- A member as it is now, with the fields of a Sprite.
---@param index integer
---@return table
function SpriteLayer:evaluate(index) end

--- Later members move down.
---@param index integer
---@param count? integer 1 by default.
function SpriteLayer:remove_members(index, count) end

--- Removes every member.
function SpriteLayer:clear() end

--- A named animation for its members, beside those of the atlas.
---@param options kawara.AnimationOptions
function SpriteLayer:add_animation(options) end

---@class kawara.SpriteLayerOptions
---@field image? kawara.Art In place of a tileset.
---@field [string] any Any field of a SpriteLayer.

---@class kawara.Scene
local Scene = {}

---@param options kawara.SpriteLayerOptions
---@return kawara.SpriteLayer
function Scene:sprite_layer(options) end
