local function red_and_blue()
  local image = kawara.image{ width = 2, height = 1, pixels = { 0xff0000, 0x0000ff } }
  return kawara.tileset{ image = image, tile_width = 1, tile_height = 1 }
end

local function kinds_of(lane)
  local kinds = {}
  for index, piece in ipairs(lane:pieces()) do kinds[index] = piece.kind end
  return kinds
end

test("a strip fills the view from its own layer, which goes with it", function()
  local scene = kawara.scene()
  local strip = scene:strip{ atlas = red_and_blue(), y = 7, z = 3, scroll_factor = 0.5,
    shuffle = false, pieces = { 0, { tile = 1, length = 99, kind = "blue" }, { length = 150 } } }
  local layer = strip.layer
  same({ layer.z, layer.scroll_factor, kinds_of(strip) }, { 3, 0.5, { 0, "blue", nil, 0, "blue" } })
  scene.camera.scroll_x = 1000
  look(function(pixel)
    same({ pixel(0, 7), pixel(1, 7), pixel(2, 7), pixel(250, 7) }, { 0xff0000, 0xff, 0, 0xff0000 })
    local first = strip:pieces()[1]
    same({ first.x, first.y, first.length }, { 500, 7, 1 })
    strip:remove()
    equal(layer.exists, false)
  end)
end)

test("one image wraps", function()
  local strip = kawara.scene():strip{ image = red_and_blue().image, speed = 30, heading = "left" }
  after(2, function() same({ strip.travel, #strip:pieces() }, { 1, 161 }) end)
end)

test("common pieces come back with the game's fields, and rare ones do not", function()
  local made = { tree = 0, tower = 0 }
  local strip = kawara.scene():strip{ speed = 6000, seed = 1, pieces = {
    { kind = "tree", length = 100, weight = 4 }, { kind = "tower", length = 100, rare = true } } }
  function strip.on_enter(_, piece)
    equal(piece.mark, piece.reused and piece.kind or nil)
    if not piece.mark then piece.mark, made[piece.kind] = piece.kind, made[piece.kind] + 1 end
  end
  after(96, function()
    near(made.tower, 20, 1)
    equal(made.tree, 4)
  end)
end)

test("a track hands out items and takes them back", function()
  local scene, heard = kawara.scene(), {}
  local track = scene:track{ y = 100,
    on_enter = function(_, piece) heard[#heard + 1] = { piece.kind, piece.x, piece.y } end,
    on_leave = function(_, piece) heard[#heard + 1] = piece.kind end }
  track:add{ kind = "gift", distance = 500, across = -30, period = 1000 }
  track:add{ kind = "rock", distance = 300, length = 16 }
  after(1, function() scene.camera.scroll_x = 400 end)
  after(2, function()
    local gift = track:pieces()[1]
    track:take_back(gift)
    track:take_back(gift)
    scene.camera.scroll_x = 1400
  end)
  after(3, function()
    track:clear()
    same(heard, { { "rock", 300, 100 }, "rock", { "gift", 500, 70 }, "gift", { "gift", 1500, 70 },
      "gift" })
  end)
end)

test("mistakes are named", function()
  local scene = kawara.scene()
  fails("the bag is empty", scene.strip, scene, {})
  fails("piece 2 of 2: length", scene.strip, scene, { pieces = { { length = 5 }, { length = 0 } } })
  fails("has no atlas", scene.strip, scene, { pieces = { "pine" } })
  fails("did you mean 'weight'", scene.strip, scene, { pieces = { { wieght = 2 } } })
  fails("set 'z' on the layer", scene.strip, scene,
    { layer = scene:batch_layer(), z = 1, pieces = { { length = 5 } } })
  local track = scene:track()
  fails("one of its pieces", track.take_back, track, 1)
end)

test("a strip follows a camera that another scene moves while its own is paused", function()
  local level, cutscene = kawara.scene{ background = "#0f0" }, kawara.scene()
  local strip = level:strip{ image = red_and_blue().image, speed = 60 }
  level.paused = true
  cutscene:tween(level.camera, { to = { scroll_x = 6000 } })
  after(5, function()
    look(function(pixel) same({ pixel(319, 0) & 0xff00, strip.travel }, { 0, 0 }) end)
  end)
end)
