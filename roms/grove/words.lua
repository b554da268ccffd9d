-- Looks texts up in the player's language. A text may have gaps, such as {name}.
local settings = require("settings")

local words = { LANGUAGES = { "en", "ru" } }

---@type table<string, table<string, string>>
local texts = {}
for _, code in ipairs(words.LANGUAGES) do texts[code] = require("languages." .. code) end

---@param key string
---@param gaps? table<string, string|number>
---@return string
function words.get(key, gaps)
  local text = texts[settings.values.language][key] or texts.en[key] or error("no text " .. key)
  return gaps and (text:gsub("{(%w+)}", gaps)) or text
end

---@param step integer 1 for the next, and -1 for the one before.
function words.change_language(step)
  for index, code in ipairs(words.LANGUAGES) do
    if code == settings.values.language then
      return settings.set("language", words.LANGUAGES[(index - 1 + step) % #words.LANGUAGES + 1])
    end
  end
end

return words
