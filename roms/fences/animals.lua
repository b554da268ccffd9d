-- They graze, stroll, come when called, and jump clear of what is built on top of them.
local farm = require("farm")
local scene, layer, finder = farm.scene, farm.layer, farm.finder

---@class Animal
---@field kind string
---@field speed number
---@field sprite kawara.Sprite
---@field shadow kawara.Sprite
---@field column integer With `row`, the cell that it is in or is stepping into.
---@field row integer
---@field goal? kawara.Place
---@field path? kawara.Path What is left of the way there.
---@field called? boolean
---@field move? kawara.Tween
---@field rest number Seconds until its next stroll.
---@field penned? boolean

local ATLAS = "art/sprites.json"
local FEET = 12 -- From the top of a cell.

local animals = { penned = 0 }
---@type Animal[]
animals.all = {}

---@param animal Animal
---@param column integer
---@param row integer
---@param speed number
local function step_to(animal, column, row, speed)
  local sprite, x, y = animal.sprite, layer:to_world(column, row)
  x, y = x + 8, y + FEET
  local seconds = math.sqrt((x - sprite.x) ^ 2 + (y - sprite.y) ^ 2) / speed
  if column ~= animal.column then sprite.flip_x = column < animal.column end
  animal.column, animal.row = column, row
  animal.move = scene:tween(sprite, { to = { x = x, y = y }, duration = seconds })
  scene:tween(animal.shadow, { to = { x = x, y = y }, duration = seconds })
  sprite:play(animal.kind .. "_walk")
end

---@param animal Animal
local function hop(animal)
  scene:tween(animal.sprite, {
    from = { origin_y = 0.9 }, to = { origin_y = 1.5 }, yoyo = true,
    duration = 0.14, ease = "quad_out",
  })
end

---@param animal Animal
local function speak(animal)
  kawara.sound("sounds/" .. animal.kind .. ".wav"):play{ pitch = 0.9 + math.random() * 0.25 }
  hop(animal)
end

---@param animal Animal
local function jump_clear(animal)
  local column, row = farm.open_cell(animal.column, animal.row)
  if not column or not row then return end
  animal.path = nil
  step_to(animal, column, row, 80)
  speak(animal)
end

--- Whether another stands in a cell, or is on its way there.
---@param animal Animal
---@param cell kawara.Place
local function is_taken(animal, cell)
  for _, other in ipairs(animals.all) do
    local spot = other.path and other.path[#other.path] or other
    if other ~= animal and spot.column == cell.column and spot.row == cell.row then return true end
  end
  return false
end

--- As near to its goal as it can get without treading on anyone.
---@param animal Animal
local function find_way(animal)
  local goal = animal.goal --[[@as kawara.Place]]
  local path = finder:find(animal.column, animal.row, goal.column, goal.row, { nearest = true })
  ---@cast path kawara.Path
  while #path > 1 and is_taken(animal, path[#path]) do table.remove(path) end
  return path
end

---@param animal Animal
local function walk(animal)
  animal.path = animal.path or find_way(animal)
  table.remove(animal.path, 1)
  local cell = animal.path[1]
  if cell then
    step_to(animal, cell.column, cell.row, animal.speed * (animal.called and 2.5 or 1))
  else
    animal.goal, animal.path, animal.called = nil, nil, false
    animal.rest = 2 + math.random() * 4
    animal.sprite:play(animal.kind .. "_stand")
  end
end

---@param animal Animal
---@param column integer
---@param row integer
---@param spread integer
local function head_for(animal, column, row, spread)
  animal.path = nil
  animal.goal = {
    column = math.max(0, math.min(column + math.random(-spread, spread), layer.columns - 1)),
    row = math.max(0, math.min(row + math.random(-spread, spread), layer.rows - 1)),
  }
end

---@param animal Animal
local function check_pen(animal)
  if not finder:cost(animal.column, animal.row) then return end
  local penned = farm.is_enclosed(animal.column, animal.row)
  if penned == (animal.penned or false) then return end
  animal.penned, animals.penned = penned, animals.penned + (penned and 1 or -1)
  if not penned or scene.time == 0 then return end
  local x, y = animal.sprite.x, animal.sprite.y
  local heart = scene:sprite{ atlas = ATLAS, tile = "heart", x = x, y = y - 16, origin = 0.5 }
  scene:tween(heart, {
    to = { y = y - 28 }, ease = "quad_out", on_end = function() heart:remove() end,
  })
  local all = animals.penned == #animals.all
  kawara.sound(all and "sounds/all_penned.wav" or "sounds/penned.wav"):play()
end

function animals.spawn()
  for i, object in ipairs(scene.map:objects{ class = "animal" }) do
    local x, y, kind = object.x, object.y - 8 + FEET, object.name
    local column, row = layer:to_cell(x, y)
    animals.all[i] = {
      kind = kind, speed = object.properties.speed, column = column, row = row,
      rest = 1 + math.random() * 4,
      sprite = layer:sprite{
        atlas = ATLAS, animation = kind .. "_stand", x = x, y = y, origin = { 0.5, 0.9 },
        flip_x = i % 2 == 0, depth = 5, -- In front of the clover in its own cell.
      },
      shadow = scene:sprite{
        layer = "shadows", atlas = ATLAS, tile = "shadow", x = x, y = y, origin = 0.5,
      },
    }
    check_pen(animals.all[i])
  end
end

--- Sends them all to a cell, or as near as each can get.
---@param column integer
---@param row integer
function animals.call(column, row)
  for _, animal in ipairs(animals.all) do
    head_for(animal, column, row, 2)
    animal.called = true
    hop(animal)
  end
  speak(animals.all[math.random(#animals.all)])
end

--- After an edit, each looks for its way again.
function animals.forget_paths()
  for _, animal in ipairs(animals.all) do animal.path = nil end
end

---@param dt number
function animals.update(dt)
  for _, animal in ipairs(animals.all) do
    if not (animal.move and animal.move.exists) then
      animal.rest = animal.rest - dt
      if not finder:cost(animal.column, animal.row) then
        jump_clear(animal)
      elseif animal.goal then
        walk(animal)
      elseif animal.rest <= 0 then
        head_for(animal, animal.column, animal.row, 3)
      end
    end
  end
  local turn = kawara.step_count() % (#animals.all * 3) -- One search in every third frame.
  if turn % 3 == 0 then check_pen(animals.all[turn // 3 + 1]) end
end

return animals
