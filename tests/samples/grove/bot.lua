-- Plays roms/grove from its title to its ending, in place of its main.lua: see record.sh.
-- It has a plan for each level, which starts over if the hero falls.
local hands = require("hands")
require("game")
local skills = require("skills")
local stage = require("stage")

local idle, leave, picture, press = skills.idle, skills.leave, skills.picture, skills.press
local step, use, walk = skills.step, skills.use, skills.walk

local function begin()
  idle(110)
  picture("title")
  press("down", "a", "right")
  picture("options")
  press("left", "down", "left", "b", "up", "a", "down", "a") -- The second slot.
  idle(8)
  hands.type("Zoё")
  press("down", "down", "down", "a") -- And an "a" from the grid.
  picture("naming")
  press("start")
end

--- Looks in the bag, leaves for the title, and continues from the slot.
local function take_a_break()
  press("start", "right")
  idle(20)
  picture("bag")
  press("up", "a", "a", "down")
  picture("slots")
  press("a", "a")
  step()
end

local plans = {}

function plans.Village(game)
  step()
  if not game.bag.lantern then use(17, 19, "up") end
  if not game.bag.sword then use(31, 15, "up") end
  if game.bag.bell then
    use(26, 23, "right")
    use(24, 20, "up")
  end
  walk(20, 14)
  picture("village")
  leave(19, 1, "up")
end

function plans.Wood(game, level)
  if not game.flags.cat_found then
    use(30, 36, "up")
    use(9, 33, "up")
    picture("wood")
    use(46, 35, "up")
    use(49, 13, "up")
  end
  if game.bag.bell then
    use(50, 16, "right")
    leave(27, 44, "down")
  end
  if not game.flags["Wood.solved"] then
    use(8, 13, "up")
    if level.game.flags["Wood.solved"] then take_a_break() end
  end
  walk(27, 11)
  picture("tree")
  leave(27, 10, "up")
end

function plans.Hall(game)
  if not game.flags["Nest.chest"] then leave(1, 7, "left") end
  if not game.flags["Stones.chest"] then leave(18, 7, "right") end
  if not game.flags["Hall.solved"] then use(9, 3, "up") end
  leave(9, 3, "up")
end

function plans.Nest(game)
  while not game.flags["Nest.solved"] do
    if not skills.hunt(1) then skills.head_for(1, 10, 10) end
    step()
  end
  use(9, 8, "up")
  leave(18, 7, "right")
end

function plans.Stones(game)
  if not game.flags["Stones.solved"] then
    skills.push(6, 8, "right 1 up 1 right 8 down 2 right 1")
    picture("stones")
    skills.push(4, 6, "right 3 down 1 right 8 up 3 right 1")
    skills.push(4, 10, "up 2 right 6 down 2")
    step()
  end
  use(17, 7, "right")
  leave(1, 7, "left")
end

function plans.Mirrors(game, level)
  -- Each mirror on the ray's way, and whether it must be "/".
  for _, want in ipairs{ { 5, 11, true }, { 5, 5, true }, { 8, 5, false }, { 8, 12, false },
    { 16, 12, true }, { 16, 7, false }, { 13, 7, false } } do
    local column, row, rising = table.unpack(want)
    local mirror = level.scene:find_bodies(column * 16 + 8, row * 16 + 8, 0, 0, "thing")[1]
    while mirror.data.rising ~= rising and not game.flags["Mirrors.solved"] do
      use(column, row - 1, "down")
      step()
    end
  end
  picture("mirrors")
  leave(9, 3, "up")
end

function plans.Lair(_, level)
  if #level.heroes == 1 then hands.hold(2, "start") end
  step()
  step()
  function skills.meanwhile()
    if level.scene.exists and not skills.hunt(2) then skills.head_for(2, 7, 12) end
  end
  walk(9, 10)
  while true do
    local brazier = level.scene:find_bodies(4 * 16 + 8, 11 * 16 + 8, 0, 0, "thing")[1]
    if brazier.data.use then use(4, 12, "up") end
    if not skills.hunt(1) then skills.head_for(1, 4, 12) end
    if level.boss and level.boss.hearts <= 10 and #level.scene:bodies("shot") > 12 then
      picture("moth")
    end
    skills.meanwhile()
    step()
  end
end

local function play()
  hands.write("kawara replay 2")
  hands.write("# From the title to the ending. Written by tests/samples/grove/record.sh.")
  hands.write("0 pads=1,2")
  skills.answers = { "elder_what", "elder_go", "smith_honest", "owl_lamps", "pedlar_tonic",
    "moth_spare" }
  begin()
  repeat idle(1) until skills.level() and not stage.changing

  while skills.level() do
    local level = skills.level()
    skills.meanwhile = function() end
    local _, why = pcall(plans[level.name], level.game, level)
    assert(why == skills, why)
  end
  idle(200)
  picture("ending")
  hands.write(kawara.step_count() .. " end")
  kawara.quit()
  idle(math.maxinteger)
end

local bot, update = coroutine.wrap(play), kawara.update
function kawara.update(dt)
  bot()
  hands.commit()
  update(dt)
end
