test("a color is also { r, g, b, a }, wherever one is wanted", function()
  local scene = kawara.scene{ background = { 1, 0.5, 0 } }
  equal(scene.camera.background, 0xff8000)
  scene.camera.background = { r = 0, g = 0, b = 1, a = 0.5 }
  equal(scene.camera.background, 0x800000ff)
  scene.camera.background = { 1, 1, 1, 0 }
  equal(scene.camera.background, false)
  fails("from 0 to 1, but its r is 255", kawara.scene, { background = { 255, 0, 0 } })
  fails("its b is nil", kawara.scene, { background = { 1, 0 } })

  local palette = kawara.palette{ { 0, 1, 0 }, 2, 3 }
  palette:write(1, { 1, 0, 0 })
  same(palette:read(0, 3), { 0x00ff00, 0xff0000, 3 })
  local members = scene:sprite_layer{ image = "files/lamp.png" }
  members:add{ tint = { 0, 0, 1 } }
  equal(members:get(1).tint[4], 0x0000ff)
  local map = scene.camera:filter{ type = "gradient_map",
    stops = { { 1, 0, 0 }, { 1, { 0, 0, 1 } } } }
  same(map.stops, { { 0, 0xff0000 }, { 1, 0x0000ff } })
  scene:remove()

  function kawara.draw(screen)
    screen:rectangle(0, 0, 2, 2, { 0, 1, 0 })
    screen:rectangle(2, 0, 2, 2, { color = { 1, 0, 0 }, alpha = 0.5 })
    screen:rectangle(4, 0, 2, 2, { 1, 1, 1, 0 })
    screen:text("I", 30, 0, { r = 0, g = 0, b = 1 })
  end
  look(function(pixel)
    same({ pixel(0, 0), pixel(2, 0), pixel(4, 0) }, { 0x00ff00, 0x800000, 0 })
  end)
end)

test("lights follow, shade and fade", function()
  local scene = kawara.scene{ background = "#fff", ambient = "#202020" }
  local wall = scene:tile_layer{ columns = 1, rows = 1, cell_width = 16, cell_height = 16, x = 60,
    y = 42, cells = { 1 } }
  scene.collision = wall
  local hero = scene:body{ x = 36, y = 46, width = 8, height = 8 }
  local lamp = scene:light{ follow = hero, radius = 70, falloff = 0, color = "#f00",
    shadows = true }
  equal(lamp.follow, hero)
  scene:tween(scene, { to = { ambient = { 0, 0, 0.25 } }, duration = 0.05 })
  after(5, function()
    look(function(pixel)
      same({ pixel(40, 90), pixel(70, 50), pixel(90, 50) }, { 0xff0040, 0xff0040, 0x000040 })
      scene.lighting.walls = { obstacles = { { x = 0, y = 70, width = 99, height = 4 } } }
      look(function(again) same({ again(40, 90), again(90, 50) }, { 0x000040, 0xff0040 }) end)
    end)
  end)
end)

test("a map that is added casts shadows by its layer's name", function()
  local scene = kawara.scene{ map = "files/maps/yard.tmx", background = "#fff", ambient = "#000" }
  scene.lighting.walls = "ground"
  scene:light{ x = 44, y = 60, radius = 70, falloff = 0, shadows = true }
  scene:add_map("files/maps/yard.tmx", { x = 40, y = 70 })
  look(function(pixel) same({ pixel(44, 50), pixel(44, 100) }, { 0xffffff, 0 }) end)
end)

test("a HUD stays bright, and a backdrop behind, when a lit scene has sprites", function()
  local scene = kawara.scene{ ambient = "#800000" }
  scene:batch_layer{ screen_space = true }:rectangle(0, 0, 40, 8, "#fff")
  scene:batch_layer{ screen_space = true, z = 10 }:rectangle(0, 0, 20, 8, "#0f0")
  scene:batch_layer{ screen_space = true, z = 11 }:rectangle(0, 0, 10, 8, "#00f")
  scene:sprite{ x = 15, y = 0, width = 15, height = 8, origin = 0, tint = "#808080" }
  look(function(pixel)
    same({ pixel(5, 4), pixel(17, 4), pixel(25, 4), pixel(35, 4) },
      { 0x0000ff, 0x00ff00, 0x400000, 0x800000 })
    scene.lighting.alpha = 0
    look(function(by_day) same({ by_day(17, 4), by_day(25, 4) }, { 0x00ff00, 0x808080 }) end)
  end)
end)

for _, filter in ipairs{ { type = "pixelate", block = 2 }, { brightness = 1 },
  { type = "pixelate", block = 2, internal = true }, { type = "pixelate", block = 1 } } do
  local name = ("%s %s %s"):format(filter.type, filter.block, filter.internal)
  test("lights and glows reach behind a camera's filter, once: " .. name, function()
    kawara.scene{ z = -1, background = "#ff0" }
    local scene = kawara.scene{ ambient = "#808080" }
    scene:batch_layer{ screen_space = true }:rectangle(20, 0, 40, 20, "#0ff")
    scene:sprite{ x = 40, y = 0, width = 20, height = 20, origin = 0 }
    scene:light_layer{ ambient = "#000010", blend = "add" }
    scene.camera:filter(filter)
    look(function(pixel)
      same({ pixel(10, 10), pixel(30, 10), pixel(50, 10) }, { 0x808010, 0x008090, 0x808090 })
    end)
  end)
