local function frames_until(start, expected)
  local began, ended = kawara.step_count(), nil
  start(function() ended = ended or kawara.step_count() end)
  after(expected + 2, function() equal(ended and ended - began, expected) end)
end

test("a timer is due after a whole number of frames", function()
  local scene = kawara.scene()
  for seconds, frames in pairs{ [0] = 1, [1 / 60] = 1, [2 / 60] = 2, [0.02] = 2, [0.5] = 30 } do
    frames_until(function(done) scene:after(seconds, done) end, frames)
  end
end)

test("a repeating timer does not drift, and removes itself after its count", function()
  local scene, calls = kawara.scene(), { 0, 0, 0 }
  scene:every(1 / 60, function() calls[1] = calls[1] + 1 end)
  scene:every(0.025, function() calls[2] = calls[2] + 1 end)
  local thrice = scene:every(0.1, function() calls[3] = calls[3] + 1 end, 3)
  after(120, function() same({ calls, thrice.exists }, { { 120, 80, 3 }, false }) end)
end)

test("a timer that sets another cannot hold up the frame", function()
  local scene, calls = kawara.scene(), 0
  local function again()
    calls = calls + 1
    scene:after(0, again)
  end
  scene:after(0, again)
  after(5, function() equal(calls, 5) end)
end)

test("timers stop with their scene, or by themselves", function()
  local paused, removed, running = kawara.scene{ paused = true }, kawara.scene(), kawara.scene()
  paused:after(0, error)
  removed:after(0, function() removed:remove() end)
  removed:after(0, error)
  running:after(0, error).paused = true
  running:after(0, error):remove()
  local timer = running:after(1, error)
  after(30, function()
    near(timer.elapsed, 0.5)
    timer.elapsed = 0
    after(45, function() near(timer.elapsed, 0.75) end)
  end)
end)

test("a tween moves fields of objects and tables, and ends on its values", function()
  local scene, thing = kawara.scene(), { size = 10, color = 0x000000 }
  scene:tween(thing, { to = { size = 20, color = "#ff8000" }, duration = 1 })
  local tween = scene:tween(scene.camera, { to = { x = 260 }, ease = "quad_in" })
  after(30, function()
    near(thing.size, 15, 0.001)
    equal(thing.color, 0x804000)
    near(scene.camera.x, 185, 0.01)
  end)
  after(60, function() same({ thing.size, scene.camera.x, tween.exists }, { 20, 260, false }) end)
end)

test("a tween can wait, repeat and come back", function()
  local scene, thing = kawara.scene(), { x = 5 }
  frames_until(function(done)
    scene:tween(thing, { from = { x = 0 }, to = { x = 6 }, duration = 0.1, delay = 0.1, yoyo = true,
      count = 2, on_end = done })
  end, 30)
  for frame, x in pairs{ [5] = 5, [9] = 3, [12] = 6, [16] = 2, [21] = 3, [30] = 0 } do
    after(frame, function() near(thing.x, x, 0.001) end)
  end
end)

test("a tween ends with what it changes", function()
  local scene = kawara.scene()
  local sprite = scene:sprite()
  local tween = scene:tween(sprite, { to = { x = 9 } })
  local delayed = scene:tween(sprite, { to = { y = 9 }, delay = 5 })
  sprite:remove()
  after(1, function() same({ tween.exists, delayed.exists }, { false, false }) end)
end)

test("steps that pause themselves go no further until they are let", function()
  local steps, reached
  steps = kawara.scene():steps{ function() steps.paused = true end, function() reached = true end }
  after(3, function()
    equal(reached, nil)
    steps.paused = false
    after(1, function() equal(reached, true) end)
  end)
end)

