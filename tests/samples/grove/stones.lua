-- luacheck: read globals begin_with stage
-- The hero pushes a stone, is put before the tablet, and answers yes.
begin_with{ level = "Stones", source = "Hall", spot = { x = 56, y = 104 } }

local function has_stone(column)
  return #stage.top().level.scene:find_bodies(column * 16 + 8, 104, 0, 0, "thing") == 1
end

at(105, function()
  expect("a stone being where it began", has_stone(4), false)
  local hero = stage.top().level.heroes[1].body
  hero.center_x, hero.center_y = 40, 76
end)
at(320, function() expect("the stone being back", has_stone(4), true) end)
