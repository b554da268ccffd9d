-- Sounds and music, by name.
local audio = {}

local MUSIC = { "moth", "roots", "title", "village", "wood" }
local SOUNDS = { "acorn", "choose", "cut", "found", "grind", "hit", "hurt", "kindle", "move",
  "puff", "rumble", "screech", "spit", "swing" }

---@type table<string, kawara.Sound>
local loaded = {}

function audio.preload()
  for _, name in ipairs(MUSIC) do loaded[name] = kawara.sound(("music/%s.ogg"):format(name)) end
  for _, name in ipairs(SOUNDS) do loaded[name] = kawara.sound(("sounds/%s.wav"):format(name)) end
end

---@param name string
---@param pitch? number
function audio.play(name, pitch)
  loaded[name]:play{ pitch = pitch }
end

---@param name? string With none, the music fades away.
function audio.music(name)
  kawara.music(name and loaded[name], { fade = 0.8 })
end

return audio
