---@meta

--- 0xRRGGBB, 0xAARRGGBB, "#rgb", "#rrggbb", "#aarrggbb", { r, g, b, a } from 0 to 1,
--- or false for clear.
---@alias kawara.Color integer|string|table|false

--- One number for both axes, { x, y } or { x =, y = }.
---@alias kawara.Pair number|table

--- { x, y, width, height }, by place or by name, or any object with those fields.
---@alias kawara.Box table|userdata

--- "linear", "stepped", or a family (quad, cubic, quart, quint, sine, expo, circ, back, bounce,
--- elastic, smoothstep) with "_in", "_out" or "_in_out".
---@alias kawara.Ease kawara.EaseName|string

---@class kawara
---@field load? fun() Runs once, after main.lua.
---@field update? fun(dt: number) Runs 60 times a second, before the scenes advance.
---@field draw? fun(screen: kawara.Screen) Runs after they have. Scenes draw themselves.
---@field save table Lasting progress: tables, strings, numbers and booleans.
---@field version string The engine's.
kawara = {}

--- Ends the game after this frame.
function kawara.quit() end

--- Asks the host to run another game that lies beside this one.
---@param name string Or "NAME/PATH", to show a map of that game in the viewer.
function kawara.launch(name) end

--- Stores a copy of a value as a named record, such as a save slot. No save state takes it back.
--- It is an error if the value cannot be saved, or if all records would outgrow `save_bytes`.
---@param name string 1 to 64 bytes.
---@param value table|string|number|boolean
function kawara.store(name, value) end

--- A new copy of what was stored under that name, or nil.
---@param name string
---@return any
function kawara.read_record(name) end

--- The names of all records, in order.
---@return string[]
function kawara.list_records() end

--- Erases a record, and tells whether there was one.
---@param name string
---@return boolean
function kawara.erase_record(name) end

--- The player's date and time when the game began, plus the time played since:
--- "2026-03-14 15:09:26". A format may hold %Y, %m, %d, %H, %M, %S, and %s for seconds since 1970.
--- "*t" gives a table of year, month, day, hour, min, sec, wday (Sunday is 1) and time (those
--- seconds).
---@param format? string
---@return string|table
function kawara.date(format) end

--- How many frames the game has run.
---@return integer
function kawara.step_count() end

--- The height of an easing curve.
---@param ease kawara.Ease
---@param progress number From 0 to 1.
---@return number
function kawara.ease(ease, progress) end

--- Whether the game has this file, or this level of an LDtk project.
---@param path string
---@return boolean
function kawara.exists(path) end

--- A file's text, with no byte order mark and with "\n" between lines.
---@param path string
---@return string
function kawara.read_text(path) end

--- A file as it is.
---@param path string
---@return string
function kawara.read_bytes(path) end

--- A JSON file as tables. null is nil in an object and false in a list.
---@param path string
---@return any
function kawara.read_json(path) end

--- Anything that the engine holds. It lasts until it or its owner is removed.
---@class kawara.Object
---@field data any The game's own values. An empty table at first.
---@field exists boolean Read only.
local Object = {}

--- Removes it and all that it owns. A second time does nothing.
function Object:remove() end
