local function backdrop()
  local scene = kawara.scene{}
  local pixels = { 0xff0000, 0x00ff00, 0x0000ff, 0xffffff }
  local image = kawara.image{ width = 2, height = 2, pixels = pixels }
  return scene:image_layer{ image = image, repeat_x = true, repeat_y = true }, scene
end

test("presets are fields", function()
  local _, scene = backdrop()
  local filter = scene.camera:filter{ negative = 1 }
  filter.brightness = 0
  same({ filter.brightness, filter.contrast, filter.negative, filter.matrix[5] }, { 0, 1, 1, 1 })
  filter.brightness = 1
  look(function(pixel)
    equal(pixel(0, 0), 0x00ffff)
    filter:remove()
    look(function(later) equal(later(0, 0), 0xff0000) end)
  end)
end)

test("filters run in order", function()
  local layer = backdrop()
  local stops = { 0x102030, { 0.6, 0x102030 }, 0xffffff }
  local map = layer:filter{ type = "gradient_map", stops = stops }
  same(map.stops[3], { 1, 0xffffff })
  local blocks = layer:filter{ type = "pixelate", block = { 2, 4 }, order = -1 }
  same({ blocks.block_width, blocks.block_height }, { 2, 4 })
  look(function(pixel) equal(pixel(1, 1), 0x102030) end)
  fails("radius_x", layer.filter, layer, { type = "blur", radius = 100 })
  fails("20 numbers", layer.filter, layer, { matrix = { 1 } })
  fails("blur", layer.filter, layer, { type = "blurr" })
end)

test("lines take values, lists and functions", function()
  local layer = backdrop()
  layer:set_lines{ first = 2, scroll_x = { 1, 0 }, tint = 0x80ffff }
  layer:set_lines{ first = 4, alpha = 0, background = function(line) return line end }
  same({ layer:get_line(2).scroll_x, layer:get_line(3).tint }, { 1, 0x80ffff })
  fails("2 values for 3 lines", layer.set_lines, layer, { count = 3, alpha = { 1, 1 } })
  look(function(pixel)
    same({ pixel(0, 0), pixel(0, 2), pixel(1, 2) }, { 0xff0000, 0x00ff00, 0x800000 })
    equal(pixel(5, 9), 9)
    layer:clear_lines()
    layer:set_columns{ scroll_y = { 1, 0 } }
    look(function(later) same({ later(0, 2), later(1, 2) }, { 0x0000ff, 0x00ff00 }) end)
  end)
end)

test("a floor starts at its horizon", function()
  local layer = backdrop()
  layer:set_floor{ horizon = 10, altitude = 8, angle = math.pi / 2 }
  near(layer:get_line(10).step_y, 16)
  look(function(pixel)
    equal(pixel(3, 9), 0)
    equal(pixel(3, 10) > 0, true)
  end)
end)

test("a colour in a table is one value for all the lines", function()
  local layer = kawara.scene():batch_layer()
  layer:set_lines{ first = 100, background = { 1, 0, 0 } }
  layer:set_lines{ first = 0, background = { 0xff, 0xff00, "#fff" } }
  look(function(pixel)
    same({ pixel(0, 1), pixel(0, 3), pixel(0, 100), pixel(0, 239) },
      { 0xff00, 0, 0xff0000, 0xff0000 })
  end)
end)
