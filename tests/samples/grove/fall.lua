-- luacheck: read globals begin_with stage
-- The hero stands among slimes, with one heart and no tonic.
begin_with{ level = "Nest", spot = { x = 160, y = 136 }, hearts = 1, bag = { acorn = 0 } }

local first
at(90, function() first = stage.top().level end)
at(900, function() expect("the hearts", first.game.hearts, 0) end)
at(970, function()
  expect("the first scene existing", first.scene.exists, false)
  expect("the level", stage.top().level.name, "Nest")
  expect("the stored hearts", kawara.read_record("slot1").hearts, 5)
end)
