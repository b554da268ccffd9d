local pad, keyboard, pointer = kawara.pad(1), kawara.keyboard, kawara.pointer

local function edges(device, ...)
  return { device:held(...), device:pressed(...), device:released(...) }
end

test("buttons, keys and clicks are pressed, held and released", function()
  input{ buttons = { "l2" }, keys = { "f3" }, mouse_buttons = 2 }
  local function expect(wanted)
    same(edges(pad, "r2", "l2"), wanted)
    same(edges(pad), wanted)
    same(edges(keyboard, "f3"), wanted)
    same(edges(keyboard), wanted)
    same(edges(pointer, "right"), wanted)
    same(edges(pointer), { false, false, false })
    same(edges(kawara.pad(2)), { false, false, false })
  end
  after(1, function() expect{ true, true, false } end)
  after(2, function()
    expect{ true, false, false }
    input{}
  end)
  after(3, function() expect{ false, false, true } end)
end)

test("direction comes from the d-pad, the stick or the arrow keys", function()
  input{ buttons = { "left" }, last_pad = 1 }
  after(1, function()
    same({ pad.x, pad.y, kawara.pad(2).connected, kawara.pad(4):held("b") }, { -1, 0, false, true })
    input{ left_x = 32767, right_y = -32768, connected = true }
  end)
  after(2, function()
    same({ pad.x, pad.left_x, pad.right_y, pad.connected }, { 1, 1, -1, true })
    input{ keys = { "down" } }
  end)
  after(3, function() equal(pad.y, 1) end)
end)

test("the pointer follows the mouse, a finger and, if asked, the pad", function()
  input{ mouse_x = 7, mouse_y = 9, wheel = 2 }
  after(1, function()
    same({ pointer.x, pointer.y, pointer.wheel, pointer.source }, { 7, 9, 2, "mouse" })
    equal(kawara.touch(1), nil)
    input{ mouse_x = 7, mouse_y = 9, touch_x = 50, touch_down = true }
  end)
  after(2, function()
    same({ pointer.x, pointer.source, kawara.touch(1) }, { 50, "touch", 50, 0 })
    pointer.follows_pad = true
    input{ mouse_x = 7, mouse_y = 9, buttons = { "right" } }
  end)
  after(12, function() same({ pointer.x > 50, pointer.source }, { true, "pad" }) end)
end)

test("names and numbers are checked", function()
  equal(kawara.pad(), pad)
  fails("there is no button 'jump'", pad.held, pad, "jump")
  fails("there is no key 'Space'", keyboard.held, keyboard, "Space")
  fails("the pad must be from 1 to 4, not 0", kawara.pad, 0)
end)
