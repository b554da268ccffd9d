-- Prints what it sees whenever that changes, and misbehaves on request. Keys 1 to 3 count in the
-- save and in two records, and 4 stores much.
local BUTTONS = { "up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "l2", "r2", "l3",
  "r3", "start", "select" }
local KEYS = { "c", "0", "space", "slash", "page_down", "f3", "left_ctrl", "right_alt" }
local pad, keyboard, pointer = kawara.pad(1), kawara.keyboard, kawara.pointer
local said, typed = {}, ""

local function say(name, ...)
  local words = table.pack(name, ...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  local line = table.concat(words, " ")
  if said[name] ~= line then print(line) end
  said[name] = line
end

local function held(device, names)
  local down = {}
  for _, name in ipairs(names) do down[#down + 1] = device:held(name) and name or nil end
  return table.unpack(down)
end

local function count(name) kawara.store(name, (kawara.read_record(name) or 0) + 1) end

local function tail_call() return tail_call() end

local actions = {
  ["1"] = function() kawara.save.count = (kawara.save.count or 0) + 1 end,
  ["2"] = function() count("left") end,
  ["3"] = function() count("right") end,
  ["4"] = function() kawara.store("much", ("x"):rep(300000)) end,
  t = function() keyboard.typing = true end,
  f = function() kawara.host.full_screen = true end,
  v = function() pad:rumble({ 1, 0.5 }, 1) end,
  n = function() kawara.tone{ frequency = 440, duration = 0.2 } end,
  u = kawara.quit,
  e = function() error("<b>broken</b>") end,
  h = function() while true do pcall(function() for _ = 1, math.maxinteger do end end) end end,
  j = function() ::again:: goto again end,
  k = tail_call,
  l = function() ("a"):rep(60):find(("a-"):rep(30) .. "b") end,
  m = function() while true do ("x"):rep(8000000):upper() end end,
}

function kawara.update()
  for key, action in pairs(actions) do
    if keyboard:pressed(key) and not keyboard.typing then action() end
  end
  typed = typed .. keyboard.text
  if keyboard.typing and keyboard:pressed("backspace") then
    typed = typed:sub(1, utf8.offset(typed, -1) - 1)
  end

  say("step", kawara.step_count())
  say("pad", held(pad, BUTTONS))
  say("sticks", ("%.1f %.1f"):format(pad.left_x, pad.right_y))
  say("keys", held(keyboard, KEYS))
  say("pointer", pointer.x, pointer.y, held(pointer, { "left", "right", "middle" }))
  say("wheel", pointer.wheel)
  say("second", kawara.touch(2))
  say("typed", typed)
  say("full", kawara.host.full_screen)
  say("saved", kawara.save.count, kawara.read_record("left"), kawara.read_record("right"))
  say("last", kawara.read_record("quit"), kawara.read_record("away"))
end

function kawara.on_quit() if kawara.save.count then kawara.store("quit", kawara.save.count) end end

function kawara.on_focus(focused)
  if not focused and kawara.save.count then kawara.store("away", kawara.save.count) end
end

function kawara.draw(screen) screen:text(said.saved or "", 8, 8) end
