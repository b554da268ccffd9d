-- 672x424: the order of the tiles in each ready sheet for auto-tiling.

local STEP, PART = 40, 10
local ink = kawara.scene{ background = "#f4f1ea" }:batch_layer{}
local top = 8

-- Where each bit of a blob's mask lies among the nine parts of a tile: north, then clockwise.
local AROUND = { { 1, 0 }, { 2, 0 }, { 2, 1 }, { 2, 2 }, { 1, 2 }, { 0, 2 }, { 0, 1 }, { 0, 0 } }

---@param title string
---@param masks integer[]
---@param corners? boolean Each corner's bit stands for a quarter of the tile.
local function sheet(title, masks, corners)
  ink:text(title, 16, top, "#101018")
  for index, mask in ipairs(masks) do
    local x, y = 16 + (index - 1) % 16 * STEP, top + 16 + (index - 1) // 16 * 48
    local side, apart = corners and 15 or PART, corners and 7.5 or PART
    ink:rectangle(x, y, 3 * PART, 3 * PART, "#ffffff")
    if not corners then ink:rectangle(x + PART, y + PART, PART, PART, "#4f9d69") end
    for bit, place in ipairs(AROUND) do
      if mask >> bit - 1 & 1 == 1 then
        ink:rectangle(x + place[1] * apart, y + place[2] * apart, side, side, "#4f9d69")
      end
    end
    ink:rectangle(x - 1, y - 1, 3 * PART + 2, 3 * PART + 2, { color = "#7a7a86", thickness = 1 })
    ink:text(index - 1, x + 15, y + 32, { color = "#101018", align = "center" })
  end
  top = top + 36 + (#masks + 15) // 16 * 48
end

local edges, corners, blobs = {}, {}, {}
for mask = 0, 255 do
  local sides = mask & 0x55
  local between_sides = (sides << 1) & (sides >> 1 | sides << 7)
  if mask == sides then edges[#edges + 1] = mask end
  if sides == 0 then corners[#corners + 1] = mask end
  if mask & 0xaa & ~between_sides == 0 then blobs[#blobs + 1] = mask end
end

sheet('"edge", and the first 16 of "fence"', edges)
sheet('"corner"', corners, true)
sheet('"blob", and the first 47 of "wall"', blobs)
sheet('"group"', { 28, 124, 112, 31, 255, 241, 7, 199, 193, 127, 253, 223, 247 })
