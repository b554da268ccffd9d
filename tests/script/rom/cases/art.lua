local RED, GREEN, BLUE = 0xff0000, 0x00ff00, 0x0000ff

local function stripes()
  return kawara.image{ width = 3, height = 1, pixels = { 0, 1, 2 }, colors = { RED, GREEN, BLUE } }
end

local function dots(options)
  options = options or {}
  options.image, options.tile_width, options.tile_height = stripes(), 1, 1
  return kawara.tileset(options)
end

test("images are made from pixels and read back", function()
  local image = kawara.image{ width = 2, height = 1, pixels = { "#f80", false } }
  same({ image.width, image:pixel(0, 0), (image:pixel(1, 0)) }, { 2, 0xff8800, false })
  same({ stripes():pixel(2, 0) }, { BLUE, 2 })
  same(stripes().colors, { RED, GREEN, BLUE })
  fails("there are 1 pixels", kawara.image, { width = 2, height = 2, pixels = { 0 } })
  fails("x must be from 0 to 1", image.pixel, image, 2, 0)
  fails("absent.png", kawara.image, "absent.png")
end)

test("a file is loaded once", function()
  local image = kawara.image("files/two.png")
  after(1, function()
    equal(kawara.image("files/../files/two.png"), image)
    equal(kawara.tileset("files/two.png"), kawara.tileset(image))
    same({ image:pixel(0, 0), (kawara.image("files/two.png", { key = RED }):pixel(0, 0)) },
      { RED, false })
  end)
end)

test("palettes are written, cycled and faded", function()
  local palette, black = kawara.palette(stripes()), kawara.palette{ 0, 0, 0 }
  palette:cycle(0, 3)
  same(palette:read(0, 4), { BLUE, RED, GREEN, false })
  palette:write(1, { 0x808080, 0x404040 })
  palette:write(0, 0xfefefe)
  palette:fade(palette, black, 0.5)
  same({ palette:read(0), palette:read(2) }, { 0x7f7f7f, 0x202020 })
  fails("257 colours", palette.read, palette, 0, 257)
end)

test("a tileset may be a list with names and animations", function()
  local tileset = kawara.tileset{
    image = stripes(),
    tiles = { { id = 4, name = "red", source = { 0, 0, 1, 1 } },
      { id = 9, source = { 2, 0, 1, 1 } } },
    animations = { { name = "blink", frames = { "red", { 9, 0.25 } } } },
  }
  same({ tileset.tile_count, tileset:ids(), tileset:find("red") }, { 2, { 4, 9 }, 4 })
  equal(tileset:find("pink"), nil)
  same(tileset:tile(9).source, { x = 2, y = 0, width = 1, height = 1 })
  same(tileset:animations(), { { name = "blink", frames = { { 4, 0.1 }, { 9, 0.25 } } } })
  equal(kawara.scene():sprite{ tileset = tileset }.tile, 4)
end)

test("a sprite plays animations and says when they end", function()
  local ends = 0
  local sprite = kawara.scene():sprite{
    tileset = dots{ animations = { { name = "glow", frames = { 1, 2 } } } },
    on_animation_end = function(sprite) ends = ends + sprite.data end, data = 1,
  }
  sprite:play("glow", { once = true })
  after(7, function()
    same({ sprite.tile, sprite.animation, sprite.ended }, { 2, "glow", false })
  end)
  after(30, function() same({ sprite.tile, sprite.ended, ends }, { 2, true, 1 }) end)
  fails('no animation named "run"', sprite.play, sprite, "run")
end)

test("a sprite's fields are in pixels, radians and shares", function()
  local sprite = kawara.scene():sprite{ scale = 2, scale_y = 3, origin = { 0.5, 1 }, x = 1.25 }
  same({ sprite.scale_x, sprite.scale_y, sprite.origin_y, sprite.x }, { 2, 3, 1, 1.25 })
  sprite.rotation, sprite.alpha, sprite.tint_mode = math.pi / 2, 0.2, "fill"
  same({ sprite.rotation, sprite.alpha, sprite.tint_mode }, { math.pi / 2, 0.2, "fill" })
  fails("x is not a number", function() sprite.x = 0 / 0 end)
  fails("alpha must be from 0 to 1, not 255", function() sprite.alpha = 255 end)
  fails("tint_mode must be 'multiply', 'fill'", function() sprite.tint_mode = "x" end)
end)

test("sprites, batches and layers reach the picture", function()
  local scene, tileset = kawara.scene{ background = 0x101010 }, dots()
  scene:image_layer{ image = stripes(), y = 1, palette = kawara.palette{ 0x123456 } }
  scene:sprite{ tileset = tileset, tile = 1, x = 5 }
  scene:sprite{ image = "files/two.png", x = 10 }
  local batch = scene:batch_layer{ x = 20 }
  batch:draw(tileset, 0, 3, 0)
  batch:clear()
  batch:draw(tileset, 2, 0, 0)
  batch:add{ x = 1, width = 1, height = 1, tint = 0xabcdef }
  function kawara.draw(screen) screen:draw(tileset, 0, screen.width - 2, 0, { scale = 2 }) end
  look(function(pixel)
    same({ pixel(0, 0), pixel(0, 1), pixel(5, 0), pixel(10, 0) },
      { 0x101010, 0x123456, GREEN, RED })
    same({ pixel(20, 0), pixel(21, 0), pixel(23, 0) }, { BLUE, 0xabcdef, 0x101010 })
    equal(pixel(319, 1), RED)
  end)
end)

test("a palette recolors a large image, or makes holes in it", function()
  local pixels = {}
  for i = 1, 40 * 40 do pixels[i] = i % 2 end
  local image = kawara.image{ width = 40, height = 40, colors = { 1, 2 }, pixels = pixels }
  local palette = kawara.palette{ 3, 4 }
  kawara.scene{ background = 9 }:image_layer{ image = image, palette = palette }
  look(function(pixel)
    same({ pixel(0, 0), pixel(1, 0) }, { 4, 3 })
    palette:write(0, false)
    look(function(later) same({ later(0, 0), later(1, 0) }, { 4, 9 }) end)
  end)
end)

test("setting the tile that an animation is showing stops it too", function()
  local art = kawara.tileset{ image = "files/two.png", tile_width = 1, tile_height = 1,
    animations = { { name = "blink", frames = { 0, 1 } } } }
  local sprite = kawara.scene():sprite{ atlas = art, animation = "blink" }
  sprite.tile = 0
  equal(sprite.animation, nil)
end)
