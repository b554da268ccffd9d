-- luacheck: read globals farm animals
local function piece(column, row)
  return select(2, farm.layer:resolve(farm.layer:get(column, row)))
end

at(5, function() expect("the count of penned animals", animals.penned, 2) end)
at(90, function()
  expect("the count of penned animals", animals.penned, 8)
  expect("the field's top left", piece(15, 8), 6)
  expect("its top", piece(18, 8), 10)
  expect("its bottom left", piece(15, 14), 3)
  expect("whether it is open inside", piece(18, 11) >= 16, true)
end)

-- The hens start south of the new wall. They never stand in it, and they end up north of it.
local function hens() return animals.all[9], animals.all[10] end
for step = 200, 380 do
  at(step, function()
    expect("whether the wall stands", farm.finder:cost(12, 7) or farm.finder:cost(13, 7), nil)
    for _, hen in ipairs{ hens() } do
      expect("whether a hen's cell is open", farm.finder:cost(hen.column, hen.row) ~= nil, true)
      if step == 200 or step == 380 then expect("whether it is north", hen.row < 7, step == 380) end
    end
  end)
end
at(780, function() expect("the count of penned animals", animals.penned, 2) end)
