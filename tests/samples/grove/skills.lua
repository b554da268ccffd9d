-- How the bot walks, fights and talks. It only reads the game, and draws no random numbers, so that
-- its replay leads to the same run.
local hands = require("hands")
local stage = require("stage")

local skills = { answers = {} }

local WAYS = { { 1, 0, "right" }, { -1, 0, "left" }, { 0, 1, "down" }, { 0, -1, "up" } }

function skills.level()
  return stage.screens[1] and stage.screens[1].level
end

function skills.idle(steps)
  for _ = 1, steps do coroutine.yield() end
end

--- Presses buttons of the first pad, one after another.
function skills.press(...)
  for _, button in ipairs{ ... } do
    repeat skills.idle(8) until not stage.changing
    hands.hold(1, button)
    coroutine.yield()
  end
end

local pictured = {}

--- Pins the picture of this step, the first time that it is asked for.
function skills.picture(name)
  if not pictured[name] then print(("picture %d %s"):format(kawara.step_count(), name)) end
  pictured[name] = true
end

--- Picks the first of `skills.answers` that is on offer, and strikes it out; or else the last item.
local function answer(menu)
  for place, wanted in ipairs(skills.answers) do
    for index, item in ipairs(menu) do
      if item.key == wanted then
        for _ = 2, index do skills.press("down") end
        table.remove(skills.answers, place)
        skills.picture("dialogue")
        return skills.press("a")
      end
    end
  end
  skills.press("up", "a")
end

--- Ends this step, and sits through any dialogue. If the level changes, the plan for it is over.
function skills.step()
  local level = skills.level()
  coroutine.yield()
  while stage.changing or skills.level() == level and level.busy do
    local speech = stage.top()
    if speech and speech.menu and speech.shown >= speech.length then
      answer(speech.menu)
    elseif speech and speech.text and speech.shown < speech.length - 12 or speech and speech.text
      and speech.shown >= speech.length then
      skills.press("a")
    else
      coroutine.yield()
    end
  end
  if skills.level() ~= level then error(skills, 0) end
end

local function cell_of(body)
  return math.floor(body.center_x / 16), math.floor(body.center_y / 16)
end

local function way_to(dx, dy)
  if math.abs(dx) > math.abs(dy) then return dx > 0 and "right" or "left" end
  return dy > 0 and "down" or "up"
end

local function is_cuttable(thing)
  return thing.data.strike and not thing.data.optic and skills.level().game.bag.sword
end

--- Swings at whatever threatens a player. Tells whether anything does.
local function defend(player)
  local level = skills.level()
  local me = level.heroes[player].body
  local foes = level.scene:find_bodies(me.x - 18, me.y - 18, 46, 46, { "enemy", "shot" })
  for _, foe in ipairs(foes) do
    local dx, dy = foe.center_x - me.center_x, foe.center_y - me.center_y
    if foe.data.strike and math.min(math.abs(dx), math.abs(dy)) < 10 + foe.height / 2 then
      hands.hold(player, way_to(dx, dy))
      hands.tap(player, "b")
      return true
    end
  end
end

--- How many steps each cell is from a goal, out to the cell of `from`.
local function flood(from, column, row)
  local level = skills.level()
  local scene, distances, queue = level.scene, { [row * 100 + column] = 0 }, { { column, row } }
  local start_column, start_row = cell_of(from)
  for _, cell in ipairs(queue) do
    if distances[start_row * 100 + start_column] then break end
    for _, way in ipairs(WAYS) do
      local x, y = cell[1] + way[1], cell[2] + way[2]
      local open = x >= 0 and y >= 0 and x < scene.map.columns and y < scene.map.rows
        and not distances[y * 100 + x] and not scene:is_solid(x * 16 + 8, y * 16 + 8)
      local thing = open and scene:find_bodies(x * 16 + 3, y * 16 + 3, 10, 10, "thing")[1]
      if open and (not thing or is_cuttable(thing) or x == start_column and y == start_row) then
        distances[y * 100 + x] = distances[cell[2] * 100 + cell[1]] + 1
        table.insert(queue, { x, y })
      end
    end
  end
  return distances
end

local routes = {}

--- One step of a player's way to the middle of a cell. Tells whether he is there.
function skills.head_for(player, column, row)
  if defend(player) then return false end
  local hero = skills.level().heroes[player]
  local x, y = cell_of(hero.body)
  local route = routes[player]
  if not route or route[row * 100 + column] ~= 0 or not route[y * 100 + x]
    or kawara.step_count() % 120 == 0 then
    route = flood(hero.body, column, row)
  end
  routes[player] = route

  local next_x, next_y = x, y
  for _, way in ipairs(WAYS) do
    local distance = route[(y + way[2]) * 100 + x + way[1]]
    if distance and distance < (route[next_y * 100 + next_x] or math.huge) then
      next_x, next_y = x + way[1], y + way[2]
    end
  end
  local dx, dy = next_x * 16 + 8 - hero.body.center_x, next_y * 16 + 8 - hero.body.center_y
  if math.abs(dx) > 2 then hands.hold(player, way_to(dx, 0)) end
  if math.abs(dy) > 2 then hands.hold(player, way_to(0, dy)) end
  local thing = hero:ahead(10, 6, "thing")[1]
  if thing and is_cuttable(thing) then hands.tap(player, "b") end
  return x == column and y == row and math.abs(dx) <= 2 and math.abs(dy) <= 2
end

--- Something to do in each step of a walk, such as steering the second player.
skills.meanwhile = function() end

function skills.walk(column, row)
  for _ = 1, 3000 do
    skills.meanwhile()
    if skills.head_for(1, column, row) then return end
    skills.step()
  end
  error(("cannot reach %d, %d in %s"):format(column, row, skills.level().name))
end

--- Walks to a cell and then on in one direction, until there is something to use, and uses it.
function skills.use(column, row, way)
  local hero = skills.level().heroes[1]
  skills.walk(column, row)
  for _ = 1, 30 do
    hands.hold(1, way)
    skills.step()
    if hero:find_usable() and hero.swinging <= 0 and hero.reeling <= 0 then
      hands.hold(1, "a")
      return skills.step()
    end
  end
end

--- Walks to a cell, and on in one direction into another level.
function skills.leave(column, row, way)
  while true do
    skills.walk(column, row)
    for _ = 1, 60 do
      hands.hold(1, way)
      skills.step()
    end
  end
end

--- One step of going for the nearest enemy that can be struck. Tells whether there is one.
function skills.hunt(player)
  local level = skills.level()
  local me, nearest, least = level.heroes[player].body, nil, math.huge
  for _, foe in ipairs(level.scene:bodies("enemy")) do
    local distance = math.abs(foe.x - me.x) + math.abs(foe.y - me.y)
    if foe.data.strike and distance < least then nearest, least = foe, distance end
  end
  if nearest then skills.head_for(player, cell_of(nearest)) end
  return nearest ~= nil
end

--- Pushes the stone in a cell along a course, such as "right 3 down 1".
function skills.push(column, row, course)
  local stone = skills.level().scene:find_bodies(column * 16 + 8, row * 16 + 8, 0, 0, "thing")[1]
  for name, count in course:gmatch("(%a+) (%d+)") do
    for _, way in ipairs(WAYS) do
      if way[3] == name then
        skills.walk(column - way[1], row - way[2])
        column, row = column + way[1] * count, row + way[2] * count
        while math.abs(stone.x - column * 16) + math.abs(stone.y - row * 16) > 0 do
          hands.hold(1, name)
          skills.step()
        end
      end
    end
  end
end

return skills
