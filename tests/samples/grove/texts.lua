-- This goes after grove's main.lua. Every language has every text, with the same gaps, and short
-- enough for the dialogue's box.
local words = require("words")
local english = require("languages.en")
local WIDEST = { name = "WWWWWWWWWW", a = "Right Shift", b = "Right Shift", start = "Right Shift" }

local function gaps_of(text)
  local gaps = {}
  for gap in text:gmatch("{%w+}") do table.insert(gaps, gap) end
  table.sort(gaps)
  return table.concat(gaps)
end

for _, code in ipairs(words.LANGUAGES) do
  local texts = require("languages." .. code)
  for key in pairs(texts) do assert(english[key], code .. " alone has " .. key) end
  for key, original in pairs(english) do
    local text = assert(texts[key], code .. " lacks " .. key)
    assert(gaps_of(text) == gaps_of(original), code .. " has other gaps in " .. key)
    local _, height = kawara.measure_text(text:gsub("{(%w+)}", WIDEST), { width = 237 })
    assert(height <= 3 * kawara.font().line_height, code .. " has too long a " .. key)
  end
  assert(utf8.len(texts.alphabet) == 33 and utf8.len(texts.small_alphabet) == 33,
    code .. " does not fill the grid of letters")
end