test("faults in tweens and steps show where they are written", function()
  local scene = kawara.scene()
  fails("Camera has no field 'zom'", scene.tween, scene, scene.camera, { to = { zom = 2 } })
  fails("x must be a number, not nil", scene.tween, scene, {}, { to = { x = 2 } })
  fails("did you mean 'quad_in'", scene.tween, scene, {}, { to = {}, ease = "quadin" })
  fails("no option 'wiat'; did you mean 'wait'", scene.steps, scene, { { wiat = 1 } })
  fails("a step must be a table or a function", scene.steps, scene, { 5 })
  fails("what a timer calls must be a function", scene.after, scene, 1)
end)

test("steps play in order, each for as long as it takes", function()
  local ui, thing, log, began = kawara.scene(), { x = 0 }, {}, kawara.step_count()
  local function note(name)
    return { call = function() log[#log + 1] = name .. kawara.step_count() - began end }
  end
  local steps = ui:steps{
    note("start"),
    { tween = thing, to = { x = 4 }, duration = 0.1 },
    note("moved"),
    { wait = 0.5 },
    function() return { note(thing.x == 4 and "chosen" or "wrong"), { wait = 1 / 60 } } end,
    function() end,
    function() return { wait = ui:after(0.1, function() end) } end,
    note("end"),
  }
  after(50, function()
    same(log, { "start1", "moved7", "chosen37", "end45" })
    equal(steps.exists, false)
  end)
end)

test("one press gets past one line of a dialogue", function()
  local pad, caption = kawara.pad(1), nil
  local function say(text)
    return { call = function() caption = text end, wait = function() return pad:pressed("a") end }
  end
  input{ buttons = { "a" } }
  after(1, function() kawara.scene():steps{ say("one"), say("two"), say("three") } end)
  after(3, function() input{} end)
  after(5, function()
    equal(caption, "one")
    input{ buttons = { "a" } }
  end)
  after(9, function() equal(caption, "two") end)
end)

test("steps stop when one of them removes their scene", function()
  local scene = kawara.scene()
  scene:steps{ { call = function() scene:remove() end }, { call = error } }
  after(2, function() equal(scene.exists, false) end)
end)

test("a tween that a timer or a step makes shows its first values in that frame", function()
  local scene = kawara.scene()
  local sprite, thing, waiting = scene:sprite{}, { x = 9 }, { x = 9 }
  local body = scene:body{ width = 8, height = 8 }
  scene:after(0, function()
    scene:tween(sprite, { from = { alpha = 0 }, to = { alpha = 1, x = 5 } })
    scene:tween(waiting, { from = { x = 0 }, to = { x = 1 }, delay = 1 })
    scene:tween(waiting, { from = { x = 0 }, to = { x = 1 }, paused = true })
    scene:tween(body, { from = { width = -1 }, to = { width = 600 } })
  end)
  scene:steps{ { tween = thing, from = { x = 0 }, to = { x = 1 } } }
  after(1, function() same({ sprite.alpha, thing.x, waiting.x, body.width }, { 0, 0, 9, 8 }) end)
end)

test("options beside a list of steps are refused", function()
  local scene = kawara.scene()
  fails("'on_end' belongs in a step", scene.steps, scene, { print, on_end = print })
end)

test("each axis of a pair moves from its own value, and to its own", function()
  local scene = kawara.scene()
  local hero, bar = scene:sprite{ scale = { -4, 4 } }, scene:sprite{ scale = { 10, 1 } }
  local given, plain = scene:sprite{}, { scale = 1, scale_y = 7 }
  scene:tween(hero, { to = { scale = 0 } })
  scene:tween(bar, { to = { scale = 11 }, yoyo = true, duration = 0.1 })
  scene:tween(given, { from = { scale = { x = 2, y = 4 } }, to = { scale = { 4, 8 } } })
  scene:tween(plain, { to = { scale = 3 } })
  fails("scale_y must be a number", scene.tween, scene, hero, { to = { scale = { 1 } } })
  after(30, function()
    same({ hero.scale_x, hero.scale_y, bar.scale_x, bar.scale_y }, { -2, 2, 10, 1 })
    same({ given.scale_x, given.scale_y, plain }, { 3, 6, { scale = 2, scale_y = 7 } })
  end)
end)
