-- A stack of screens. All of them are drawn, from the bottom up, and only the top one is updated,
-- so a menu or a line of dialogue takes the buttons from whatever lies under it.

---@class Screen
---@field update fun(self: Screen, dt: number)
---@field draw fun(self: Screen, screen: kawara.Screen)
---@field close? fun(self: Screen) It has left the stack.

local stage = {
  ---@type Screen[]
  screens = {},
  clock = kawara.scene{ camera = false }, -- For tweens and scripts that outlast a level.
  changing = false,
}

local FADE_SECONDS = 0.3
local curtain = { alpha = 1 }

---@return Screen?
function stage.top()
  return stage.screens[#stage.screens]
end

---@param screen Screen
function stage.push(screen)
  table.insert(stage.screens, screen)
end

function stage.pop()
  local screen = table.remove(stage.screens)
  if screen.close then screen:close() end
end

--- Calls a method of each screen that has it.
---@param method string
function stage.tell(method)
  for _, screen in ipairs{ table.unpack(stage.screens) } do
    if screen[method] then screen[method](screen) end
  end
end

--- Fades out, runs an action, and fades in. The action may wait, to spread its work over frames.
---@param action fun()
function stage.fade(action)
  if stage.changing then return end
  stage.changing = true
  stage.clock:script(function()
    kawara.wait(stage.clock:tween(curtain, { to = { alpha = 1 }, duration = FADE_SECONDS }))
    action()
    kawara.wait(stage.clock:tween(curtain, { to = { alpha = 0 }, duration = FADE_SECONDS }))
    stage.changing = false
  end)
end

--- Replaces all screens with a new one, behind a fade.
---@param make fun(...): Screen Is given the other arguments.
function stage.switch(make, ...)
  local arguments = { ... }
  stage.fade(function()
    while stage.top() do stage.pop() end
    stage.push(make(table.unpack(arguments)))
  end)
end

---@param dt number
function stage.update(dt)
  if not stage.changing then stage.top():update(dt) end
end

---@param screen kawara.Screen
function stage.draw(screen)
  if curtain.alpha < 1 then
    for _, each in ipairs(stage.screens) do each:draw(screen) end
  end
  if curtain.alpha > 0 then
    screen:rectangle(0, 0, screen.width, screen.height, { 0.05, 0.04, 0.1, curtain.alpha })
  end
end

return stage
