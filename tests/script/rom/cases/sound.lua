local BEEP = "files/beep.wav"

test("a sound is loaded once, and its voice ends by itself", function()
  local beep, ended = kawara.sound(BEEP), nil
  equal(beep, kawara.sound("./" .. BEEP))
  same({ beep.duration, beep.rate, beep.channels }, { 0.1, 1000, 1 })
  local voice = beep:play{ pitch = 2, pan = -3, on_end = function(which) ended = which end }
  equal(voice.pan, -1)
  after(2, function() near(voice.time, 4 / 60, 0.001) end)
  after(5, function()
    equal(ended, voice)
    equal(voice.exists, false)
    voice.pitch = 3
    voice:stop()
    equal(voice.volume, 0)
  end)
end)

test("the same music plays on, and other music replaces it", function()
  local first = kawara.music(BEEP)
  equal(kawara.music(BEEP, { volume = 0.5 }), first)
  equal(first.volume, 0.5)
  after(20, function()
    local second = kawara.music(kawara.sound{ samples = { 0, 1, 0, -1 } }, { fade = 0.1 })
    after(5, function() equal(first.exists, true) end)
    after(8, function()
      equal(first.exists, false)
      equal(kawara.music(nil), nil)
      after(3, function() equal(second.exists, false) end)
    end)
  end)
end)

test("a tone takes a voice's options, and stops with its owner", function()
  local scene = kawara.scene{}
  local hum = kawara.tone{ wave = "saw", duration = 0.05, loop = true, owner = scene, data = 7 }
  after(10, function()
    same({ hum.exists, hum.data, hum.owner == scene }, { true, 7, true })
    scene:remove()
    after(3, function() equal(hum.exists, false) end)
  end)
end)

test("the mixer's volumes last", function()
  kawara.mixer.music_volume = 0.25
  after(2, function() same({ kawara.mixer.volume, kawara.mixer.music_volume }, { 1, 0.25 }) end)
end)

test("too many voices are no error", function()
  local beep = kawara.sound(BEEP)
  for _ = 1, 200 do beep:play{ on_end = function() beep:play() end } end
  for _ = 1, 64 do beep:play{ loop = true } end
  equal(beep:play(), nil)
end)

test("mistakes are named", function()
  fails("no such file", kawara.sound, "files/none.wav")
  fails("'volume'", kawara.tone, { volum = 1 })
  fails("triangle", kawara.tone, { wave = "triangel" })
  fails("volume", kawara.music, BEEP, { volume = 100 })
  fails("samples", kawara.sound, {})
end)

test("a voice's fields can be tweened, even past its end", function()
  local voice = kawara.sound(BEEP):play()
  kawara.scene{}:tween(voice, { to = { pan = 1 }, duration = 0.5 })
  after(3, function() near(voice.pan, 0.1, 0.04) end)
  after(40, function() equal(voice.exists, false) end)
end)
