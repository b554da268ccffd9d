-- The title, the counters and the result.
local landscape = require("landscape")
local Team = require("team")

local hud = {}

local THINGS = landscape.THINGS
local INK, SNOW, GOLD, SHADE = "#1b1833", "#f4f7f0", "#fff1a0", "#c016255c"
local CONTROLS = "Jump: Z/B/click  Throw: X/A/right click  Pause: Start"

---@param screen kawara.Screen
local function label(screen, text, y, color, scale)
  screen:text(text, 160, y, { align = "center", color = color, shadow = INK, scale = scale })
end

--- A row of icons, of which the first `count` are full.
---@param screen kawara.Screen
local function gauge(screen, icon, y, count, most)
  for number = 1, most do
    screen:draw(THINGS, number <= count and icon or "no_" .. icon, number * 10 - 4, y)
  end
end

---@param screen kawara.Screen
---@param run Run
function hud.draw(screen, run)
  local best = ("Best %d m"):format(kawara.save.best or 0)
  screen:rectangle(0, 228, 320, 12, SHADE)
  label(screen, CONTROLS, 229, SNOW)
  screen:text(best, 314, 6, { align = "right", color = SNOW, shadow = INK })
  if run.phase == "title" then
    screen:draw(THINGS, "logo", 160, 48, { origin = 0.5 })
    screen:rectangle(0, 80, 320, 28, SHADE)
    label(screen, "Leap rocks, pelt snowmen, and stay under owls.", 84, SNOW)
    label(screen, "Jump to set off", 95, GOLD)
    return
  end
  gauge(screen, "heart", 6, run.team.hearts, Team.HEARTS)
  gauge(screen, "snowball", 16, run.team.snowballs, Team.SNOWBALLS)
  label(screen, run.meters .. " m", 5, SNOW, 2)
  if run.team.cheer then screen:text("Restocked!", 60, 16, { color = GOLD, shadow = INK }) end
  if run.phase == "over" or run.scene.paused then
    screen:rectangle(0, 62, 320, 46, SHADE)
    local result = run.record and "A new best!" or "Snowed under"
    label(screen, run.scene.paused and "Paused" or result, 68, GOLD, 2)
    if run.can_retry then label(screen, "Jump to go again", 93, SNOW) end
  end
end

return hud
