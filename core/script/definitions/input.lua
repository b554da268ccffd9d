---@meta

--- b is the bottom face button, a the right one, y the left and x the top.
---@alias kawara.Button "up"|"down"|"left"|"right"|"a"|"b"|"x"|"y"|"start"|"select"|kawara.Shoulder
---@alias kawara.Shoulder "l"|"r"|"l2"|"r2"|"l3"|"r3"
---@alias kawara.MouseButton "left"|"right"|"middle"

---@class kawara
---@field keyboard kawara.Keyboard
---@field pointer kawara.Pointer

--- The keyboard stands in for the first. Its fields are read only.
---@class kawara.Pad
---@field x number From -1 to 1: the d-pad, or else the left stick past its dead zone.
---@field y number Down is positive.
---@field left_x number The sticks as they are.
---@field left_y number
---@field right_x number
---@field right_y number
---@field connected boolean
local Pad = {}

---@param number? integer From 1, the default, to 4.
---@return kawara.Pad
function kawara.pad(number) end

--- Whether any of them is down. With none, any button counts.
---@param ... kawara.Button
---@return boolean
function Pad:held(...) end

--- Whether any went down in this frame.
---@param ... kawara.Button
---@return boolean
function Pad:pressed(...) end

--- Whether any came up in this frame.
---@param ... kawara.Button
---@return boolean
function Pad:released(...) end

--- Whether any went down in this frame, or repeats: after 20 frames of being held, then every 5.
---@param ... kawara.Button
---@return boolean
function Pad:repeated(...) end

--- The name of the key that presses a button, as the player has set it up, or nil.
---@param button kawara.Button
---@return string?
function Pad:key(button) end

--- What a prompt should call a button now: "A" for a pad, and its key ("X") for a keyboard.
---@param button kawara.Button
---@return string
function Pad:label(button) end

--- Shakes the pad, in place of any earlier rumble. Zero stops it.
---@param strength kawara.Pair From 0 to 1. A pair is the heavy motor and the light one.
---@param seconds number Up to 60.
function Pad:rumble(strength, seconds) end

--- Keys are named by their place on a US keyboard: "z", "7", "space", "left", "left_shift", "f3".
---@class kawara.Keyboard
---@field text string What was typed in this frame, in the player's layout. Read only.
---@field typing boolean For a text field: no key presses a button, and phones show a keyboard.
local Keyboard = {}

--- Whether any of them is down. With none, any key counts.
---@param ... string
---@return boolean
function Keyboard:held(...) end

--- Whether any went down in this frame.
---@param ... string
---@return boolean
function Keyboard:pressed(...) end

--- Whether any came up in this frame.
---@param ... string
---@return boolean
function Keyboard:released(...) end

--- Whether any went down in this frame, or repeats: after 20 frames of being held, then every 5.
---@param ... string
---@return boolean
function Keyboard:repeated(...) end

--- Follows the mouse, the first finger or the first pad, whichever was used last.
---@class kawara.Pointer
---@field x integer In screen pixels. Read only, like all but the last two.
---@field y integer
---@field dx integer Since the frame before.
---@field dy integer
---@field wheel integer Notches in this frame. Away from the player is positive.
---@field source? "mouse"|"touch"|"pad"
---@field visible boolean Draws an arrow.
---@field follows_pad boolean The first pad, but no key, moves it. Its b and a are left and right.
local Pointer = {}

--- Whether any of them is down. With none, the left one.
---@param ... kawara.MouseButton
---@return boolean
function Pointer:held(...) end

--- Whether any went down in this frame.
---@param ... kawara.MouseButton
---@return boolean
function Pointer:pressed(...) end

--- Whether any came up in this frame.
---@param ... kawara.MouseButton
---@return boolean
function Pointer:released(...) end

--- Whether any went down in this frame, or repeats: after 20 frames of being held, then every 5.
---@param ... kawara.MouseButton
---@return boolean
function Pointer:repeated(...) end

--- Where a finger is on the screen, or nil. It keeps its number while it is down.
---@param finger integer From 1 to 4.
---@return integer? x
---@return integer? y
function kawara.touch(finger) end
