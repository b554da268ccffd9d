---@meta

--- Calls a function on its scene's clock, at most once a step.
---@class kawara.Timer: kawara.Object
---@field on_due? fun(timer: kawara.Timer)

--- Removes itself when it has ended, or when the object that it changes is removed.
---@class kawara.Tween: kawara.Object
---@field paused boolean
---@field on_end? fun(tween: kawara.Tween) Called in both cases, but not after its own `remove`.

--- A list of steps that is being played. It removes itself after the last.
---@class kawara.Steps: kawara.Object
---@field paused boolean
---@field on_end? fun(steps: kawara.Steps)

--- A function that is being run by `scene:script`. It removes itself when the function returns.
--- Removing it ends the function, and closes its `<close>` variables after that frame.
---@class kawara.Script: kawara.Object
---@field paused boolean
---@field on_end? fun(script: kawara.Script)

---@class kawara.TweenOptions
---@field to? table The last values. tint, color, shadow, ambient and background mix as colors.
---@field from? table First values, set at once unless it has a delay. By default, what it finds.
---@field duration? number Seconds; 1 by default.
---@field delay? number Seconds before it starts.
---@field ease? kawara.Ease
---@field count? integer Times to play; 1 by default, and 0 for ever.
---@field yoyo? boolean Each time, goes there and back.
---@field paused? boolean
---@field on_end? fun(tween: kawara.Tween)
---@field data? any

--- The call comes first. The next step begins when both the tween and the wait are over.
---@class kawara.StepOptions: kawara.TweenOptions
---@field call? function
---@field tween? table|userdata What the options of a tween change.
---@field wait? number|function|kawara.Object Seconds, until it returns true, or until it is gone.

--- A function is called when it is reached, and may return a step. A list is played in its place.
---@alias kawara.Step kawara.StepOptions|kawara.Step[]|function|false

---@class kawara.Scene
local Scene = {}

--- Calls a function once.
---@param seconds number
---@param action fun(timer: kawara.Timer)
---@return kawara.Timer
function Scene:after(seconds, action) end

--- Calls a function again and again.
---@param seconds number
---@param action fun(timer: kawara.Timer)
---@param count? integer
---@return kawara.Timer
function Scene:every(seconds, action, count) end

--- Moves fields of an object or a table to new values.
---@param target table|userdata
---@param options kawara.TweenOptions
---@return kawara.Tween
function Scene:tween(target, options) end

--- Plays a cutscene, from the scene's next advance on. A state can be saved at any step.
---@param steps kawara.Step[]
---@return kawara.Steps
function Scene:steps(steps) end

--- Runs a function that may call `kawara.wait`, from the scene's next advance on.
---@param action function
---@param ... any Its arguments.
---@return kawara.Script
function Scene:script(action, ...) end

--- Pauses a script or another coroutine, for at least one frame.
---@param what? number|function|kawara.Object Seconds, until it returns true, or until it is gone.
---@return any result What the function returned.
function kawara.wait(what) end
