---@meta

--- A type's name, a list of them, true for all or false for none.
---@alias kawara.BodyTypes string|string[]|boolean

--- The side of a body that a cell stopped. A tile with no shape is overlapped, and gives none.
---@alias kawara.Side "left"|"right"|"top"|"bottom"

--- An upright box or a circle that moves among the scene's walls.
---@class kawara.Body: kawara.Object
---@field center_x number
---@field center_y number
---@field max_vx number Limits `vx`. Until it is set, only acceleration is limited, to 100.
---@field max_vy number The same for `vy` and gravity. Neither applies while friction slows it.
---@field type string|false A name of your choice. "body" by default.
---@field check_against kawara.BodyTypes What `on_touch` is called for. Setting that makes it true.
---@field sprite? kawara.Sprite Follows it and goes with it. Also takes the options for one.
---@field standing boolean Never without gravity. Read only.
---@field carrier? kawara.Body What it stands on. Read only.
---@field blocked_left boolean Whether something stopped it there in the last step. Read only.
---@field blocked_right boolean Read only.
---@field blocked_top boolean Read only.
---@field blocked_bottom boolean Read only.
---@field object? kawara.MapObject What it was made from. Read only.
---@field on_touch? fun(body: kawara.Body, other: kawara.Body) In each step that they overlap.
---@field on_collide? fun(body: kawara.Body, other: kawara.Body, axis: "x"|"y")
---@field on_tile? fun(body, column: integer, row: integer, side: kawara.Side?, layer: kawara.Layer)

---@class kawara.BodyOptions
---@field object? kawara.MapObject Gives the box, and a tile object its picture.
---@field sprite? kawara.Sprite|kawara.SpriteOptions Follows it and goes with it.
---@field [string] any Any field of a Body.

---@class kawara.Scene
local Scene = {}

---@param options? kawara.BodyOptions
---@return kawara.Body
function Scene:body(options) end
