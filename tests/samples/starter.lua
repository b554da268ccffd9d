-- luacheck: read globals coins hero
at(150, function()
  expect("the count of coins", coins, 3)
  expect("the height of the hero's feet, on the planks", hero.y + hero.height, 8 * 16)
end)
at(330, function() expect("being back near the start after a fall", hero.x < 200, true) end)
