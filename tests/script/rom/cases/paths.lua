local function new_field()
  local scene = kawara.scene{}
  local walls = scene:tile_layer{ columns = 5, rows = 3, cell_width = 10, cell_height = 10 }
  walls:fill(1, { 2, 0, 1, 2 })
  return scene, walls
end

test("a path on a grid has cells and their middles, and follows edits", function()
  local scene, walls = new_field()
  local finder = scene:pathfinder{ layers = walls, ways = 4 }
  after(1, function()
    local path, outcome = finder:find(1, 0, 3, 0)
    same({ outcome, #path, path.length }, { "found", 7, 6 })
    same(path[4], { column = 2, row = 2, x = 25, y = 25 })
    same({ finder:sees(1, 0, 3, 0), finder:sees(1, 2, 3, 2) }, { false, true })
    walls:put(2, 2, 1)
    same({ finder:find(1, 0, 3, 0) }, { nil, "none" })
    path, outcome = finder:find(0, 0, 3, 0, { nearest = true })
    same({ outcome, path[#path].column }, { "nearest", 1 })
    fails("2, 0, is solid", finder.find, finder, 2, 0, 0, 0)
  end)
end)

test("a search is spread over frames", function()
  local scene, walls = new_field()
  local costs = { [1] = 1.5, [2] = "solid" }
  local finder = scene:pathfinder{ layers = { { layer = walls, costs = costs } } }
  local frames = 0
  local function search()
    local path, outcome = finder:find(0, 0, 4, 0, { budget = 1 })
    frames = frames + 1
    if outcome == "searching" then return after(1, search) end
    same({ path.cost, path.length, frames > 2 }, { 4.5, 4, true })
  end
  search()
end)

test("layers are named, and costs come from properties", function()
  local scene = kawara.scene{ map = "files/maps/yard.tmx" }
  local ground = { layer = "ground", cost_property = "slip", empty = "solid" }
  local finder = scene:pathfinder{ layers = ground }
  same({ finder:cost(1, 1), finder:cost(0, 1), finder:cost(-1, 0) }, { 3, 1 })
  equal(finder.layer, scene:layer("ground"))
  fails("needs `layers`", scene.pathfinder, scene, {})
  fails("solid", scene.pathfinder, scene, { layers = { layer = "ground", empty = "hard" } })
end)

test("a mesh goes round cells, boxes, polygons and thin walls", function()
  local scene, walls = new_field()
  local bounds = { 0, 0, 50, 30 }
  local polygon = { { 20, 0 }, { 30, 0 }, { x = 30, y = 20 }, { 20, 20 } }
  local line = { { 20, 0 }, { 20, 20 }, { 30, 20 }, open = true }
  local meshes = {
    scene:mesh{ layers = walls },
    scene:mesh{ bounds = bounds, obstacles = { { 20, 0, 10, 20 } } },
    scene:mesh{ bounds = bounds, obstacles = { polygon } },
    scene:mesh{ bounds = bounds, obstacles = { line } },
  }
  after(1, function()
    for _, mesh in ipairs(meshes) do
      local path = mesh:find(5, 0, 45, 0)
      near(path.length, 60, 0.05)
      near(path[2].y, 20, 0.01)
    end
    same({ meshes[2]:is_open(25, 5), meshes[4]:is_open(25, 5) }, { false, true })
    equal(#meshes[1]:triangles(), 6)
    equal(select(2, meshes[1]:find(5, 5, 25, 5, { nearest = true })), "nearest")
  end)
  local knot = { { 0, 0 }, { 9, 9 }, { 9, 0 }, { 0, 9 } }
  fails("crosses itself", scene.mesh, scene, { bounds = bounds, obstacles = { knot } })
  fails("needs `bounds`", scene.mesh, scene, {})
end)

test("a mesh takes a map's objects and bounds", function()
  local scene = kawara.scene{ map = "files/maps/yard.tmx" }
  for _, obstacles in ipairs{ "actors", { scene.map:object("gate") } } do
    local mesh = scene:mesh{ obstacles = obstacles, radius = 1 }
    same({ mesh:is_open(4, 2), mesh:is_open(14, 14) }, { false, true })
    equal(mesh:is_open(14, 15.5), false)
  end
end)

test("a map's objects and bounds are where the scene has the map", function()
  local scene = kawara.scene()
  local gate = scene:add_map("files/maps/yard.tmx", { x = 1000 }):object("gate")
  local added = scene:mesh{}
  added:add_obstacle(gate)
  for _, mesh in ipairs{ added, scene:mesh{ obstacles = "actors" } } do
    same({ mesh:is_open(1002, 2), mesh:is_open(1012, 12), mesh:is_open(12, 12) },
      { false, true, false })
  end
  scene.collision = { obstacles = { gate } }
  same({ scene:is_solid(1002, 2), scene:is_solid(2, 2) }, { true, false })
end)
