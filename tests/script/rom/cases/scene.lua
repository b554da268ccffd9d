test("a scene has defaults, takes options and can be changed", function()
  local plain, scene = kawara.scene(), kawara.scene{ z = 3, visible = false }
  same({ plain.z, plain.visible, plain.paused }, { 0, true, false })
  same({ scene.z, scene.visible }, { 3, false })
  scene.z = -2
  after(1, function() equal(scene.z, -2) end)
end)

test("its clock stops while it is paused", function()
  local scene = kawara.scene()
  after(6, function()
    near(scene.time, 0.1)
    scene.paused = true
    after(6, function() near(scene.time, 0.1) end)
  end)
end)

test("a misspelt field or option is an error that names it", function()
  local scene = kawara.scene()
  fails("scene.lua:21: Scene has no field 'pasued'; did you mean 'paused'?", function()
    scene.pasued = true
  end)
  fails("no field 'hit_points'; keep your own in 'data'", function() return scene.hit_points end)
  fails("no option 'visibel'; did you mean 'visible'?", kawara.scene, { visibel = true })
  fails("kawara has no field 'udpate'; did you mean 'update'?", function() kawara.udpate = 1 end)
  fails("z must be a number, not string", kawara.scene, { z = "1" })
  fails("Scene.time cannot be changed", function() scene.time = 0 end)
  fails("call it with a colon", function() scene.remove() end)
end)

test("removing a scene removes all that it owns", function()
  local scene = kawara.scene()
  local camera, sprite = scene.camera, scene:sprite{ width = 1, height = 1 }
  sprite.data.score = 5
  scene:remove()
  scene:remove()
  same({ scene.exists, camera.exists, sprite.exists }, { false, false, false })
  equal(sprite.data.score, 5)
  fails("this sprite was removed", function() return sprite.x end)
end)

test("an object keeps its data and its identity", function()
  local scene = kawara.scene{ data = { name = "cave" } }
  local names = { [scene.camera] = "eye" }
  after(2, function() same({ scene.data.name, names[scene.camera] }, { "cave", "eye" }) end)
end)
