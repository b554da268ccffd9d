-- luacheck: read globals acorns caption scene
at(50, function() expect("the sign's first word", caption:match("%a+"), "Slimes") end)
at(120, function()
  expect("the caption, once it is read", caption, nil)
  expect("the count of acorns", acorns, 1)
  expect("the count of slimes", #scene:bodies("slime"), 3)
end)
at(240, function() expect("the count of slimes after a swing", #scene:bodies("slime"), 2) end)
