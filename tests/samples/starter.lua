-- luacheck: read globals coins
at(100, function()
  expect("the count of coins", coins, 2)
end)
