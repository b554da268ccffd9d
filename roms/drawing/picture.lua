-- The three layers. All edits go through here, so that they can be undone and are saved.
local picture = {}

local CELL = "<BI3B" -- How a cell is kept, for undoing and in the save: its tile, tint and alpha.
local UNDO_LIMIT = 30

picture.scene = kawara.scene{ map = "picture.tmx", dynamic = true }
---@type kawara.TileLayer[]
picture.layers = {}
for i, name in ipairs{ "Far", "Middle", "Near" } do
  picture.layers[i] = picture.scene:layer(name) --[[@as kawara.TileLayer]]
end

local columns, rows = picture.scene.map.columns, picture.scene.map.rows

--- What its cells held before, by their place in the layer.
---@alias Stroke { layer: kawara.TileLayer, before: table<integer, string> }

---@type Stroke[]
local history = {}
---@type Stroke?
local stroke

---@param layer kawara.TileLayer
local function read_cell(layer, column, row)
  local style = layer:get_style(column, row)
  local alpha = math.floor(style.alpha * 255 + 0.5)
  return CELL:pack(layer:get(column, row), style.tint & 0xffffff, alpha)
end

---@param layer kawara.TileLayer
local function write_cell(layer, column, row, cell, tint, alpha)
  layer:put(column, row, cell)
  layer:set_style({ tint = tint, alpha = alpha / 255 }, { column, row, 1, 1 })
end

--- The save has a string for each row that was ever changed, under a name such as "Near 7".
---@param changed Stroke
local function save(changed)
  local layer, saved = changed.layer, {}
  for place in pairs(changed.before) do
    local row = place // columns
    if not saved[row] then
      local cells = {}
      for column = 0, columns - 1 do cells[column + 1] = read_cell(layer, column, row) end
      saved[row], kawara.save[layer.name .. " " .. row] = true, table.concat(cells)
    end
  end
end

function picture.load()
  for _, layer in ipairs(picture.layers) do
    for row = 0, rows - 1 do
      local cells = kawara.save[layer.name .. " " .. row] or ""
      for column = 0, math.min(#cells // CELL:packsize(), columns) - 1 do
        write_cell(layer, column, row, CELL:unpack(cells, column * CELL:packsize() + 1))
      end
    end
  end
end

--- Ends a run of edits, which is then undone as one.
function picture.end_stroke()
  if not stroke then return end
  save(stroke)
  table.insert(history, stroke)
  if #history > UNDO_LIMIT then table.remove(history, 1) end
  stroke = nil
end

--- Gives a cell a new tile, with no style, or else a new tint or alpha.
---@param layer kawara.TileLayer
---@param column integer
---@param row integer
---@param change { cell?: integer, tint?: integer, alpha?: integer }
---@return boolean changed
function picture.edit(layer, column, row, change)
  if column < 0 or row < 0 or column >= columns or row >= rows then return false end
  local before = read_cell(layer, column, row)
  local cell, tint, alpha = CELL:unpack(before)
  if change.cell then
    cell, tint, alpha = change.cell, 0xffffff, 255
  elseif cell ~= 0 then
    tint, alpha = change.tint or tint, change.alpha or alpha
  end
  if CELL:pack(cell, tint, alpha) == before then return false end
  if stroke and stroke.layer ~= layer then picture.end_stroke() end
  stroke = stroke or { layer = layer, before = {} }
  local place = row * columns + column
  stroke.before[place] = stroke.before[place] or before
  write_cell(layer, column, row, cell, tint, alpha)
  return true
end

---@param layer kawara.TileLayer
function picture.wipe(layer)
  for _, place in ipairs(layer:search(1, 255)) do
    picture.edit(layer, place.column, place.row, { cell = 0 })
  end
  picture.end_stroke()
end

---@return boolean undone
function picture.undo()
  picture.end_stroke()
  local last = table.remove(history)
  if not last then return false end
  for place, before in pairs(last.before) do
    write_cell(last.layer, place % columns, place // columns, CELL:unpack(before))
  end
  save(last)
  return true
end

return picture
