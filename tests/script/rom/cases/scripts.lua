test("a script waits for seconds, conditions and objects, and is saved on every line", function()
  local scene, start, log, open = kawara.scene(), kawara.step_count(), {}, false
  local function mark(what) log[#log + 1] = what .. " " .. kawara.step_count() - start end
  local script = scene:script(function(first, second, third)
    mark(first .. tostring(second) .. third)
    kawara.wait()
    mark("frame")
    kawara.wait(0.1)
    mark("seconds")
    mark(kawara.wait(function() return open and "condition" end))
    kawara.wait(scene:script(kawara.wait, 0.05))
    mark("script")
    coroutine.yield()
    mark("yield")
  end, "a", nil, "c")
  script.on_end = function() mark("end") end
  after(9, function() open = true end)
  after(20, function()
    same(log, { "anilc 1", "frame 2", "seconds 8", "condition 10", "script 15", "yield 16",
      "end 16" })
    equal(script.exists, false)
  end)
end)

test("a condition is first asked in the next frame, so one press ends one line", function()
  local lines = 0
  kawara.scene():script(function()
    while true do
      kawara.wait(function() return true end)
      lines = lines + 1
    end
  end)
  after(4, function() equal(lines, 3) end)
end)

test("a script stands still while it or its scene is paused", function()
  local scene, turns = kawara.scene(), 0
  local script = scene:script(function()
    while true do turns = turns + 1 kawara.wait() end
  end)
  after(2, function() script.paused = true end)
  after(4, function() script.paused, scene.paused = false, true end)
  after(6, function() scene.paused = false end)
  after(7, function() equal(turns, 3) end)
end)

test("a script that is cut short closes its variables, even if it removes its own scene", function()
  local log, scene, other = {}, kawara.scene(), kawara.scene()
  local function act(name, action)
    local _ <close> = setmetatable({}, { __close = function() log[#log + 1] = name end })
    action()
    kawara.wait(0.02)
    log[#log + 1] = "too far"
  end
  local script = scene:script(act, "removed", os.clock)
  other:script(act, "by itself", function() other:remove() end)
  after(1, function() script:remove() end)
  after(6, function() same(log, { "by itself", "removed" }) end)
end)

test("a game's own coroutine can wait too, and nothing else can", function()
  local resumes, task = 0, coroutine.create(function() kawara.wait(0.05) end)
  while coroutine.resume(task) do resumes = resumes + 1 end
  equal(resumes, 4)
  fails("works only in a function that scene:script runs", kawara.wait, 1)
  fails("wait must be seconds, a function or an object", kawara.wait, "long")
  fails("a script must be a function", kawara.scene().script, kawara.scene(), 5)
end)

local function slow_count(last)
  for number = 1, last do
    kawara.wait(0.03)
    coroutine.yield(number)
  end
end

test("a loop waits with its generator, however that is written", function()
  local start, log = kawara.step_count(), {}
  local function mark(what) log[#log + 1] = what .. "@" .. kawara.step_count() - start end
  local function tenfold()
    for number in coroutine.wrap(function() slow_count(2) end) do coroutine.yield(number * 10) end
  end
  kawara.scene():script(function()
    for number in coroutine.wrap(slow_count), 2 do mark(number) end
    for number in coroutine.wrap(tenfold) do mark(number) end
    local task = coroutine.create(slow_count)
    for number in function() return (select(2, coroutine.resume(task, 1))) end do mark(number) end
  end)
  after(12, function() same(log, { "1@3", "2@5", "10@7", "20@9", "1@11" }) end)
end)

test("a generator cannot wait for a loop that cannot, though a wrapped brain can", function()
  fails("generator called kawara.wait", function()
    for _ in coroutine.wrap(slow_count), 2 do end
  end)
  local brain = coroutine.wrap(slow_count)
  same({ brain(1) or false, brain() or false, brain() }, { false, false, 1 })
end)

test("a coroutine shares its locals with closures after a restore", function()
  local bump
  local task = coroutine.wrap(function()
    local count = 0
    function bump() count = count + 10 end
    while true do count = coroutine.yield(count) + count end
  end)
  task()
  after(1, function() bump() end)
  after(2, function() equal(task(1), 11) end)
  after(3, function() bump() equal(task(1), 22) end)
end)

test("a coroutine that failed keeps its traceback, its error and its variables", function()
  local closed
  local task = coroutine.create(function()
    local _ <close> = setmetatable({}, { __close = function(_, why) closed = why end })
    error("broken", 0)
  end)
  coroutine.resume(task)
  after(1, function()
    assert(debug.traceback(task):find("in global 'error'\n\tcases/scripts.lua:%d+"))
    same({ closed, coroutine.close(task) }, { nil, false, "broken" })
    equal(closed, "broken")
  end)
end)

test("a deep coroutine is saved whole", function()
  local function dive(depth)
    if depth == 0 then return coroutine.yield() end
    return dive(depth - 1) + 1
  end
  local task = coroutine.wrap(function()
    local _ <close> = setmetatable({}, { __close = os.clock })
    return dive(20000)
  end)
  task()
  after(1, function() equal(task(5), 20005) end)
end)
