-- An adventure seen from above, for one player or two.
--
-- What the player sees is a stack of screens (stage.lua, screens/). One of them, play.lua, holds a
-- level (world/), whose people and signs run the scripts in story.lua. All that lasts from one
-- level to the next is one plain table (progress.lua), and all words are in languages/.
local Level = require("world.level")
local Title = require("screens.title")
local audio = require("audio")
local settings = require("settings")
local stage = require("stage")

function kawara.load()
  -- A file is loaded when it is first named. Naming them now keeps a handheld from stalling later.
  Level.preload()
  Title.preload()
  audio.preload()

  settings.apply()
  stage.switch(Title.new)
end

kawara.update, kawara.draw = stage.update, stage.draw

---@param focused boolean
function kawara.on_focus(focused)
  if not focused then stage.tell("interrupt") end
end

function kawara.on_quit()
  stage.tell("save")
end
