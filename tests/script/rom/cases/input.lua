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

test("what is held repeats after 20 frames, and then every 5", function()
  input{ buttons = { "down" }, keys = { "backspace" }, mouse_buttons = 1 }
  local seen = {}
  for frame = 1, 32 do
    after(frame, function()
      local repeated = pad:repeated("down")
      same({ keyboard:repeated("backspace"), pointer:repeated() }, { repeated, repeated })
      if repeated then seen[#seen + 1] = frame end
    end)
  end
  after(33, function() same(seen, { 1, 21, 26, 31 }) end)
end)

test("while the game is typing, keys give text and press no button", function()
  keyboard.typing = true
  input{ keys = { "z", "enter" }, text = "яz", buttons = { "l" } }
  after(1, function()
    same({ keyboard.text, keyboard.typing, keyboard:pressed("enter") }, { "яz", true, true })
    same({ pad:held("b", "start"), pad:held("l") }, { false, true })
    keyboard.typing = false
    input{ keys = { "enter", "x" } }
  end)
  after(2, function()
    same({ keyboard.text, pad:held("start"), pad:pressed("a") }, { "", false, true })
  end)
end)

test("prompts follow the device, and the player's own keys", function()
  input{ keys = { "t" } }
  after(1, function()
    equal(kawara.host.device, "keyboard")
    same({ pad:key("b"), pad:label("select") }, { "z", "Right Shift" })
    same({ pad:label("l2"), kawara.pad(2):label("b"), pad:key("l2") }, { "L2", "B" })
    input{ keys = { "space" }, key_of_b = 44 }
  end)
  after(2, function()
    same({ pad:key("b"), pad:label("b"), pad:pressed("b") }, { "space", "Space", true })
    input{ buttons = { "x" } }
  end)
  after(3, function() same({ kawara.host.device, pad:label("b") }, { "pad", "B" }) end)
end)

test("the game hears of the focus, of its items in the menu and of quitting", function()
  local heard = {}
  function kawara.on_focus(focused) heard[#heard + 1] = focused and "back" or "away" end
  function kawara.on_quit() heard[#heard + 1] = "quit" end
  kawara.menu:set(2, "Title", function() heard[#heard + 1] = "title" end)
  kawara.menu:set(3, "Gone", function() heard[#heard + 1] = "gone" end)
  kawara.menu:set(3)
  input{ host = 1 | 2 | 4 }
  after(2, function()
    same({ kawara.host.focused, kawara.host.full_screen }, { false, true })
    equal(kawara.menu.available, true)
    input{ menu_item = 2 }
  end)
  after(3, function() input{ menu_item = 3, quitting = true } end)
  after(4, function() input{} end)
  after(6, function() same(heard, { "away", "back", "title", "quit" }) end)
end)

test("names and numbers are checked", function()
  equal(kawara.pad(), pad)
  fails("there is no button 'jump'", pad.held, pad, "jump")
  fails("there is no key 'Space'", keyboard.held, keyboard, "Space")
  fails("the pad must be from 1 to 4, not 0", kawara.pad, 0)
  fails("a rumble lasts from 0 to 60 seconds", pad.rumble, pad, 1, 200)
  fails("the item must be from 1 to 8", kawara.menu.set, kawara.menu, 9, "Map", print)
  fails("the action must be a function", kawara.menu.set, kawara.menu, 1, "Map")
  fails("1 to 47 bytes", kawara.menu.set, kawara.menu, 1, ("x"):rep(48), print)
end)
