-- Fills the map with members. Its hidden layer "seeds" says what grows in each cell.
local patterns = require("patterns")
local wind = require("wind")

local island = {}

local TOTAL, VARIANTS, FLOCKS = 100000, 6, 90
local SMALL, LARGE = "art/small.json", "art/large.json"

---@type kawara.SpriteLayer[]
island.layers = {}
local lit = {} ---@type kawara.Layer[]

--- Gives a function that stamps one of a few variants of a pattern. Describing each member in Lua
--- would take seconds on a handheld; copying takes a small share of that.
---@param layers table<string, kawara.SpriteLayer>
---@param workshop kawara.Scene Holds the variants.
---@return fun(name: string, x: number, y: number, delay: number)
local function stamper(layers, workshop)
  local variants = {}
  for name, describe in pairs(patterns) do
    variants[name] = {}
    for number = 1, VARIANTS do
      local parts = {}
      for place, members in pairs(describe()) do
        local pattern = workshop:sprite_layer{ atlas = layers[place].atlas }
        pattern:add(members)
        parts[#parts + 1] = { layer = layers[place], pattern = pattern }
      end
      variants[name][number] = parts
    end
  end
  return function(name, x, y, delay)
    for _, part in ipairs(variants[name][math.random(VARIANTS)]) do
      part.layer:stamp(part.pattern, x, y, delay)
    end
  end
end

---@param seeds kawara.TileLayer
local function sow(seeds, stamp)
  local columns, size, names = seeds.columns, seeds.cell_width, {}
  for index, cell in ipairs(seeds:read()) do
    if cell ~= 0 then
      local column, row = (index - 1) % columns, (index - 1) // columns
      local x, y = column * size, row * size
      names[cell] = names[cell] or seeds:tile_data(column, row).class
      stamp(names[cell], x, y, wind.delay(x, y) - 100)
    end
  end
end

---@return integer
function island.count()
  local count = 0
  for _, layer in ipairs(island.layers) do count = count + layer.count end
  return count
end

---@param scene kawara.Scene
function island.populate(scene)
  local map, props, layers = scene.map, scene:layer("props"), {}
  local function add_layer(name, options)
    options.atlas = options.atlas or SMALL
    layers[name] = scene:sprite_layer(options)
    table.insert(island.layers, layers[name])
  end
  add_layer("plants", { z = props.z - 1 })
  add_layer("trees", { z = 100, atlas = LARGE })
  add_layer("sails", { z = 100, atlas = LARGE })
  add_layer("glows", { z = 100, atlas = LARGE, blend = "add", visible = false })
  add_layer("flames", { z = 100, atlas = LARGE })
  add_layer("air", { z = 100 })
  add_layer("sparks", { z = 100 })
  add_layer("birds", { z = 100 })
  lit = { scene:layer("ground"), props, layers.plants, layers.trees, layers.sails, layers.air,
    layers.birds }
  island.glows = layers.glows

  local workshop = kawara.scene{ camera = false }
  local stamp = stamper(layers, workshop)
  local function scatter(name, count)
    for _ = 1, count do
      stamp(name, math.random() * map.width, math.random() * map.height, -60 * math.random())
    end
  end
  sow(scene:layer("seeds"), stamp)
  for _, mill in ipairs(map:objects{ class = "mill" }) do
    layers.sails:add{ frame = "sails", x = mill.position_x, y = mill.position_y - 42,
      rotation = { amplitude = math.pi / 2, duration = 2, yoyo = false } }
  end
  for _, hearth in ipairs(map:objects{ class = "hearth" }) do
    stamp("hearth", hearth.position_x, hearth.position_y, 0)
    layers.glows:add{ frame = "glow", x = hearth.position_x, y = hearth.position_y - 12,
      alpha = { base = 0.8, amplitude = 0.2, duration = 0.17 } }
  end
  scatter("flock", FLOCKS)
  scatter("firefly", TOTAL - island.count())
  workshop:remove()
end

---@param tint kawara.Color
function island.light(tint)
  for _, layer in ipairs(lit) do layer.tint = tint end
  island.glows.visible = tint ~= "#ffffff"
end

return island
