local function listed(object)
  local fields = {}
  for name, value in pairs(object) do
    assert(fields[name] == nil, name .. " came twice")
    fields[name] = value
  end
  return fields
end

test("pairs lists an object's fields with their values, and no methods", function()
  local scene = kawara.scene{ z = 3 }
  local fields = listed(scene:sprite{ x = 4, flip_x = true, tint_mode = "add" })
  same({ fields.x, fields.y, fields.flip_x, fields.flip_y, fields.tint_mode, fields.exists },
    { 4, 0, true, false, "add", true })
  same({ fields.play, fields.remove, fields.palette, fields.image }, {})
  equal(listed(scene).camera, scene.camera)
  equal(listed(scene:tile_layer{ columns = 2, rows = 3, cell_width = 8, cell_height = 8 }).rows, 3)
end)

test("every kind of object can be listed", function()
  local scene = kawara.scene()
  local art = kawara.tileset{ image = kawara.image{ width = 1, height = 1, pixels = { 0 } } }
  for _, object in ipairs{ scene, scene.camera, kawara.screen, art, art.image, scene:body{},
    scene:batch_layer(), scene:sprite_layer{ tileset = art }, scene.camera:filter(),
    scene:after(9, print), kawara.palette{ 0 } } do
    local count = 0
    for name in pairs(object) do
      assert(kawara.has(object, name))
      count = count + 1
    end
    assert(count >= 2, tostring(object))
  end
end)

test("a removed object lists only that it is gone", function()
  local sprite = kawara.scene():sprite()
  sprite:remove()
  same(listed(sprite), { exists = false })
end)

test("a listing goes on after a restore", function()
  local step, camera = pairs(kawara.scene().camera)
  local first = step(camera)
  local second = step(camera, first)
  after(1, function() equal(step(camera, first), second) end)
end)

test("a game can ask whether a field exists", function()
  local sprite = kawara.scene():sprite()
  same({ kawara.has(sprite, "x"), kawara.has(sprite, "palette"), kawara.has(sprite, "play") },
    { true, true, true })
  same({ kawara.has(sprite, "vx"), kawara.has(sprite, "image") }, { false, false })
  same({ kawara.has({ hp = false }, "hp"), kawara.has({}, "hp"), kawara.has(nil, "hp") },
    { true, false, false })
end)

test("a sprite's place is the same by every way of setting it", function()
  local scene = kawara.scene()
  local sprite = scene:sprite()
  for _, x in ipairs{ 0, 3, -3, 0.3, -0.3, 2 ^ -17, -2 ^ -17, 32767.99999, -32768, 1e9, 1 << 35 } do
    sprite.x = x
    equal(sprite.x, scene:sprite{ x = x }.x)
  end
  fails("x must be a number", function() sprite.x = "3" end)
  fails("x is not a number", function() sprite.x = 0 / 0 end)
  fails("x must be from", function() sprite.x = 1 << 50 end)
  fails("width is -1", function() sprite.width = -1 end)
  sprite:remove()
  fails("removed", function() sprite.x = 1 end)
end)

test("a field that is stored in place shows in the next picture", function()
  local sprite = kawara.scene():sprite{ width = 2, height = 2, tint = 0xff0000 }
  look(function(before)
    equal(before(0, 0), 0xff0000)
    sprite.x, sprite.tint = 4, 0x00ff00
    look(function(pixel) same({ pixel(0, 0), pixel(4, 0) }, { 0, 0x00ff00 }) end)
  end)
end)

test("draw refuses art that has gone since it was last drawn", function()
  local art = kawara.tileset{ image = kawara.image{ width = 1, height = 1, pixels = { 0 } } }
  local screen = kawara.screen
  for _ = 1, 2 do screen:draw(art, 0, 1, 1) end
  fails("has the id 1", screen.draw, screen, art, 1, 1, 1)
  fails("tile must be from", screen.draw, screen, art, 1 << 32, 1, 1)
  art:remove()
  fails("removed", screen.draw, screen, art, 0, 1, 1)
end)

test("plain draws keep apart from those with options or other art", function()
  local function art_of(color)
    return kawara.tileset{ image = kawara.image{ width = 1, height = 1, pixels = { color } } }
  end
  local white, red, layer = art_of(0xffffff), art_of(0xff0000), kawara.scene():batch_layer()
  layer:draw(white, 0, 9, 9)
  layer:clear()
  layer:draw(white, 0, 0, 0, { tint = 0x0000ff })
  for x = 1, 2 do layer:draw(white, 0, x, 0) end
  layer:draw(red, 0, 3, 0)
  layer:draw(red, 0, 4, 0, { tint = 0x800000 })
  layer:draw(red, 0, 4.6, 0)
  look(function(pixel)
    same({ pixel(0, 0), pixel(1, 0), pixel(2, 0), pixel(3, 0), pixel(4, 0), pixel(5, 0) },
      { 0x0000ff, 0xffffff, 0xffffff, 0xff0000, 0x800000, 0xff0000 })
  end)
end)
