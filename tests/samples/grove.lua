-- luacheck: read globals stage settings
-- The run is written by grove/record.sh, so these checks go by what happens and not by when.
local LAST_STEP = 13786

local route, items, happened = {}, {}, {}
local update, last_level = kawara.update, nil

function kawara.update(dt)
  update(dt)
  local level = stage.screens[1] and stage.screens[1].level
  happened[settings.values.language] = true
  happened.typing = happened.typing or kawara.keyboard.typing
  if not level or not level.scene.exists then return end

  if level ~= last_level then table.insert(route, level.name) end
  last_level = level
  for item in pairs(level.game.bag) do items[item] = true end
  happened.hurt = happened.hurt or level.game.hearts < level.game.max_hearts
  if level.heroes[2] and next(level.heroes[2].struck) then happened.friend_struck = true end
end

at(LAST_STEP, function()
  expect("the route", table.concat(route, " "),
    "Village Wood Village Wood Wood Hall Nest Hall Stones Hall Mirrors Lair Village")
  for _, item in ipairs{ "lantern", "sword", "tonic", "bell", "charm", "key" } do
    expect("having had the " .. item, items[item], true)
  end
  for _, event in ipairs{ "ru", "typing", "hurt", "friend_struck" } do
    expect(event, not not happened[event], true)
  end

  expect("the screen", getmetatable(stage.top()), require("screens.ending"))
  expect("the keyboard's typing", kawara.keyboard.typing, false)
  expect("the records", table.concat(kawara.list_records(), " "), "options slot2")
  expect("the stored volume of the music", kawara.read_record("options").music, 7)

  local slot = kawara.read_record("slot2")
  expect("the name", slot.name, "Zoёa")
  expect("the story having ended", slot.flags.ended, true)
  expect("the moth having been spared", slot.flags.spared, true)
  expect("the lantern, which she kept", slot.bag.lantern, nil)
  expect("the keys, which the door took", slot.bag.key, nil)
  expect("the most hearts, with the girl's charm", slot.max_hearts, 6)
end)
