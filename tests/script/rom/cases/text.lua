test("text is measured in the built-in font, a BMFont and grid fonts", function()
  equal(kawara.font().line_height, 11)
  same({ kawara.measure_text(120) }, { 18, 11 })
  same({ kawara.measure_text("AA A", { font = "files/lamp.fnt", width = 24, scale = 2 }) },
    { 20, 12 })
  local tiles = kawara.tileset{ image = "files/lamp.png", tile_width = 2, tile_height = 2 }
  local grid = kawara.font{ tileset = tiles, characters = "aéz",
    kernings = { { pair = "éz", amount = 3 } } }
  local listed = kawara.font{ tileset = "files/lamp.json", line_height = 9,
    glyphs = { { character = "♥", tile = "red", advance = 7 } } }
  after(2, function()
    same({ kawara.measure_text("aéz", { font = grid }) }, { 9, 2 })
    same({ kawara.measure_text("♥♥", { font = listed }) }, { 14, 9 })
  end)
end)

test("an atlas's tag plays once and reports its end", function()
  local lamp = kawara.scene{}:sprite{ atlas = "files/lamp.json" }
  local start, lasted = kawara.step_count(), nil
  lamp.on_animation_end = function() lasted = kawara.step_count() - start end
  lamp:play("glow", { once = true })
  equal(lamp.tile, 1)
  after(12, function() same({ lasted, lamp.tile, lamp.ended }, { 9, 2, true }) end)
end)

test("mistakes are named", function()
  local screen = kawara.screen
  fails("'color'", screen.text, screen, "a", 0, 0, { colour = 0 })
  fails("the text", screen.text, screen, nil, 0, 0)
  fails("one character", kawara.font, { tileset = "files/lamp.json", glyphs = { {} } })
  fails("no y", screen.polygon, screen, { 1, 2, 3 })
  fails("height", screen.rectangle, screen, 1, 2, 3)
end)

test("text and shapes reach the screen", function()
  local panel = kawara.nine_slice(kawara.image{ width = 3, height = 3,
    pixels = { 1, 2, 3, 4, 5, 6, 7, 8, 9 } }, 1)
  function kawara.draw(screen)
    screen:circle(160, 100200, 100000, 0x111111)
    screen:text("AA", 20, 0, { font = "files/lamp.fnt", align = "right" })
    screen:text("I", 30, 0, "#f80")
    screen:rectangle(0, 20, 5, 5, { color = 0x222222, thickness = 1 })
    screen:ellipse(10, 20, 9, 5, 0x333333)
    screen:line(20, 20, 24, 24)
    screen:line({ { 30, 20 }, { x = 30, y = 24 } }, 0x444444)
    screen:polygon({ 40, 20, 50, 20, 40, 30 }, 0x555555)
    screen:nine_slice(panel, 60, 20, 10, 10, { tiled = true })
  end
  look(function(pixel)
    same({ pixel(160, 199), pixel(160, 200) }, { 0, 0x111111 })
    same({ pixel(9, 1), pixel(10, 1), pixel(15, 2), pixel(31, 5) }, { 0, 0xff00, 0xff00, 0xff8800 })
    same({ pixel(4, 22), pixel(3, 22), pixel(14, 22), pixel(10, 20) }, { 0x222222, 0, 0x333333, 0 })
    same({ pixel(24, 24), pixel(30, 24), pixel(41, 21) }, { 0xffffff, 0x444444, 0x555555 })
    same({ pixel(60, 20), pixel(65, 25), pixel(69, 29) }, { 1, 5, 9 })
  end)
end)

test("the same nine-slice is cut only once", function()
  local image = kawara.canvas(9, 9)
  local panel = kawara.nine_slice(image, 2)
  after(1, function()
    equal(kawara.nine_slice(image, { 2, 2, 5, 5 }), panel)
    assert(kawara.nine_slice(image, 3) ~= panel)
    panel:remove()
    assert(kawara.nine_slice(image, 2).exists)
  end)
end)

test("a nine-slice box stays whole under a shear", function()
  local art, canvas = kawara.canvas(9, 9), kawara.canvas(200, 200)
  local clear = canvas:pixel(0, 0)
  art:clear("#fff")
  local panel = kawara.nine_slice(art, 3)
  canvas:translate(80, 20)
  canvas:scale(2, 1)
  canvas:rotate(0.5)
  canvas:nine_slice(panel, 0, 20, 60, 60)
  canvas:draw(art, 0, 0, 20, { width = 60, height = 60, origin = 0, blend = "erase" })
  local left = 0
  for at = 0, 200 * 200 - 1 do
    if canvas:pixel(at % 200, at // 200) ~= clear then left = left + 1 end
  end
  assert(left < 10, left)
end)
