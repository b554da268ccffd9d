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
