-- luacheck: globals Title begin_with stage
-- The window loses the focus, and the player saves and leaves from the bag. He then offers to erase
-- the first slot twice, and only the second time agrees.
local show_title = Title.new
begin_with{ flags = { began = true } }
kawara.store("slot3", { slot = 3, name = "Ann", level = "Wood", hearts = 1, max_hearts = 5,
  flags = {}, seconds = 0, saved_at = kawara.date() })

local function records() return table.concat(kawara.list_records(), " ") end

at(75, function()
  expect("the screen", getmetatable(stage.top()), require("screens.bag"))
  expect("the level being paused", stage.screens[1].level.scene.paused, true)
  stage.screens[1].game.bag.acorn, Title.new = 77, show_title
end)
at(165, function() expect("the stored acorns", kawara.read_record("slot1").bag.acorn, 77) end)
at(190, function() expect("the records", records(), "slot3") end)
