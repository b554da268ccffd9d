local YARD = "files/maps/yard.tmx"

test("a scene is made from a map", function()
  local scene = kawara.scene{ map = YARD, dynamic = { "land" } }
  equal(scene.map, kawara.map(YARD))
  same({ scene.map.width, scene.map.rows, scene.map.format }, { 24, 2, "tmx" })
  same(scene.map.properties, { music = "files/song.ogg", wind = 0.1, steps = { 2, true } })
  equal(scene.camera.background & 0xffffff, 0x102030)
  scene.camera.bounds = scene.map
  equal(scene.camera.bounds.height, 16)
  local ground = scene:layer("ground")
  same({ ground.name, ground.map_layer.group.name }, { "ground", "land" })
  same(ground.properties, { solid = true })
  ground:put(0, 1, 0)
  after(1, function()
    equal(scene:layer(scene.map:layers()[2]):get(0, 1), 0)
    equal(scene.map:layer("land/ground"):get(0, 1), 5)
  end)
end)

test("objects are found, and last through a restore", function()
  local scene = kawara.scene{ map = YARD }
  local coin = scene.map:objects{ class = "coin" }[1]
  after(1, function()
    same({ coin.x, coin.y, coin.position_y, coin.stored.y, coin.tile }, { 16, 0, 8, 8, 1 })
    equal(coin.properties.opens, scene.map:object("gate"))
    equal(scene.map:object{ point = { 1, 1 } }, scene.map:object(3))
    equal(scene.map:object{ name = "nobody" }, nil)
    equal(#scene.map:objects{ layer = "actors", area = { 0, 0, 10, 10 } }, 2)
    same(scene.map:object("gate"):outline()[2], { x = 8, y = 0 })
    equal(scene:sprite_of(coin).tileset, coin.tileset)
    equal(scene:sprite_of(scene.map:object("start")), nil)
  end)
end)

test("tiles have their data", function()
  local scene = kawara.scene{ map = YARD }
  local ground, two = scene:layer("ground"), scene.map:tileset("two")
  same(ground:tile_data(1, 1).properties, { slip = 3 })
  equal(ground:tile_data(0, 1).class, "")
  equal(ground:tile_data(0, 0), nil)
  same(ground:outlines(1, 1)[1][1], { x = 16, y = 12 })
  equal(two:tile_data(1).shapes[1].height, 4)
  equal(two.first_number, 5)
  same(two:wang_sets()[1].tiles[1], { 0, 1, 0, 1, 0, 1, 0, 1 })
  same(scene.map:tilesets(), { two })
end)

test("a world's objects are in its own pixels", function()
  local scene = kawara.scene()
  local world = scene:add_map("files/maps/all.world", { z = 5 })
  same({ world:object("start").x, world:object("start").y }, { 103, -16 })
  equal(world:object(2).properties.opens.x, 100)
  same(scene:maps()[2], world:members()[1])
  same({ scene:layer("ground").x, scene:layer("ground").z }, { 100, 5 })
  scene:remove_map(world)
  equal(scene.map, nil)
end)

test("a map that is added again gives its bodies and layers to the new copy", function()
  local scene, bodies = kawara.scene(), {}
  for room = 0, 2 do
    local map = scene:add_map(YARD, { x = room * 100 })
    equal(scene:layer(map:layer("ground")).x, room * 100)
    bodies[room] = scene:body{ object = map:object(2) }
  end
  same({ bodies[0].x, bodies[1].x, bodies[2].x, scene:layer("ground").x }, { 16, 116, 216, 0 })
  assert(bodies[0].sprite ~= bodies[1].sprite)

  local placed = scene:place_map(YARD, { x = 500 })
  scene:add_map(YARD)
  after(1, function()
    local ground, coin = placed:layer("ground"), placed:sprite_of(scene.map:object(2))
    equal(ground.x, 500)
    placed:remove()
    same({ ground.exists, coin.exists, #scene:maps() }, { false, false, 4 })
  end)
end)

test("a tileset loads by itself", function()
  local layer = kawara.scene():tile_layer{ tileset = "files/maps/two.tsx" }
  layer:put(-3, 9, 2)
  after(1, function() equal(layer:tile_data(-3, 9).class, "ice") end)
end)

test("mistakes are named", function()
  fails("none.tmx: no such file", kawara.scene, { map = "none.tmx" })
  fails('no layer named "sky"', kawara.scene, { map = YARD, dynamic = "sky" })
  local map = kawara.map(YARD)
  fails("yard.tmx has no object named 'exit'", map.object, map, "exit")
  fails("class", map.objects, map, { clas = "coin" })
  fails("cannot be changed", function() map:object("start").x = 1 end)
end)
