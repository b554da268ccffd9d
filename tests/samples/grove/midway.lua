-- luacheck: globals begin_with Title
-- This goes after grove's main.lua.

--- Skips the title, and begins with a sword, a lantern and these fields of the progress.
function begin_with(fields)
  local game = require("progress").new(1, "Kit")
  game.bag = { sword = 1, lantern = 1, tonic = 1, acorn = 30 }
  for name, value in pairs(fields) do game[name] = value end
  function Title.new() return require("screens.play").new(game) end
end
