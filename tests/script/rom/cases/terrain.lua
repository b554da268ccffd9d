local function new_layer(scene, columns, rows)
  local pixels = {}
  for i = 1, 128 do pixels[i] = 0xff000000 | i end
  local image = kawara.image{ width = 16, height = 8, pixels = pixels }
  local tileset = kawara.tileset{ image = image, tile_width = 1, tile_height = 1 }
  return scene:tile_layer{ tileset = tileset, columns = columns, rows = rows }
end

test("a filled field becomes one outline, before and after a restore", function()
  local layer = new_layer(kawara.scene{}, 3, 3)
  local fence = layer:terrain{ rules = "fence", first_tile = 99 }
  fence:paint(0, 0, 3, 2)
  after(1, function()
    fence:paint{ 0, 2, 3, 1 }
    same(layer:read(), { 106, 110, 112, 105, 116, 105, 103, 110, 109 })
    fence:erase(1, 0)
    same({ fence:has(1, 0), fence:has(1, 1), layer:get(0, 0) }, { false, true, 104 })
  end)
end)

test("rules come from a table or a file", function()
  local layer = new_layer(kawara.scene{}, 3, 3)
  local road = layer:terrain{ rules = "files/road.json" }
  local pipe = layer:terrain{ first_tile = 10, rules = {
    { pattern = "?#? ?#? ?.?", mirror_y = true, tiles = { { tile = 5, weight = 0 }, 6 } },
    { pattern = "?#? ?#? ?#?" },
  } }
  after(1, function()
    road:paint(0, 0, 1, 3)
    same({ layer:get(0, 0), layer:get(0, 1) }, { 1, 2 | kawara.FLIP_X | kawara.FLIP_DIAGONAL })
    pipe:paint(2, 0, 1, 3)
    same(layer:read{ 2, 0, 1, 3 }, { 17 | kawara.FLIP_Y, 12, 17 })
    same({ #pipe:uncovered(), pipe:uncovered()[2] }, { 64, "..# .#. ..." })
    pipe:erase(2, 0, 1, 2)
    same(pipe:misfits(), { { column = 2, row = 2 } })
  end)
end)

test("terrains join those that they are told to", function()
  local scene = kawara.scene{}
  local walls, fences = new_layer(scene, 2, 1), new_layer(scene, 2, 1)
  local wall = walls:terrain{ rules = "edge", variants = { { piece = 0, tile = 20 } } }
  local fence = fences:terrain{ rules = "fence", joins = { wall } }
  fence:paint(0, 0)
  wall:paint(1, 0)
  same({ fences:get(0, 0), walls:get(1, 0) }, { 3, 21 })
  fence:join(wall, false)
  fence:refresh()
  equal(fences:get(0, 0), 1)
end)

test("mistakes are named", function()
  local layer = new_layer(kawara.scene{}, 2, 2)
  local function refuses(words, options) fails(words, layer.terrain, layer, options) end
  refuses("blob", { rules = "blobs" })
  refuses("first_tile", { rules = "blob", firsttile = 1 })
  refuses("has the id 128", { rules = "blob", first_tile = 100 })
  refuses("rule 1: a pattern", { rules = { { pattern = "###" } } })
  refuses("needs a `piece`", { rules = "edge", variants = { { tile = 1 } } })
  refuses('no Wang set named "sand"', { wang_set = "sand" })
end)
