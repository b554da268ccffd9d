-- Puts pads and a keyboard that the bot works in place of the real ones, and prints what they do
-- as the lines of a replay. It must be required before the game.
local hands = {}

local held, before, wanted = {}, {}, {}
local typed, last_line = "", ""

local function make_pad(number)
  local real, prefix = kawara.pad(number), number == 1 and "" or "pad2."
  local pad = { x = 0, y = 0, prefix = prefix }
  function pad.pressed(_, ...)
    for _, button in ipairs{ ... } do
      if held[prefix .. button] and not before[prefix .. button] then return true end
    end
    return false
  end
  pad.repeated = pad.pressed -- The bot only taps in menus.
  function pad.rumble() end
  function pad.label(_, button) return real:label(button) end
  return pad
end

local pads = { make_pad(1), make_pad(2) }
local keyboard = { text = "", pressed = function() end, repeated = function() end }
function kawara.pad(number) return pads[number] end
kawara.keyboard = keyboard

--- Holds a button in this step.
function hands.hold(player, button)
  wanted[pads[player].prefix .. button] = true
end

--- Presses a button in this step, unless it has yet to come up.
function hands.tap(player, button)
  if not held[pads[player].prefix .. button] then hands.hold(player, button) end
end

function hands.type(text)
  typed = text
end

function hands.write(line)
  print("input " .. line)
end

--- Makes what was asked for the input of this step.
function hands.commit()
  before, held, wanted = held, wanted, {}
  keyboard.text, typed = typed, ""
  for _, pad in ipairs(pads) do
    local function down(button) return held[pad.prefix .. button] and 1 or 0 end
    pad.x, pad.y = down("right") - down("left"), down("down") - down("up")
  end

  local line = ""
  for word in pairs(held) do line = line .. " " .. word end
  if keyboard.text ~= "" then
    line = line .. " text=" .. keyboard.text:gsub(".", function(byte)
      return ("%%%02x"):format(byte:byte())
    end)
  end
  if line ~= last_line then hands.write(kawara.step_count() .. line) end
  last_line = line
end

return hands