end

test("a light stays on a sprite with parallax, or in screen space", function()
  local scene = kawara.scene{ background = "#fff", ambient = "#000" }
  local far = scene:batch_layer{ scroll_factor = 0.5 }
  local still = scene:batch_layer{ screen_space = true }
  for _, lamp in ipairs{ far:sprite{ x = 70, y = 20 }, still:sprite{ x = 20, y = 60 },
    scene:sprite{ x = 85, y = 20, scroll_factor = 0.25 } } do
    lamp.visible = false
    scene:light{ follow = lamp, radius = 4, falloff = 0 }
  end
  scene.camera.scroll_x = 100
  look(function(pixel)
    same({ pixel(20, 20), pixel(20, 60), pixel(60, 20), pixel(40, 40) },
      { 0xffffff, 0xffffff, 0xffffff, 0 })
  end)
end)

test("a canvas takes from a transient layer only what this frame put there", function()
  local scene, canvas = kawara.scene{ background = "#00f" }, kawara.canvas(4, 4)
  local sparks = scene:batch_layer{ transient = true }
  local function refill()
    sparks:clear()
    sparks:rectangle(0, 0, 4, 4, "#f00")
  end
  refill()
  after(1, function()
    canvas:capture(scene.camera)
    equal(canvas:pixel(1, 1), 0x0000ff)
    refill()
    canvas:capture(scene.camera)
    equal(canvas:pixel(1, 1), 0xff0000)
  end)
end)

test("clearing a canvas resets its transform", function()
  local canvas = kawara.canvas(4, 4)
  canvas:translate(2, 2)
  canvas:clear()
  same({ canvas:to_local(1, 1) }, { 1, 1 })
end)

test("a fade in from no color does not pass through gray", function()
  local scene = kawara.scene{}
  local label = scene:text{ text = "a", color = { 1, 1, 1, 0 } }
  scene:tween(label, { to = { color = "#fff" } })
  after(30, function() equal(label.color & 0xffffff, 0xffffff) end)
end)

test("the screen's transform lasts for one draw, and shapes of any size go through it", function()
  function kawara.draw(screen)
    screen:rectangle(0, 0, 1, 1, 1)
    screen:translate(-100000, 10)
    screen:push()
    screen:scale(2)
    screen:set_clip(50000, 0, 20, 5)
    screen:circle(50000, 20000, 20002, 2)
    same({ screen:to_local(10, 20) }, { 50005, 5 })
    screen:pop()
    screen:draw("files/lamp.png", 0, 100050, 0, { source = { 0, 0, 0, 2 } })
    screen:rectangle(100060, 0, 1, 1, 3)
  end
  fails("no push", kawara.screen.pop, kawara.screen)
  after(2, function()
    look(function(pixel)
      same({ pixel(0, 0), pixel(39, 19), pixel(40, 19), pixel(39, 20) }, { 1, 2, 0, 0 })
      same({ pixel(50, 10), pixel(60, 10) }, { 0, 3 })
    end)
  end)
end)

test("a canvas is drawn into, read, written, and drawn as an image", function()
  local canvas = kawara.canvas(8, 4)
  canvas:clear("#00f")
  canvas:translate(4, 0)
  canvas:circle(0, 100002, 100000, "#0f0")
  canvas:rectangle(0, 0, 2, 1, { color = "#f00", blend = "add" })
  canvas:rectangle(2, 0, 1, 1, { blend = "erase" })
  canvas:set_pixel(0, 0, 7)
  canvas:set_pixel(99, 0, 7)
  canvas:set_pixels(0, 1, 2, 1, { 8, false })
  same(canvas:pixels(4, 0, 3, 1), { 0xff00ff, 0xff00ff, false })
  same({ canvas:pixel(0, 0), canvas:pixel(0, 1), canvas:pixel(1, 1) }, { 7, 8, false })
  same({ canvas.width, canvas:pixel(3, 3), kawara.canvas().width }, { 8, 0x00ff00, 320 })
  fails("2 and 2", canvas.set_pixels, canvas, 0, 0, 2, 2, { 1 })
  fails("Canvas", canvas.clear, kawara.image("files/lamp.png"))

  local scene = kawara.scene{}
  scene:sprite{ image = canvas, x = 10, y = 10 }
  after(2, function()
    canvas:rectangle(-4, 0, 1, 1, 9)
    local copy = kawara.canvas(16, 16)
    copy:capture(scene.camera)
    equal(copy:pixel(10, 10), 9)
    local tileset = scene:sprite{ image = copy, visible = false }.tileset
    copy:remove()
    equal(tileset.exists, false)
    fails("removed", copy.circle, copy, 0, 0, 1)
    look(function(pixel) same({ pixel(10, 10), pixel(14, 10) }, { 9, 0xff00ff }) end)
  end)
end)

