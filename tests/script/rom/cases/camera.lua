test("a scene's camera fills the screen, and x and y are its middle", function()
  local camera = kawara.scene().camera
  same(camera.viewport, { x = 0, y = 0, width = 320, height = 240 })
  camera.x, camera.zoom = 200, 2
  same({ camera.scroll_x, camera.y }, { 40, 120 })
  same({ camera:view() }, { 120, 60, 160, 120 })
  same({ camera:to_world(0, 0) }, { 120, 60 })
  same({ camera:to_screen(200, 120) }, { 160, 120 })
  camera:zoom_at(4, 0, 0)
  same({ camera:to_world(0, 0) }, { 120, 60 })
end)

test("a scene may have other cameras, or none", function()
  equal(kawara.scene{ camera = false }.camera, nil)
  local scene = kawara.scene{ camera = { viewport = { 0, 0, 160, 240 } } }
  local right = scene:add_camera{ viewport = { x = 160, width = 160, height = 240 }, x = 0 }
  same({ scene.camera.x, right.scroll_x }, { 80, -80 })
  local far = scene:batch_layer{ scroll_factor = 0.5 }
  same({ right:to_world(160, 0, far) }, { -40, 0 })
end)

test("it follows within bounds until it is told to stop", function()
  local scene = kawara.scene()
  local hero = scene:sprite{ x = 900, y = 10 }
  scene.camera:follow(hero, { bounds = { width = 2000, height = 500 }, offset = { 5, 0 } })
  after(1, function()
    same({ scene.camera.x, scene.camera.scroll_y }, { 905, 0 })
    scene.camera:follow()
    scene.camera:shake(3, 0.5)
    hero.x = 0
    after(1, function() equal(scene.camera.x, 905) end)
  end)
end)
