-- luacheck: read globals run landscape
at(30, function() expect("the phase", run.phase, "title") end)

at(800, function()
  expect("the count of hearts after a clean leg", run.team.hearts, 3)
  expect("the count of snowballs after two snowmen", run.team.snowballs, 3)
end)

at(900, function()
  expect("the count of camps", run.team.camps, 1)
  expect("the count of snowballs after restocking", run.team.snowballs, 5)
  expect("the darkness at sunset", landscape.darkness < 0.1, true)
end)

at(1800, function()
  expect("the count of camps", run.team.camps, 2)
  expect("the darkness at night", landscape.darkness, 1)
  expect("the saved best", kawara.save.best, nil)
end)

-- The player then lets the team run into three obstacles, and starts again.
at(2200, function()
  expect("the phase", run.phase, "over")
  expect("the saved best", kawara.save.best, 529)
end)

at(2300, function()
  expect("the phase", run.phase, "running")
  expect("the count of hearts", run.team.hearts, 3)
  expect("the darkness", landscape.darkness, 0)
end)
