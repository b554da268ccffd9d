local function new_layer(size)
  local tiles = kawara.tileset{
    image = kawara.image{ width = 2, height = 1, pixels = { 0xff0000, 0x00ff00 } },
    tiles = {
      { name = "red", source = { 0, 0, 1, 1 } },
      { name = "green", source = { 1, 0, 1, 1 } },
    },
  }
  return kawara.scene{}:sprite_layer{ atlas = tiles, size = size }
end

test("members move by themselves", function()
  local layer = new_layer()
  local x = { base = 10, amplitude = 60, duration = 1 }
  equal(layer:add{ x = x, y = 4, scale = 4, frame = "green" }, 1)
  after(30, function()
    near(layer:evaluate(1).x, 40)
    equal(layer:evaluate(1).tile, 1)
    layer.paused = true
    look(function(pixel)
      equal(pixel(40, 4), 0x00ff00)
      equal(pixel(10, 4), 0)
    end)
  end)
end)

test("members are edited in bulk and field by field", function()
  local layer = new_layer(4)
  layer:add{ { x = 1 }, { x = 3, tint = { 0x010203, 0x040506 }, corner_alpha = 0 } }
  layer:insert(2, { x = { base = 2, amplitude = 5, duration = 2, ease = "gravity" } })
  layer:patch(2, { x = { duration = 3 }, origin_y = 1, tint_mode = "fill" })
  layer:patch(2, { x = 7 })
  same(layer:get(2).x, { base = 7, amplitude = 5, duration = 3, delay = 0, ease = "gravity",
    gravity_factor = 1, yoyo = true, loop = true })
  same({ layer:get(2).origin_x, layer:get(2).origin_y, layer:get(2).tint_mode }, { 0.5, 1, "fill" })
  same(layer:get(3).tint, { 0x010203, 0x040506, 0xffffff, 0xffffff })
  layer:set(1, layer:get(2))
  same(layer:get(1), layer:get(2))
  layer:remove_members(1, 2)
  same({ layer.count, layer:get(1).x }, { 1, 3 })
  layer:clear()
  equal(layer.count, 0)
end)

test("animations belong to the layer", function()
  local layer = new_layer()
  layer:add_animation{ name = "blink", frames = { "green", "red" }, duration = 0.5 }
  layer:add{ animation = "blink" }
  equal(layer:evaluate(1).tile, 1)
  layer.time = layer.time + 0.5
  equal(layer:evaluate(1).tile, 0)
  layer:patch(1, { animation = false })
  equal(layer:get(1).animation, nil)
end)

test("mistakes are named", function()
  local layer = new_layer(1)
  fails("gren", layer.add, layer, { frame = "gren" })
  fails("walk", layer.add, layer, { animation = "walk" })
  fails("sine_in", layer.add, layer, { x = { ease = "sine_inn" } })
  fails("amplitude", layer.add, layer, { x = { amplitud = 1 } })
  fails("no member 1", layer.get, layer, 1)
  fails("full", layer.add, layer, { {}, {} })
  equal(layer.count, 0)
end)

test("a pattern is stamped, moved and delayed", function()
  local layer = new_layer(5)
  local pattern = kawara.scene{ visible = false }:sprite_layer{ atlas = layer.atlas }
  pattern:add_animation{ name = "blink", frames = { "red", "green" } }
  pattern:add{ { x = { base = 1, amplitude = 5, duration = 1 }, y = 2 }, { animation = "blink" } }
  fails("animation named \"blink\"", function() layer:stamp(pattern, 0, 0) end)
  equal(layer.count, 0)
  layer:add_animation{ name = "other", frames = { "red" } }
  layer:add_animation{ name = "blink", frames = { "green", "red" } }
  equal(layer:stamp(pattern, 0, 0), 1)
  equal(layer:stamp(pattern, 10, 20, 0.5), 3)
  same(layer:get(1), pattern:get(1))
  local copy = layer:get(3)
  same({ copy.x.base, copy.x.amplitude, copy.y, copy.start }, { 11, 5, 22, 0.5 })
  equal(layer:get(4).animation, "blink")
  fails("full", function() layer:stamp(pattern, 0, 0) end)
  fails("another layer", function() layer:stamp(layer, 0, 0) end)
  fails("same tileset", function() layer:stamp(new_layer(), 0, 0) end)
  equal(layer.count, 4)
end)

test("members in view are counted", function()
  local scene = kawara.scene{ camera = { viewport = { 0, 0, 40, 20 } } }
  local layer, camera = scene:sprite_layer{ atlas = new_layer().atlas }, scene.camera
  equal(layer:count_in_view(camera), 0)
  camera.x, camera.y = 0, 0
  for x = -99.5, 100 do layer:add{ x = x } end
  layer:add{ { alpha = 0 }, { x = -5, y = { base = -40, amplitude = 80, duration = 1 } } }
  equal(layer:count_in_view(camera), 40)
  camera.zoom = 0.5
  equal(layer:count_in_view(camera), 80)
  camera.rotation = math.pi / 4
  equal(layer:count_in_view(camera), 56)
  camera.zoom, camera.rotation = 1, 0
  after(30, function()
    equal(layer:count_in_view(camera), 41)
    camera.x = 1000
    equal(layer:count_in_view(camera), 0)
    layer.scroll_factor = 0
    equal(layer:count_in_view(camera), 40)
  end)
end)
