---@meta

--- A plain table. Unless it is rare, it comes back for the next of its kind with your own fields.
---@class kawara.Piece
---@field kind any
---@field x number Of its left or top end.
---@field y number
---@field distance number From the lane's start.
---@field length number
---@field slot integer No other piece of the lane has it meanwhile.
---@field rare boolean
---@field reused boolean
---@field [string] any

--- A strip or a track. It holds only what is near the view.
---@class kawara.Lane: kawara.Object
---@field on_enter? fun(lane: kawara.Lane, piece: kawara.Piece)
---@field on_leave? fun(lane: kawara.Lane, piece: kawara.Piece)
local Lane = {}

--- Those that are out now, by distance.
---@return kawara.Piece[]
function Lane:pieces() end

---@class kawara.LaneOptions
---@field [string] any Any field of a Lane.

--- An endless, unbroken run of pieces.
---@class kawara.Strip: kawara.Lane

---@class kawara.PieceOptions
---@field tile? integer|string With no tile or image, it is a gap.
---@field image? kawara.Image|string
---@field kind? any What callbacks see. Its tile by default.

---@class kawara.StripOptions: kawara.LaneOptions
---@field pieces? (kawara.PieceOptions|integer|string)[]
---@field atlas? kawara.Tileset|string
---@field tileset? kawara.Tileset|string
---@field image? kawara.Image|string The only piece.
---@field align? number 0 puts the pictures' top or left on the lane, and 1 their bottom or right.
---@field shuffle? boolean Without, the pieces come in their order.
---@field seed? integer
---@field z? integer This and the rest are for the layer that it makes.
---@field scroll_factor? kawara.Pair
---@field scroll_factor_x? number
---@field scroll_factor_y? number
---@field palette? kawara.Palette
---@field tint? kawara.Color
---@field alpha? number

--- Hands out queued items as the view reaches them, and takes them back behind it.
---@class kawara.Track: kawara.Lane
local Track = {}

---@class kawara.ItemOptions
---@field kind? string

--- Queues an item, in any order.
---@param options kawara.ItemOptions
function Track:add(options) end

--- Makes a piece leave now. Does nothing if it has left.
---@param piece kawara.Piece
function Track:take_back(piece) end

--- Takes all back, and empties the queue.
function Track:clear() end

---@class kawara.Scene
local Scene = {}

---@param options kawara.StripOptions
---@return kawara.Strip
function Scene:strip(options) end

---@param options? kawara.LaneOptions
---@return kawara.Track
function Scene:track(options) end
