-- luacheck: read globals picture camera layers brush
local far, middle, near = table.unpack(layers)

--- The cell that is drawn at a point of the screen, worked out with no help from the camera.
local function under(layer, x, y)
  local factor = layer.scroll_factor
  return (x + camera.scroll_x * factor) // 16, (y + camera.scroll_y * factor) // 16
end

local function alphas() return ("%.2f %.2f %.2f"):format(far.alpha, middle.alpha, near.alpha) end

local function contents()
  local cells = {}
  for _, layer in ipairs(layers) do
    for place = 0, layer.columns * layer.rows - 1 do
      local column, row = place % layer.columns, place // layer.columns
      local style = layer:get_style(column, row)
      table.insert(cells, ("%d %x %.2f"):format(layer:get(column, row), style.tint, style.alpha))
    end
  end
  return table.concat(cells, ",")
end

at(80, function()
  expect("the scroll", camera.scroll_x, 120)
  for _, layer in ipairs(layers) do
    expect("the tile on " .. layer.name, layer:get(under(layer, 200, 60)), brush.stamp.cells[1])
  end
end)
at(110, function() expect("the layers' alphas", alphas(), "0.25 1.00 0.25") end)

local before_erasing
at(155, function()
  expect("the layers' alphas", alphas(), "1.00 1.00 1.00")
  expect("a tint", middle:get_style(under(middle, 60, 100)).tint & 0xffffff, 0xfdc24c)
  expect("an alpha", ("%.2f"):format(middle:get_style(under(middle, 160, 100)).alpha), "0.50")
  before_erasing = contents()
end)
at(175, function() expect("an erased cell", near:get(under(near, 150, 170)), 0) end)
at(190, function() expect("whether undoing put all back", contents() == before_erasing, true) end)

-- As after a restart: the map's own cells, and then the save.
at(200, function()
  for _, layer in ipairs(layers) do
    layer:erase()
    for place = 0, layer.columns * layer.rows - 1 do
      local column, row = place % layer.columns, place // layer.columns
      layer:put(column, row, layer.map_layer:get(column, row))
    end
  end
  expect("whether the map alone is the picture", contents() == before_erasing, false)
  picture.load()
  expect("whether the save has the picture", contents() == before_erasing, true)
end)
