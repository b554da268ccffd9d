-- luacheck: read globals stage save
local function cave() return stage.act end

at(260, function()
  expect("the level", cave().level.name, "hollow")
  local torch, light = cave().checkpoint, cave().light
  expect("the checkpoint", torch.x, 12 * 16 + 8)
  local function tint_at(x, y) return light.layer:get_style(light.layer:to_cell(x, y)).tint end
  expect("the tint at the torch", tint_at(torch.x, torch.y - 20) & 0xffffff, 0xffe8b8)
  expect("the tint far from it", tint_at(1000, 100) & 0xffffff, cave().level.shadow)
end)
at(905, function() expect("riding the lift", cave().hero.body.carrier ~= nil, true) end)
at(1476, function()
  expect("the count of gems", cave().gems, 16)
  expect("the count of enemies left", #cave().scene:bodies("enemy"), 4)
end)
at(1900, function()
  expect("the saved level", save.journey.level, 2)
  expect("the hero's place", cave().hero.place, "water")
  expect("the count of hearts after a jellyfish", cave().hero.hearts, 2)
end)
at(5200, function()
  expect("the map's format", cave().scene.map.format, "weltmeister")
  expect("the lava having risen", cave().flood.y < cave().flood.rest - 100, true)
end)
at(6000, function()
  expect("the saved journey", save.journey, nil)
  expect("the best count of gems", save.best_gems, 40)
end)
