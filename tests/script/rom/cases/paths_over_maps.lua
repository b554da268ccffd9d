local YARD = "files/maps/yard.tmx" -- Three cells of 8 pixels by two, with ground in the lower row.
local ENDLESS = "files/maps/endless.tmx" -- Two cells by two of ground.
local ON_GROUND = { layer = "ground", cost_property = "slip", empty = "solid" }

local function costs_of_row(finder, row, first, last)
  local costs = {}
  for column = first, last do costs[#costs + 1] = finder:cost(column, row) or "x" end
  return table.concat(costs, " ")
end

test("a name stands for that layer of every map, as maps come and go", function()
  local scene = kawara.scene{ map = YARD }
  local finder, mesh = scene:pathfinder{ layers = "ground" }, scene:mesh{ layers = "ground" }
  local one_map = scene:pathfinder{ layers = scene:layer("ground") }
  local second = scene:place_map(YARD, { x = 24 })
  after(1, function()
    same({ costs_of_row(finder, 0, 0, 6), costs_of_row(finder, 1, 0, 6) },
      { "1 1 1 1 1 1 x", "x x x x x x x" })
    equal(costs_of_row(one_map, 0, 0, 6), "1 1 1 x x x x")
    same(finder:find(0, 0, 5, 0)[6], { column = 5, row = 0, x = 44, y = 4 })
    same({ mesh:find(2, 2, 46, 2).length, mesh:is_open(28, 12) }, { 44, false })
    second:remove()
    after(1, function()
      same({ costs_of_row(finder, 0, 0, 6), mesh:is_open(36, 4) }, { "1 1 1 x x x x", false })
    end)
  end)
end)

test("each map keeps its costs, and the gaps between maps are solid", function()
  local scene = kawara.scene{ map = YARD, dynamic = "ground" }
  scene:add_map(YARD, { x = -24 })
  scene:add_map(YARD, { x = 32 })
  local finder, mesh = scene:pathfinder{ layers = ON_GROUND }, scene:mesh{ layers = ON_GROUND }
  equal(costs_of_row(finder, 1, -4, 7), "x 1 3 1 1 3 1 x 1 3 1 x")
  same({ finder:find(-3, 1, 2, 1).cost, finder:find(0, 1, 4, 1) }, { 9, nil, "none" })
  same({ mesh:is_open(-20, 12), mesh:is_open(28, 12), mesh:is_open(36, 12) }, { true, false, true })
  scene:layer("ground"):put(1, 1, 0)
  equal(costs_of_row(finder, 1, -3, 2), "1 3 1 1 x 1")
end)

test("a map that is off the grid has its walls where they are", function()
  local scene = kawara.scene{ map = YARD }
  scene:add_map(YARD, { x = 24, y = -3 })
  local finder, mesh = scene:pathfinder{ layers = "ground" }, scene:mesh{ layers = "ground" }
  equal(costs_of_row(finder, 0, 0, 5), "1 1 1 x 1 x")
  same({ mesh:is_open(28, 4.5), mesh:is_open(28, 5.5) }, { true, false })
end)

test("paths go on when their first map is swapped for another", function()
  local scene = kawara.scene()
  local first = scene:place_map(YARD)
  local options = { layers = { "ground" }, obstacles = "actors" }
  local finder, mesh = scene:pathfinder{ layers = ON_GROUND }, scene:mesh(options)
  options.layers[1] = "sky"
  local door = mesh:add_obstacle{ 110, 0, 4, 8 }
  first:remove()
  fails("no map left", finder.cost, finder, 0, 0)
  scene:add_map(YARD, { x = 100 })
  after(1, function()
    same({ finder.layer, finder:find(0, 1, 2, 1)[1].x }, { scene:layer("ground"), 104 })
    same({ mesh:is_open(101, 1), mesh:is_open(108, 6), mesh:is_open(112, 4) },
      { false, true, false })
    mesh:remove_obstacle(door)
    same({ mesh:is_open(112, 4), mesh:is_open(12, 4) }, { true, false })
  end)
end)

test("a mesh with no layers covers every map, and the named objects of each", function()
  local scene = kawara.scene{ map = YARD }
  local mesh = scene:mesh{ obstacles = "actors" }
  scene:add_map(YARD, { x = 24 })
  same({ mesh:is_open(2, 2), mesh:is_open(26, 2), mesh:is_open(36, 12) }, { false, false, true })
  fails("sky", scene.mesh, scene, { obstacles = "sky" })
end)

test("paths follow an endless layer as it grows, unless they were given an area", function()
  local scene = kawara.scene()
  local ground = scene:tile_layer{ cell_width = 10, cell_height = 10 }
  ground:fill(1, { 0, 0, 4, 2 })
  local layers = { layer = ground, empty = "solid" }
  local finder, mesh = scene:pathfinder{ layers = layers }, scene:mesh{ layers = layers }
  local limited = scene:pathfinder{ layers = layers, area = { 0, 0, 4, 2 } }
  mesh:add_obstacle{ 10, 0, 10, 10 }
  equal(finder:find(0, 1, 3, 1).length, 3)
  ground:fill(1, { -40, 1, 100, 1 })
  after(1, function()
    same({ finder:find(-40, 1, 59, 1).length, limited:cost(4, 1) }, { 99 })
    same({ mesh:find(-395, 15, 595, 15).length, mesh:is_open(15, 5) }, { 990, false })
  end)
end)

test("a world that is cleared behind the player does not outgrow its paths", function()
  local scene = kawara.scene()
  local ground = scene:tile_layer{ cell_width = 10, cell_height = 10 }
  ground:fill(1, { 0, 0, 8, 8 })
  local finder = scene:pathfinder{ layers = { layer = ground, filled = 2 } }
  for at = 0, 6000, 1000 do
    ground:fill(1, { at + 1000, at + 1000, 8, 8 })
    ground:fill(0, { at, at, 8, 8 })
    equal(finder:find(at + 1000, at + 1000, at + 1007, at + 1000).cost, 14)
  end
end)

test("within an area, one endless map's empty cells do not hide another's tiles", function()
  local scene = kawara.scene{ map = ENDLESS }
  scene:add_map(ENDLESS, { x = 24 })
  local layers = { layer = "ground", empty = "solid" }
  equal(costs_of_row(scene:pathfinder{ layers = layers, area = { 0, 0, 4, 2 } }, 0, 0, 4),
    "1 1 x 1 x")
  equal(scene:mesh{ layers = layers, bounds = { 0, 0, 40, 16 } }:is_open(28, 4), true)
end)

test("ground that was dug away stays open when another map comes", function()
  local scene = kawara.scene{ map = ENDLESS, dynamic = "ground" }
  local finder = scene:pathfinder{ layers = { layer = "ground", filled = 2 } }
  scene:layer("ground"):erase{ 0, 0, 1, 2 }
  scene:add_map(ENDLESS, { x = 16 })
  equal(costs_of_row(finder, 0, -1, 4), "x 1 2 2 2 x")
end)

test("paths stay on a first layer that the game made", function()
  local scene = kawara.scene{ map = YARD }
  local room = scene:tile_layer{ columns = 2, rows = 2, cell_width = 8, cell_height = 8 }
  local finder = scene:pathfinder{ layers = { room, ON_GROUND } }
  after(1, function() equal(costs_of_row(finder, 1, 0, 2), "1 3 x") end)
end)

test("bounds that were taken from a body stay where they were", function()
  local scene = kawara.scene{ map = YARD }
  local body = scene:body{ x = 0, y = 0, width = 10, height = 8 }
  local mesh = scene:mesh{ layers = "ground", bounds = body }
  body:remove()
  scene:add_map(YARD, { x = 24 })
  same({ mesh:is_open(8, 4), mesh:is_open(12, 4) }, { true, false })
end)

test("an obstacle that was left too far behind can be removed", function()
  local scene = kawara.scene()
  local first = scene:place_map(YARD)
  local mesh = scene:mesh{ layers = "ground" }
  local door = mesh:add_obstacle{ 0, 0, 4, 4 }
  first:remove()
  scene:add_map(YARD, { x = 900000 })
  fails("too far", mesh.is_open, mesh, 900004, 4)
  mesh:remove_obstacle(door)
  equal(mesh:is_open(900004, 4), true)
end)

test("a query that fails does not make ground of tiles that have gone again", function()
  local scene = kawara.scene()
  local walls = scene:tile_layer{ cell_width = 10, cell_height = 10 }
  walls:fill(1, { 0, 0, 2, 1 })
  local finder, mesh = scene:pathfinder{ layers = walls }, scene:mesh{ layers = walls }
  walls:put(0, 1, 1)
  fails("is solid", finder.find, finder, 0, 0, 1, 1)
  fails("inside an obstacle", mesh.find, mesh, 5, 5, 15, 15)
  walls:put(0, 1, 0)
  same({ costs_of_row(finder, 1, 0, 1), mesh:is_open(15, 15) }, { "x x", false })
  walls:put(0, 1, 1)
  same({ costs_of_row(finder, 1, 0, 1), mesh:is_open(15, 15) }, { "x 1", true })
end)
