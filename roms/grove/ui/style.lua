-- The colours, boxes, icons and lettering that all screens share.
local controls = require("controls")
local words = require("words")

local style = { WHITE = "#f4f7f0", GOLD = "#fdc24c", PALE = "#8796ad", MINT = "#a5f5d8",
  INK = "#0d0b1a" }

local panels = kawara.tileset("art/panels.aseprite")
local box, chosen = panels:cut("box"), panels:cut("chosen")

--- The first frame of each tag of an Aseprite file.
---@param path string
---@return table<string, integer>
function style.first_frames(path)
  local frames = {}
  for _, animation in ipairs(kawara.tileset(path):animations()) do
    frames[animation.name] = animation.frames[1][1]
  end
  return frames
end

local icons, icon_frames = kawara.tileset("art/icons.aseprite"),
  style.first_frames("art/icons.aseprite")

--- It is 16 pixels a side.
---@param screen kawara.Screen
---@param name string
---@param x number
---@param y number
function style.icon(screen, name, x, y)
  screen:draw(icons, icon_frames[name], x, y)
end

---@param screen kawara.Screen
---@param x number
---@param y number
---@param width number
---@param height number
---@param is_chosen? boolean Draws the bar behind a chosen item instead.
function style.panel(screen, x, y, width, height, is_chosen)
  screen:nine_slice(is_chosen and chosen or box, x, y, width, height)
end

---@param screen kawara.Screen
---@param text string|number
---@param x number
---@param y number
---@param color? kawara.Color
---@param align? "left"|"center"|"right"
function style.text(screen, text, x, y, color, align)
  screen:text(text, x, y, { color = color or style.WHITE, shadow = style.INK, align = align })
end

--- A line of text on a dark band, to be read over anything.
---@param screen kawara.Screen
---@param text string
---@param y number
---@param color kawara.Color
---@param alpha? number
function style.band(screen, text, y, color, alpha)
  local width = kawara.measure_text(text) + 12
  screen:rectangle((screen.width - width) // 2, y - 1, width, 13,
    { color = style.INK, alpha = 0.7 * (alpha or 1) })
  screen:text(text, screen.width / 2, y, { color = color, alpha = alpha, align = "center" })
end

--- A line at the foot of the screen, with the names of the buttons filled in.
---@param screen kawara.Screen
---@param key string
function style.hint(screen, key)
  style.band(screen, words.get(key, controls.labels()), screen.height - 14, style.MINT)
end

---@param screen kawara.Screen
---@param game Progress
---@param x number
---@param y number
function style.hearts(screen, game, x, y)
  for heart = 1, game.max_hearts do
    style.icon(screen, heart <= game.hearts and "heart" or "heart_lost", x + heart * 10 - 10, y)
  end
end

--- A pixel or two, to and fro, for what asks to be noticed.
---@return integer
function style.bob()
  return kawara.step_count() // 16 % 2
end

return style
