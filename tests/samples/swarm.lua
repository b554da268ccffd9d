-- luacheck: read globals crane filters in_view island scene
local low

at(140, function()
  expect("the count of members", island.count(), 100000)
  expect("that about a thousand are in view", in_view > 900 and in_view < 1400, true)
  low = in_view
end)

at(285, function()
  expect("that the crane has flown south", crane.sprite.y > scene.map:object("start").y + 40, true)
  expect("that climbing shows over 2,000", in_view > 2000 and in_view > low * 1.5, true)
end)

at(420, function() expect("the filter", filters.name(), "Night") end)

at(660, function()
  expect("the filter", filters.name(), "Pocket")
  expect("that the wheel has zoomed in", scene.camera.zoom > 1.4, true)
  expect("that fewer are in view", in_view < low * 0.7, true)
  expect("that the crane faces the mouse", math.abs(crane.sprite.rotation - 2.3) < 0.4, true)
end)
