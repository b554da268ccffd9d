local function layer_of(cells, columns)
  local image = kawara.image{ width = 2, height = 1, pixels = { 0xff0000, 0x0000ff } }
  return kawara.scene():tile_layer{
    tileset = kawara.tileset{ image = image, tile_width = 1, tile_height = 1 },
    cell_width = 8, cell_height = 8, columns = columns, rows = #cells // columns, cells = cells,
    dynamic = true,
  }
end

test("a layer made with cells is static until it is told otherwise", function()
  local scene = kawara.scene()
  local layer = scene:tile_layer{ cell_width = 8, cell_height = 8, columns = 1, rows = 1,
    cells = { 1 } }
  fails("dynamic", layer.put, layer, 0, 0, 2)
  layer.dynamic = true
  layer:put(0, 0, 2 | kawara.FLIP_X)
  after(1, function() same({ layer:get(0, 0), layer:get(5, 5) }, { 0x80000002, 0 }) end)
  fails("TileLayer.columns cannot be changed", function() layer.columns = 2 end)
  fails("there are 1 cells for 2 columns", scene.tile_layer, scene,
    { columns = 2, rows = 1, cells = { 1 } })
end)

test("edits act on an area, or on all", function()
  local layer = layer_of({ 1, 2, 3, 4, 5, 6 }, 3)
  layer:swap(1, 2)
  layer:replace(6, 9, { 0, 1, 3, 1 })
  same(layer:read(), { 2, 1, 3, 4, 5, 9 })
  layer:copy({ 0, 0, 2, 1 }, 1, 1)
  layer:erase{ x = 2, y = 0, width = 1, height = 1 }
  layer:fill(7, { 0, 0, 1, 2 })
  same(layer:read(), { 7, 1, 0, 7, 2, 1 })
  same(layer:search(1), { { column = 1, row = 0 }, { column = 2, row = 1 } })
  equal(#layer:search(1, 7, { 0, 0, 3, 1 }), 2)
  layer:shuffle()
  equal(#layer:search(7), 2)
  layer:randomize{ { cell = 3, weight = 0 }, 8 }
  layer:write({ 1, 2 }, { 1, 0, 1, 2 })
  same(layer:read(), { 8, 1, 8, 8, 2, 8 })
end)

test("an endless layer grows in any direction", function()
  local layer = kawara.scene():tile_layer{ cell_width = 16, cell_height = 8, x = 100 }
  layer:put(-3, 2, 1)
  layer:put(-2, 2, 5)
  same({ layer:bounds(), layer:read() }, { { x = -3, y = 2, width = 2, height = 1 }, { 1, 5 } })
  same({ layer:to_cell(99, 17) }, { -1, 2 })
  same({ layer:to_world(-1, 2) }, { 84, 16, 16, 8 })
  equal(#layer:neighbors(0, 0), 8)
end)

test("cells resolve to tiles, and have styles", function()
  local layer = layer_of({ 1, 2 }, 2)
  local other = kawara.tileset("files/two.png")
  layer:add_tileset(other, 10)
  same({ layer:resolve(2) }, { layer.tileset, 1 })
  same({ layer:resolve(10) }, { other, 0 })
  equal(layer:resolve(0), nil)
  layer:set_style({ alpha = 0.2 })
  layer:set_style({ tint = 0x808080 }, { 1, 0, 1, 1 })
  same(layer:get_style(1, 0), { alpha = 0.2, tint = 0x808080, visible = true })
  layer:set_style(nil)
  equal(layer:get_style(1, 0).alpha, 1)
end)
