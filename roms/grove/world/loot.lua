-- Acorns and hearts that things leave behind.
local audio = require("audio")
local progress = require("progress")

local loot = {}

---@param level Level
---@param item "acorn"|"heart"
---@param x number
---@param y number
local function collect(level, item, x, y)
  local game = level.game
  if item == "heart" then
    game.hearts = math.min(game.hearts + 1, game.max_hearts)
  else
    progress.add(game, "acorn", 1)
  end
  audio.play("acorn", item == "heart" and 0.75 or 1)

  local label = level.scene:text{ text = item == "heart" and "♥" or "+1", x = x, y = y - 16,
    layer = level.glow, align = "center", color = "#fff1a0", shadow = "#0d0b1a" }
  level.scene:tween(label, { to = { y = y - 30, alpha = 0 }, duration = 0.7, ease = "quad_in",
    on_end = function() label:remove() end })
end

--- Perhaps leaves something. Hearts come only when they are needed.
---@param level Level
---@param x number
---@param y number
---@param chance number From 0 to 1.
function loot.drop(level, x, y, chance)
  if math.random() > chance then return end
  local game = level.game
  local item = game.hearts < game.max_hearts and math.random() < 0.5 and "heart" or "acorn"
  local body = level.scene:body{ x = x - 6, y = y - 6, width = 12, height = 12, ghost = true,
    type = "loot", check_against = "hero",
    sprite = { atlas = "art/icons.aseprite", animation = item, layer = level.actors },
    on_touch = function(body)
      if game.hearts == 0 then return end
      collect(level, item, x, y)
      body:remove()
    end }
  level.scene:tween(body, { from = { sprite_offset_y = -12 }, to = { sprite_offset_y = 2 },
    duration = 0.5, ease = "bounce_out" })
end

return loot
