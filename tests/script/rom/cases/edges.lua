test("a mesh takes the objects of a world's maps, where the world has them", function()
  local scene = kawara.scene()
  local world = scene:add_map("files/maps/all.world")
  local mesh = scene:mesh{ bounds = { 90, -30, 40, 40 }, obstacles = { world:object("gate") } }
  same({ mesh:is_open(102, -18), mesh:is_open(108, -12) }, { false, true })
end)

test("string.rep takes a separator that is longer than the string", function()
  equal(("a"):rep(3, ", "), "a, a, a")
  equal((""):rep(3, "-"), "--")
end)

test("a scene's constructors say so when they are called without the colon", function()
  local scene = kawara.scene()
  for _, name in ipairs{ "sprite", "batch_layer", "tile_layer", "add_camera" } do
    fails("must be Scene", scene[name], { layer = scene:batch_layer() })
  end
  fails("must be Scene", scene.sprite, {}, { layer = scene:batch_layer() })
end)
