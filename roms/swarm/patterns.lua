-- Small groups of members, which the island stamps wherever they belong. Each function gives a
-- list for each layer that it has members in. The origin is a cell's top left, or a prop's foot.
local wind = require("wind")

local patterns = {}

local CELL, TURN = 32, 2 * math.pi

local function between(low, high) return low + (high - low) * math.random() end
local function any(list) return list[math.random(#list)] end

--- There and back about a middle.
---@return kawara.Motion
local function swing(middle, reach, seconds, delay)
  return { base = middle - reach, amplitude = 2 * reach, duration = seconds / 2, delay = delay,
    ease = "sine_in_out" }
end

--- One way, again and again.
---@return kawara.Motion
local function sweep(base, amplitude, seconds, ease)
  return { base = base, amplitude = amplitude, duration = seconds, ease = ease, yoyo = false }
end

--- Plants spread over a cell, back to front, that bend as each gust reaches them.
---@param bunch? integer How many grow side by side.
local function plants(count, animations, bunch)
  local list, across, down = {}, math.random(), 0
  for number = 1, count do
    if (number - 1) % (bunch or 1) == 0 then
      across, down = (across + between(0.5, 0.74)) % 1, number * CELL // count
    else
      across, down = across + any{ -0.16, 0.12, 0.2 }, down + math.random(2)
    end
    local x, y = math.floor(across * CELL), down
    list[number] = { animation = any(animations), x = x, y = y, origin = { 0.5, 1 },
      start = wind.delay(x, y) + between(0, 0.15) }
  end
  return list
end

local function butterflies(tints)
  return { { animation = "butterfly", tint = any(tints), start = between(-9, 0),
    x = swing(16, between(10, 26), between(5, 9)), y = swing(8, between(5, 12), between(2, 4)) } }
end

local function tree(kind, trunk)
  local x, y = math.random(8, 24), math.random(20, 30)
  local crown = { { frame = trunk, x = x, y = y + 5, origin = { 0.5, 1 } } }
  -- Size, x and y of each clump, from the top down.
  for _, clump in ipairs{ { 2, 1, -42 }, { 2, -10, -35 }, { 2, 11, -33 }, { 3, -16, -23 },
    { 3, 16, -22 }, { 1, -1, -31 }, { 2, 8, -20 }, { 2, -7, -21 } } do
    crown[#crown + 1] = { frame = kind .. clump[1], y = y + clump[3] + math.random(-2, 2),
      x = swing(x + clump[2], clump[3] / -25, 2.4, between(0, 0.5)) }
  end
  local leaves = {}
  for number = 1, 5 do
    local seconds = between(3, 5)
    leaves[number] = { animation = kind .. "_leaf", start = between(-9, 0),
      x = sweep(x + between(-14, 14), between(20, 50), seconds, "sine_in_out"),
      y = sweep(y - between(20, 36), between(30, 46), seconds) }
  end
  return { plants = plants(3, { "fern", "grass2" }), trees = crown, air = leaves }
end

function patterns.grass()
  local kinds = { "grass1", "grass1", "grass2", "grass2", "grass3", "grass3", "grass3", "daisy" }
  return { plants = plants(12, kinds, 4) }
end

function patterns.poppies()
  return { plants = plants(14, { "poppy", "poppy", "grass1", "grass3" }, 2),
    air = butterflies{ 0xffffff, 0x80c0ff } }
end

function patterns.lavender()
  return { plants = plants(16, { "lavender", "lavender", "lavender", "grass2" }),
    air = butterflies{ 0xffffff, 0xffa060 } }
end

function patterns.wheat() return { plants = plants(20, { "wheat1", "wheat2" }) } end
function patterns.ferns() return { plants = plants(8, { "fern", "fern", "grass2" }) } end
function patterns.reeds() return { plants = plants(7, { "reed", "reed", "grass3" }) } end
function patterns.ripples() return { plants = plants(2, { "ripple" }) } end
function patterns.maple() return tree("maple", "trunk") end
function patterns.oak() return tree("oak", "trunk") end
function patterns.birch() return tree("birch", "white_trunk") end

function patterns.hearth()
  local sparks = {}
  for number = 1, 70 do
    local seconds = between(1, 3)
    sparks[number] = { frame = number % 4 == 0 and "ember" or "spark", start = between(-3, 0),
      x = sweep(between(-4, 4), between(-4, 14) * seconds, seconds, "quad_in"),
      y = sweep(-12, between(-26, -16) * seconds, seconds),
      alpha = sweep(1, -1, seconds, "cubic_in") }
  end
  return { sparks = sparks, flames = { { animation = "flame", y = -7, origin = { 0.5, 1 } } } }
end

function patterns.firefly()
  return { sparks = { { frame = "firefly", alpha = swing(0.5, 0.5, between(2, 4)),
    x = swing(0, between(6, 20), between(5, 9)), y = swing(0, between(4, 12), between(3, 7)) } } }
end

--- A wedge of birds that circles the origin. Two swings a quarter apart make the circle.
function patterns.flock()
  local radius, birds = between(70, 120), {}
  local seconds = TURN * radius / 45
  for place = -4, 4 do
    local lane, behind = radius + place * 9, math.abs(place) * 0.26
    birds[#birds + 1] = { animation = "bird", start = behind,
      rotation = sweep(TURN / 4, -TURN, seconds),
      x = swing(0, lane, seconds), y = swing(0, lane, seconds, seconds / 4) }
  end
  return { birds = birds }
end

return patterns
