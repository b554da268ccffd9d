
-- This goes after a sample's main.lua, and the sample's checks go after this. They can therefore
-- read the locals of main.lua, and require its modules.
do
  local checks, last, draw = {}, 0, kawara.draw

  --- Runs a check once the game has made that many steps.
  ---@param step integer
  ---@param check fun()
  function at(step, check)
    assert(not checks[step], "there are two checks of one step")
    checks[step], last = check, math.max(last, step)
  end

  ---@param what string
  function expect(what, got, wanted)
    if got == wanted then return end
    error(("in step %d, %s is %s, not %s"):format(kawara.step_count() + 1, what, got, wanted), 2)
  end

  function kawara.draw(screen)
    if draw then draw(screen) end
    local step = kawara.step_count() + 1
    if checks[step] then checks[step]() end
    if step == last then print("all checks ran") end
  end
end
