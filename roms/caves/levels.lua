---@class Level
---@field name string Of its backdrops and its music.
---@field title string
---@field map string
---@field shadow integer The tint of what no torch reaches.
---@field motes integer The color of what drifts in the air.
---@field flood? "water"|"lava" What lies below the map's flood object.

---@type Level[]
return {
  { name = "hollow", title = "Mossy Hollow", map = "levels/hollow.tmx",
    shadow = 0x7c88b8, motes = 0xe0f08c },
  { name = "halls", title = "Drowned Halls", map = "levels/halls.tmx",
    shadow = 0x7880b0, motes = 0x86d8f0, flood = "water" },
  { name = "deep", title = "Ember Deep", map = "levels/deep.js", -- A Weltmeister level.
    shadow = 0x9880b0, motes = 0xfdc24c, flood = "lava" },
}
