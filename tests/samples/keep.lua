-- luacheck: read globals story pause dialogue
local function speaker() return dialogue.line and dialogue.line.speaker.name end

at(320, function()
  expect("the speaker", speaker(), "Sir Bram")
  expect("the count of sheep, cows, pigs, hens and people", #story.world.residents, 28)
end)
at(370, function()
  local path = story.world.party[1].path
  expect("whether the way to the door has a cell", path[1].column ~= nil, false)
end)
at(990, function()
  expect("the map", story.world.map.orientation, "isometric")
  expect("the speaker", speaker(), "Queen Isolde")
  local place = story.world.map:object("audience")
  expect("how far the knight is from his place", story.world.party[1]:distance(place), 0)
end)
at(1320, function()
  expect("whether the way out has a cell", story.world.party[1].path[1].column ~= nil, true)
end)
at(1598, function()
  expect("the map", story.world, story.vale)
  expect("the task", story.task(), "Light the beacons")
end)

local stood
at(1720, function()
  expect("the zoom", story.world.camera.zoom, 0.5)
  expect("whether obstacles are shown", pause.obstacles_shown, true)
  stood = story.world.party[2].y
end)
at(1755, function() expect("the paused ranger's y", story.world.party[2].y, stood) end)
at(1790, function() expect("whether she walks on", story.world.party[2].y > stood, true) end)
at(2490, function()
  expect("the count of lit beacons", story.lit, 3)
  for _, resident in ipairs(story.world.residents) do
    local near = resident:distance(resident.home) <= resident.range + 16
    expect("whether " .. resident.name .. " is in range", near, true)
  end
end)
at(3660, function()
  expect("the task", story.task(), "The ships are safe")
  expect("whether a cutscene plays", story.is_playing(), false)
end)
at(3678, function()
  for _, hero in ipairs(story.world.party) do
    expect("whether " .. hero.name .. " is picked", hero.selected, hero.look == "wizard")
  end
end)
at(3760, function() expect("the speaker", speaker(), "Guard") end)
