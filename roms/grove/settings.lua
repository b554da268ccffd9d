-- The options, which are a record of their own, so that all save slots share them.

---@class Options
---@field language string
---@field music integer From 0 to 10.
---@field sounds integer From 0 to 10.
---@field shake boolean
---@field rumble boolean

local settings = {
  ---@type Options
  values = { language = "en", music = 8, sounds = 8, shake = true, rumble = true },
}

-- An option that an update of the game adds keeps its default.
for name, value in pairs(kawara.read_record("options") or {}) do settings.values[name] = value end

function settings.apply()
  kawara.mixer.music_volume = settings.values.music / 8
  kawara.mixer.effects_volume = settings.values.sounds / 8
end

---@param name string
---@param value string|integer|boolean
function settings.set(name, value)
  settings.values[name] = value
  settings.apply()
  kawara.store("options", settings.values)
end

return settings