test("a text is an object that is moved and tweened", function()
  local scene = kawara.scene{}
  local label = scene:text{ text = 120, x = 50, y = 20, align = "right", color = "#f00" }
  same({ label.text, label:bounds() }, { "120", 32, 20, 18, 11 })
  label.align = "left"
  label.text = "AA"
  equal((label:bounds()), 50)
  scene:tween(label, { to = { y = 5, alpha = 0.5, color = "#00f" }, duration = 0.1,
    ease = "elastic_out" })
  fails("'color'", scene.text, scene, { colour = 0 })
  after(10, function() same({ label.y, label.color, label.text }, { 5, 0x0000ff, "AA" }) end)
end)

test("a scene's speed slows bodies, tweens, timers, waits and animations alike", function()
  for _, speed in ipairs{ 0.25, 2.5 } do
    local scene = kawara.scene{ speed = speed }
    local body = scene:body{ width = 4, height = 4, vx = 60 }
    local moved, start, due, woke, runs = { x = 0 }, kawara.step_count(), nil, nil, 0
    scene:tween(moved, { to = { x = 600 }, duration = 10 })
    scene:after(5 / 60, function() due = kawara.step_count() - start end)
    scene:script(function()
      kawara.wait(5 / 60)
      woke = kawara.step_count() - start
    end)
    scene:script(function() kawara.wait(function() runs = runs + 1 end) end)
    local lamp = scene:sprite{ atlas = "files/lamp.json", speed = 0.5 / speed }
    lamp:play("glow", { once = true })
    local lasted
    lamp.on_animation_end = function() lasted = kawara.step_count() - start end

    after(23, function()
      local steps = scene.time * 60
      assert(math.abs(steps - (kawara.step_count() - start) * speed) < 0.01, steps)
      assert(math.abs(body.x - steps) < 0.01, body.x)
      assert(math.abs(moved.x - steps) < 0.02, moved.x)
      same({ due, woke, runs }, { 5 // speed, 5 // speed + 1, kawara.step_count() - start - 1 })
      assert(lasted == 18 or lasted == 19, lasted)
    end)
  end
end)

test("a sprite layer's tileset changes, and members keep their animations by name", function()
  local function sheet(names)
    local tiles = kawara.tileset{ image = "files/lamp.png", tile_width = 2, tile_height = 2 }
    for index, name in ipairs(names) do
      tiles:add_animation{ name = name, frames = { index }, duration = 1 }
    end
    return tiles
  end
  local layer = kawara.scene{}:sprite_layer{ tileset = sheet{ "walk", "run" } }
  layer:add{ animation = "run" }
  layer:add{ x = { base = 0, amplitude = 100, duration = 1, ease = "elastic_in_out" } }
  layer.tileset = sheet{ "run", "walk" }
  same({ layer:get(1).animation, layer:get(2).x.ease }, { "run", "elastic_in_out" })
  local before = layer.tileset
  fails('plays "run"', function() layer.tileset = sheet{ "walk" } end)
  equal(layer.tileset, before)
end)

test("an ease that overshoots stops at the limit of a field", function()
  local scene = kawara.scene{}
  local label, lamp = scene:text{ text = "a" }, scene:light{ falloff = 0 }
  scene:tween(label, { to = { scale = 0.125 }, duration = 0.5, ease = "elastic_out" })
  scene:tween(lamp, { to = { falloff = 0.95 }, duration = 0.5, ease = "back_in_out" })
  local least, most = 1, 0
  scene:every(1 / 60, function()
    least, most = math.min(least, label.scale), math.max(most, lamp.falloff)
  end)
  after(35, function()
    near(least, 0, 0.001)
    near(most, 1, 0.001)
    near(label.scale, 0.125)
    near(lamp.falloff, 0.95)
  end)
end)

test("a tween of reveal types a text out from its start", function()
  local scene = kawara.scene{}
  local line = scene:text{ text = "Hello there" }
  scene:tween(line, { to = { reveal = 10 }, duration = 1 })
  after(30, function() equal(line.reveal, 5) end)
end)

test("a color with an alpha that would be lost, or in pieces, is refused", function()
  local scene, canvas = kawara.scene{}, kawara.canvas(4, 4)
  local sprite = scene:sprite{ tint = { 1, 0, 0, 1 } }
  fails("set 'alpha'", scene.sprite, scene, { tint = { 1, 0, 0, 0.5 } })
  fails("set 'alpha'", scene.tween, scene, sprite, { to = { tint = { 1, 0, 0, 0 } } })
  fails("takes no alpha", scene.light, scene, { color = { 1, 0, 0, 0.5 } })
  scene:tween({ tint = 0 }, { to = { tint = { 1, 0, 0, 0.5 } } })
  fails("one argument", canvas.clear, canvas, 1, 1, 1, 1)
  fails("one argument", canvas.set_pixel, canvas, 0, 0, 1, 0, 0)
  fails("one argument", canvas.rectangle, canvas, 0, 0, 2, 2, 1, 0, 0)
  fails("one argument", canvas.text, canvas, "a", 0, 0, 1, 0, 0)
end)
