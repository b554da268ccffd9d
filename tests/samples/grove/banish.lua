-- luacheck: read globals begin_with stage
-- The moth is given no hearts, so that the fight ends after her first attack.
begin_with{ level = "Lair", spot = { x = 160, y = 160 }, flags = { began = true } }

at(540, function() stage.top().level.boss.hearts = 0 end)
at(1700, function()
  local slot = kawara.read_record("slot1")
  expect("the stored level", slot.level, "Village")
  expect("having won", slot.flags.won, true)
  expect("the moth having been spared", slot.flags.spared, false)
  expect("the count of lanterns", slot.bag.lantern, 1)
end)
