-- Shows one act at a time (the title, a cave or the ending), and draws a curtain between them.
local stage = {}

---@class Act
---@field scene kawara.Scene
---@field update fun(act: Act, dt: number)
---@field draw fun(act: Act, screen: kawara.Screen)
---@field chores? fun(act: Act)[] The rest of its set-up, of which a handheld can do one a frame.

local BAND, SECONDS = 16, 0.35
local clock = kawara.scene{ camera = false } -- It outlives the acts' scenes.
local curtain = { closed = 1 }
local changing = false
local change ---@type kawara.Steps?

local function do_next_chore()
  local chore = table.remove(stage.act.chores or {}, 1)
  if chore then chore(stage.act) end
  return chore == nil
end

--- Runs an action while the curtain is closed.
---@param action fun()
function stage.behind_curtain(action)
  if changing then return end
  changing = true
  if change and change.exists then change:remove() end -- It may still be opening the curtain.
  change = clock:steps{
    curtain.closed < 1 and { tween = curtain, to = { closed = 1 }, duration = SECONDS },
    { call = action, wait = do_next_chore },
    { call = function() changing = false end,
      tween = curtain, to = { closed = 0 }, duration = SECONDS },
  }
end

---@param make fun(...): Act Is given the other arguments.
function stage.show(make, ...)
  local arguments = { ... }
  stage.behind_curtain(function()
    if stage.act then stage.act.scene:remove() end
    stage.act = make(table.unpack(arguments))
  end)
end

function stage.update(dt)
  if not changing then stage.act:update(dt) end
end

---@param screen kawara.Screen
function stage.draw(screen)
  if curtain.closed < 1 then stage.act:draw(screen) end
  if curtain.closed == 0 then return end
  for y = 0, screen.height - 1, BAND do -- Slats, which close from the top down.
    local share = math.min(curtain.closed * 2 - y / screen.height, 1)
    if share > 0 then screen:rectangle(0, y, screen.width, math.ceil(share * BAND), 0x0d0b1a) end
  end
end

return stage
