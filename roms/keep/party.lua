-- The three heroes: picking them, and finding their ways.
local Walker = require("walker")

---@class Hero: Walker
---@field selected boolean
---@field ghost kawara.Sprite A faint copy in front of everything, for when it is hidden.
---@field goal? { x: number, y: number } Until its way there has been found.
---@field errand? Resident Whom it is going to talk to.

local party = {}

---@type "mesh"|"grid"
party.paths = "mesh"

local ATLAS = "art/sprites.json"
local HEROES = {
  { name = "Sir Bram", look = "knight", speed = 74, dx = 0, dy = 0 },
  { name = "Wren", look = "ranger", speed = 70, dx = -16, dy = 9 },
  { name = "Old Tamsin", look = "wizard", speed = 66, dx = 16, dy = 9 },
}
local CELLS_A_FRAME = 800

function party.switch_paths() party.paths = party.paths == "mesh" and "grid" or "mesh" end

function party.name_of_paths() return party.paths == "mesh" and "Mesh" or "A*" end

---@param world World
function party.spawn(world)
  world.party = {}
  for i, hero in ipairs(HEROES) do
    local walker = Walker.new(world.scene, {
      name = hero.name, look = hero.look, speed = hero.speed, x = 0, y = 0, facing = "down",
      ghost = world.scene:sprite{ atlas = ATLAS, origin = { 0.5, 0.92 }, alpha = 0.3 },
    }) --[[@as Hero]]
    table.insert(walker.parts, walker.ghost)
    world.party[i] = walker
  end
end

--- Stands them at an object of the map, all picked.
---@param world World
---@param name string
function party.arrive(world, name)
  local place = world.map:object(name)
  for i, hero in ipairs(world.party) do
    hero.selected, hero.goal, hero.errand = true, nil, nil
    hero:place(place.x + HEROES[i].dx, place.y + HEROES[i].dy)
    hero:follow(nil)
  end
  world.camera.x, world.camera.y = place.x, place.y
end

--- Picks those that a test holds for, unless that is none of them.
---@param world World
---@param test fun(hero: Hero): boolean
---@return Hero? first
function party.select(world, test)
  local first
  for _, hero in ipairs(world.party) do first = first or test(hero) and hero or nil end
  if not first then return end
  for _, hero in ipairs(world.party) do hero.selected = test(hero) end
  kawara.sound("sounds/select.wav"):play()
  return first
end

---@param world World
function party.select_all(world)
  return party.select(world, function() return true end)
end

--- Picks the one after the last who is picked.
---@param world World
function party.select_next(world)
  local following
  for i, hero in ipairs(world.party) do
    if hero.selected then following = world.party[i % #world.party + 1] end
  end
  return party.select(world, function(hero) return hero == following end)
end

--- They close ranks where a wall or a river would part them.
---@param world World
---@param offset { dx: number, dy: number }
local function place_beside(world, x, y, offset)
  local column, row = world.ground:to_cell(x, y)
  local other_column, other_row = world.ground:to_cell(x + offset.dx, y + offset.dy)
  local has_room = world.finder:cost(column, row) and world.finder:cost(other_column, other_row)
    and world.finder:sees(column, row, other_column, other_row)
  local share = has_room and 1 or 0.3
  return { x = x + offset.dx * share, y = y + offset.dy * share }
end

--- The first of those picked goes to the point, and the others beside it.
---@param world World
---@param x number
---@param y number
---@param errand? Resident
---@return Hero leader
function party.send(world, x, y, errand)
  local sent = {}
  for _, hero in ipairs(world.party) do
    if hero.selected then
      table.insert(sent, hero)
      hero.goal, hero.errand = place_beside(world, x, y, HEROES[#sent]), errand
    end
  end
  return sent[1]
end

--- The mesh lets a hero stand in the corner of a cell that the grid counts as solid.
---@param world World
---@param hero Hero
local function open_cell(world, hero)
  local column, row = world.ground:to_cell(hero.x, hero.y)
  if world.finder:cost(column, row) then return column, row end
  local best = math.huge
  for _, cell in ipairs(world.ground:neighbors(column, row)) do
    local x, y, width, height = world.ground:to_world(cell.column, cell.row)
    local distance = hero:distance{ x = x + width / 2, y = y + height / 2 }
    if distance < best and world.finder:cost(cell.column, cell.row) then
      best, column, row = distance, cell.column, cell.row
    end
  end
  return column, row
end

--- A* goes from cell to cell and prefers roads. The mesh takes the shortest way at any angle.
---@param world World
---@param hero Hero
---@return kawara.Path? path
---@return kawara.Outcome outcome
local function find_way(world, hero)
  local goal = hero.goal --[[@as table]]
  local column, row = open_cell(world, hero)
  if party.paths == "mesh" or not world.finder:cost(column, row) then
    return world.mesh:find(hero.x, hero.y, goal.x, goal.y, { nearest = true })
  end
  local goal_column, goal_row = world.ground:to_cell(goal.x, goal.y)
  local path, outcome = world.finder:find(
    column, row, goal_column, goal_row, { nearest = true, budget = CELLS_A_FRAME })
  if path then table.insert(path, 1, { x = hero.x, y = hero.y }) end
  return path, outcome
end

--- One hero looks for its way at a time, and a long search takes several frames.
---@param world World
---@param dt number
function party.update(world, dt)
  local searched = false
  for _, hero in ipairs(world.party) do
    if hero.goal and not searched then
      local path, outcome = find_way(world, hero)
      hero:follow(path)
      hero.goal, searched = outcome == "searching" and hero.goal or nil, true
    end
    hero:update(dt)
  end
end

---@param world World
function party.draw(world)
  for _, hero in ipairs(world.party) do
    hero.ghost.animation, hero.ghost.flip_x = hero.sprite.animation, hero.sprite.flip_x
    if hero.selected then world.marks:draw(ATLAS, "ring", hero.x - 10, hero.y - 6) end
  end
end

return party
