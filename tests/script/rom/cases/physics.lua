-- With no tileset, cells are Impact ids: a wall on the right, a ramp, a platform and a floor.
local function level()
  local scene = kawara.scene{ gravity = 800 }
  scene.collision = scene:tile_layer{ columns = 5, rows = 3, cell_width = 16, cell_height = 16,
    cells = { 0, 12, 0, 0, 1, 46, 0, 0, 2, 1, 1, 1, 1, 1, 1 } }
  return scene
end

test("a body falls, stands and is stopped", function()
  local scene = level()
  local body = scene:body{ x = 2, y = 0, width = 8, height = 8, grip = true, max_vy = 300 }
  equal(scene.gravity, 800)
  equal(body.center_x, 6)
  after(30, function()
    same({ body.y, body.standing, body.blocked_right }, { 24, true, false })
    body.ax = 600
  end)
  after(120, function()
    same({ body.x, body.y, body.blocked_right, body.blocked_left }, { 56, 8, true, false })
  end)
end)

test("on_touch needs no types, and check_against narrows it", function()
  local scene, touched = kawara.scene(), {}
  local function note(body, other) touched[#touched + 1] = body.data .. ":" .. other.type end
  scene:body{ type = "hero" }
  scene:body{ type = false }
  local coin = scene:body{ data = "coin", on_touch = note }
  local trap = scene:body{ data = "trap", type = "trap", check_against = { "hero" } }
  trap.on_touch = note
  same({ coin.check_against, trap.check_against }, { true, { "hero" } })
  equal(trap.on_touch, note)
  after(1, function() same(touched, { "coin:hero", "trap:hero", "coin:trap" }) end)
end)

test("on_collide and on_tile say where", function()
  local scene, heard = level(), {}
  local crate = scene:body{ x = 20, y = 24, width = 8, height = 8, collides = "fixed" }
  local hero = scene:body{ x = 12, y = 24, width = 8, height = 8, vx = 60, collides = "active" }
  function hero.on_collide(_, other, axis) heard[#heard + 1] = other == crate and axis end
  function hero.on_tile(_, column, row, side) heard[#heard + 1] = { column, row, side } end
  after(1, function()
    same(heard, { { 0, 2, "bottom" }, { 1, 2, "bottom" }, { 0, 1 }, "x" })
  end)
end)

test("a callback may change the level", function()
  local scene, calls = level(), 0
  local function leave()
    calls = calls + 1
    scene:remove()
    scene = level()
  end
  for _ = 1, 3 do scene:body{ on_touch = leave } end
  after(2, function() same({ calls, #scene:bodies() }, { 1, 0 }) end)
end)

test("a sprite stands on its body's feet, and goes with it", function()
  local scene = kawara.scene()
  local body = scene:body{ x = 500, y = 300, width = 10, vx = 60, sprite = { tint = 0xff0000 } }
  local sprite = body.sprite
  scene.camera:follow(body)
  after(10, function()
    same({ sprite.x, sprite.y, sprite.width, scene.camera.x }, { 515, 316, 10, 515 })
    body.sprite = { width = 4, height = 4, origin = 0 }
    same({ sprite.exists, body.sprite.x }, { false, 510 })
    sprite = body.sprite
    body:remove()
    equal(sprite.exists, false)
  end)
end)

test("a platform that a tween moves carries its rider", function()
  local scene = kawara.scene{ gravity = 800 }
  local lift = scene:body{ y = 16, collides = "fixed", gravity_factor = 0, carries = true }
  local hero = scene:body{ collides = "passive" }
  scene:tween(lift, { to = { x = 40, y = 96 }, delay = 0.1, duration = 0.4, yoyo = true })
  for frame = 2, 60 do
    after(frame, function()
      same({ hero.x, hero.y + 16, hero.carrier }, { lift.x, lift.y, lift })
    end)
  end
  after(30, function() near(hero.x, 40, 2) end)
end)

test("queries find cells and bodies", function()
  local scene = level()
  local hero = scene:body{ x = 0, y = 16, type = "hero" }
  local bat = scene:body{ x = 30, y = 16, type = "bat" }
  same({ #scene:bodies(), #scene:bodies("bat") }, { 2, 1 })
  equal(#scene:find_bodies(0, 0, 99, 99, "hero"), 1)
  equal(scene:find_bodies(31, 17)[1], bat)
  same(scene:find_cells(40, 20, 20, 10), { { column = 3, row = 1 } })
  same({ scene:is_solid(1, 33), scene:is_solid(1, 20) }, { true, false })
  same(scene:cast_ray(4, 0, 4, 100),
    { x = 4, y = 32, distance = 32, normal_x = 0, normal_y = -1, column = 0, row = 2 })
  local hit = scene:cast_ray(8, 20, 200, 20, { type = true, ignore = hero })
  same({ hit.body == bat, hit.x, hit.column }, { true, 30 })
  equal(scene:cast_ray(4, 0, 4, 100, { tiles = false }), nil)
end)

test("colliders give tiles shapes", function()
  local scene = level()
  local layer = scene.collision
  scene.collision = { layer = layer, unmarked = "empty", colliders = {
    { first = 1, type = "one_way" }, { first = 46, impact_id = 24 },
    { first = 2, type = "box", from = { 0, 0.5 }, to = 1 } } }
  same({ scene:cast_ray(4, 0, 4, 99).y, scene:cast_ray(20, -9, 20, 99).y }, { 20, 32 })
  same({ scene:cast_ray(50, 0, 50, 99).y, scene.gravity }, { 24, 800 })
  scene.collision = nil
  same({ scene.collision, scene:is_solid(0, 0, 99, 99) }, { nil, false })
end)

test("the debug view comes and goes", function()
  local scene = level()
  scene.debug_physics = true
  equal(scene.debug_physics, true)
  scene:body{ x = 100, y = 100, gravity_factor = 0 }
  look(function(pixel)
    same({ pixel(20, 0), pixel(100, 108), pixel(108, 108) }, { 0xffd040, 0xff4060, 0 })
    scene.debug_physics = false
    look(function() same({ pixel(20, 0), scene.debug_physics }, { 0, false }) end)
  end)
end)

test("mistakes are named, and leave no body", function()
  local scene = level()
  fails("did you mean 'bounciness'", scene.body, scene, { bouncyness = 1 })
  fails("width is 0", scene.body, scene, { width = 0 })
  fails("collides must be 'never'", scene.body, scene, { collides = "yes" })
  fails("on_touch must be a function", scene.body, scene, { on_touch = 1 })
  fails("sprite must be", scene.body, scene, { sprite = 1 })
  fails("collision must be a tile layer or a layer of objects", kawara.scene, { collision = scene })
  fails("collision needs a 'layer'", kawara.scene, { collision = {} })
  equal(#scene:bodies(), 0)
  local body = scene:body()
  fails("Body.standing cannot be changed", function() body.standing = true end)
end)

test("a map gives the collision layer, boxes and pictures", function()
  local scene = kawara.scene{ map = "files/maps/yard.tmx", collision = "ground", gravity = 800 }
  equal(scene.collision, scene:layer("ground"))
  local start, object = scene.map:object("start"), scene.map:objects{ class = "coin" }[1]
  local hero = scene:body{ object = start, width = 4, height = 4 }
  same({ hero.x, hero.y, hero.object == start, hero.sprite }, { 3, 4, true })
  local coin = scene:body{ object = object, gravity_factor = 0 }
  same({ coin.x, coin.y, coin.width, coin.height }, { 16, 0, 8, 8 })
  local small = scene:body{ object = object, width = 4, height = 2, vx = 60 }
  local sprite = small.sprite
  same({ small.x, small.y, sprite.x, sprite.y }, { 18, 6, 16, 8 })
  after(1, function()
    same({ hero.standing, sprite.x }, { true, 17 })
    local other = kawara.scene{ map = scene.map }
    local replaced = other:sprite_of(object)
    other:body{ object = object, sprite = { layer = "actors" } }
    equal(replaced.exists, false)
  end)
end)

test("collision takes a list, and so do paths", function()
  local scene = kawara.scene{}
  local coarse = scene:tile_layer{ columns = 4, rows = 3, cell_width = 16, cell_height = 16,
    cells = { 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0 } }
  local fine = scene:tile_layer{ columns = 16, rows = 12, cell_width = 4, cell_height = 4 }
  local walls = { coarse, fine, { obstacles = { { { 48, 20 }, { 48, 60 }, open = true } } } }
  scene.collision = walls
  same(scene.collision, { coarse, fine })
  local finder, mesh = scene:pathfinder{ layers = walls }, scene:mesh{ layers = walls, radius = 2 }
  fine:put(9, 1, 1)
  same({ scene:is_solid(37, 5), mesh:is_open(35, 5), finder:cost(2, 0) }, { true, false })
  same(scene:find_cells(37, 5)[1], { column = 9, row = 1, layer = fine })
  same({ scene:find_walls(47, 30, 2, 2)[1].obstacle, scene:cast_ray(60, 40, 0, 40).x }, { 1, 48 })

  local hit = scene:cast_ray(0, 5, 60, 5)
  equal(hit.layer, fine)
  equal(scene:cast_ray(0, 5, 60, 5, { ignore_layer = fine }), nil)

  local door = mesh:add_obstacle{ 0, 40, 8, 8 }
  equal(mesh:is_open(4, 44), false)
  mesh:remove_obstacle(door)
  equal(mesh:is_open(4, 44), true)

  local ball = scene:body{ x = 20, y = 0, width = 8, height = 8, round = true, vy = 400 }
  same({ ball.max_vy, ball.round }, { 100, true })
  after(2, function() same({ ball.y, ball.blocked_bottom, ball.standing }, { 8, true, false }) end)
end)

test("a wrong name in a list of walls is named", function()
  local map = "files/maps/yard.tmx"
  fails("gruond", kawara.scene, { map = map, collision = { "ground", "gruond" } })
  fails("gruond", kawara.scene, { map = map, collision = { { layer = "gruond" } } })
  fails("'property' belongs", kawara.scene, { map = map, collision = { "ground", property = "a" } })
end)

test("a platform carries round riders as far as boxes", function()
  local scene = kawara.scene{ gravity = 800 }
  local lift = scene:body{ y = 20, width = 64, collides = "fixed", gravity_factor = 0, vx = 60 }
  local box = scene:body{ x = 10, y = 4, collides = "passive" }
  local ball = scene:body{ x = 40, y = 4, collides = "passive", round = true }
  after(60, function()
    near(box.x - lift.x, 10, 1)
    near(ball.x - lift.x, 40, 1)
    equal(ball.carrier, lift)
  end)
end)

test("one step of drop_through leaves a lift that a tween is lowering", function()
  local scene = kawara.scene{ gravity = 800 }
  local hero = scene:body{ y = 4, max_vy = 320, collides = "passive", stick = true }
  local lift = scene:body{ y = 20, height = 8, collides = "fixed", gravity_factor = 0,
    one_way = true, carries = true }
  after(5, function() scene:tween(lift, { to = { y = 140 }, duration = 2 }) end)
  after(30, function()
    equal(hero.carrier, lift)
    hero.drop_through = true
    after(1, function() hero.drop_through = false end)
    after(30, function() assert(hero.y > lift.y + 8) end)
  end)
end)

test("each body from a tile object has a sprite of its own", function()
  local scene = kawara.scene()
  local coin = scene:add_map("files/maps/yard.tmx", { x = 100 }):object(2)
  local placed = scene:sprite_of(coin)
  local x, y, tile = placed.x, placed.y, placed.tile
  local first, second = scene:body{ object = coin }, scene:body{ object = coin }
  equal(first.sprite, placed)
  scene:body{ object = coin, sprite = false }
  assert(placed.exists)
  after(1, function()
    assert(scene:body{ object = coin }.sprite ~= placed)
    first:remove()
    for _, body in ipairs{ second, scene:body{ object = coin } } do
      same({ body.sprite.x, body.sprite.y, body.sprite.tile }, { x, y, tile })
    end
  end)
end)

test("a layer's name stands for that layer of every map", function()
  local scene = kawara.scene{ map = "files/maps/yard.tmx" }
  scene:add_map("files/maps/all.world")
  for _, walls in ipairs{ "actors", { layer = "actors" }, { { obstacles = "actors" } } } do
    scene.collision = walls
    same({ scene:is_solid(2, 2), scene:is_solid(102, -18) }, { true, true })
  end
  scene.collision = scene:layer("actors")
  equal(scene:is_solid(102, -18), false)

  for copy = 1, 63 do scene:add_map("files/maps/yard.tmx", { y = copy * 16 }) end
  fails("layers of walls", function() scene.collision = "actors" end)
end)

test("walls by name follow the maps that come and go, with their options", function()
  local yard = "files/maps/yard.tmx"
  local scene = kawara.scene{ map = yard }
  local own = scene:tile_layer{ columns = 1, rows = 1, cell_width = 8, cell_height = 8, y = 900,
    cells = { 1 } }
  local walls = { { obstacles = { { 0, 800, 8, 8 } } }, own, "actors",
    { layer = "ground", colliders = { { first = 5, type = "none" } } } }
  scene.collision = walls
  walls[3] = nil
  local function solid_at(x)
    return { scene:is_solid(x + 2, 2), scene:is_solid(x + 15, 14), scene:is_solid(x + 2, 14) }
  end

  -- More levels than a list has room for pass through, and for a moment there is none.
  for turn = 1, 70 do
    scene:remove_map(yard)
    scene:add_map(yard, { x = turn * 100 })
  end
  local copy = scene:place_map(yard, { x = -100 })
  same({ solid_at(7000), solid_at(-100) }, { { true, true, false }, { true, true, false } })
  same({ solid_at(6900), scene:is_solid(2, 802), scene:is_solid(2, 902) },
    { { false, false, false }, true, true })
  equal(#scene.collision, 5)
  copy:remove()
  equal(#scene.collision, 3)

  scene.collision = scene:layer("actors")
  scene:add_map(yard)
  equal(scene:is_solid(2, 2), false)
end)

test("names follow the maps behind an empty list of obstacles", function()
  local scene = kawara.scene{ map = "files/maps/yard.tmx" }
  scene.collision = { { obstacles = {} }, "actors", "ground" }
  scene:add_map("files/maps/yard.tmx", { x = 100 })
  same({ scene:is_solid(2, 14), scene:is_solid(102, 14), #scene.collision }, { true, true, 4 })
end)

test("a map whose walls are refused is not added", function()
  local scene = kawara.scene{ map = "files/maps/yard.tmx", collision = "ground" }
  for copy = 1, 63 do scene:add_map("files/maps/yard.tmx", { y = copy * 16 }) end
  fails("layers of walls", scene.add_map, scene, "files/maps/yard.tmx")
  same({ #scene:maps(), #scene.collision }, { 64, 64 })
end)

test("the types of bodies that are gone make room for others", function()
  local scene = kawara.scene()
  local hero = scene:body{ type = "hero", check_against = { "coin", "key" } }
  for turn = 1, 100 do
    local room = kawara.scene()
    local wanted = { "a" .. turn, "b" .. turn }
    local guest = room:body{ type = "guest" .. turn, check_against = wanted }
    equal(#guest.check_against, 2)
    same({ guest.type, #room:bodies(wanted) }, { "guest" .. turn, 0 })
    room:remove()
  end
  same({ hero.type, hero.check_against }, { "hero", { "coin", "key" } })
  for count = 1, 28 do scene:body{ type = "kind" .. count } end
  fails("at most 32 types", scene.body, scene, { type = "more" })
end)
