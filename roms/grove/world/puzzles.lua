-- Stones to push onto plates, and mirrors to turn. Each raises the flag "NAME.solved" of its level.
local audio = require("audio")
local story = require("story")

---@type table<string, Spawner>
local spawn = {}

local CELL = 16
local PUSH_FRAMES, SLIDE_SECONDS = 10, 0.25

---@param level Level
---@param x number
---@param y number
---@return kawara.Body?
local function thing_at(level, x, y)
  return level.scene:find_bodies(x, y, 0, 0, "thing")[1]
end

---@param level Level
local function check_plates(level)
  local solved = true
  for _, plate in ipairs(level.scene:bodies("plate")) do
    local is_down = thing_at(level, plate.center_x, plate.center_y) ~= nil
    if is_down and not plate.data.light.visible then audio.play("acorn", 0.5) end
    plate.data.light.visible, solved = is_down, solved and is_down
  end
  if solved then level:cutscene(story.solve) end
end

function spawn.Plate(level, object)
  local solved = level.game.flags[level.name .. ".solved"] == true
  local plate = level.scene:body{ object = object, type = "plate", ghost = true, sprite = {
    atlas = "art/things.aseprite", animation = solved and "plate_down" or "plate",
    layer = level.floor } }
  plate.data.light = level.scene:light{ follow = plate, radius = 48, color = "#30c090", steps = 5,
    visible = solved }
end

function spawn.Stone(level, object)
  local scene, flag = level.scene, level.name .. ".solved"
  if level.game.flags[flag] then return end
  local stone = level:add_thing(object, "stone")
  local pushed, last_push, sliding = 0, 0, false

  function stone.data.push(hero)
    local now = kawara.step_count()
    pushed, last_push = last_push == now - 1 and pushed + 1 or 1, now
    if sliding or pushed < PUSH_FRAMES or level.game.flags[flag] then return end

    local x, y = stone.x + hero.dx * CELL, stone.y + hero.dy * CELL
    local in_the_way = scene:find_bodies(x, y, CELL, CELL, { "thing", "hero" })
    if x < CELL or #in_the_way > 0 or scene:is_solid(x, y, CELL, CELL) then return end
    sliding = true
    audio.play("grind")
    scene:tween(stone, { to = { x = x, y = y }, duration = SLIDE_SECONDS, on_end = function()
      sliding, pushed = false, 0
      check_plates(level)
    end })
  end
end

--- Follows the ray from the lens, cell by cell, to a wall or to a thing that stops it.
---@param level Level
---@return number[] corners x and y in turn.
---@return table<kawara.Body, boolean> reached
local function trace_ray(level)
  local lens = level.named.lens
  local x, y, dx, dy = lens.center_x, lens.center_y, 1, 0
  local corners, reached = { x + 6, y }, {}
  repeat
    x, y = x + dx * CELL, y + dy * CELL
    local thing = thing_at(level, x, y)
    local optic = thing and thing.data.optic
    if thing and optic then reached[thing] = true end
    if thing and optic == "mirror" then
      if thing.data.rising then dx, dy = -dy, -dx else dx, dy = dy, dx end
      table.move({ x, y }, 1, 2, #corners + 1, corners)
    end
  until thing and not optic or level.scene:is_solid(x, y) or y > level.scene.map.height

  table.move({ x - dx * CELL / 2, y - dy * CELL / 2 }, 1, 2, #corners + 1, corners)
  return corners, reached
end

--- Draws the ray, and lights what it reaches.
---@param level Level
---@return boolean solved
local function shine(level)
  local corners, reached = trace_ray(level)
  local ray = level.named.lens.data.ray
  ray:clear()
  ray:line(corners, { color = "#ffb040", alpha = 0.45, thickness = 3, blend = "add" })
  ray:line(corners, "#fff1a0")

  local solved = true
  for _, thing in ipairs(level.scene:bodies("thing")) do
    local optic, is_lit = thing.data.optic, reached[thing] == true
    if optic then thing.data.light.visible = is_lit end
    if optic == "crystal" then
      thing.sprite.animation, solved = is_lit and "crystal_lit" or "crystal", solved and is_lit
    end
  end
  return solved
end

function spawn.Lens(level, object)
  local lens = level:add_thing(object, "lens")
  -- The ray is traced along the floor, and drawn at the height of the mirrors.
  lens.data.ray = level.scene:batch_layer{ z = level.glow.z, y = -5 }
  level.named.lens = lens
  level.scene:light{ follow = lens, radius = 80, spread = math.pi / 3, color = "#e0a030" }
  level.scene:script(function() -- By then, all the mirrors are there.
    if shine(level) then level:raise(level.name .. ".solved") end
  end)
end

function spawn.Crystal(level, object)
  local crystal = level:add_thing(object, "crystal", { optic = "crystal" })
  crystal.data.light = level.scene:light{ follow = crystal, radius = 56, color = "#30c090",
    steps = 5 }
end

--- A rising one is "/". How each is turned is a flag, so the room stays as it was left.
function spawn.Mirror(level, object, fields)
  local flags, turned = level.game.flags, "mirror." .. fields.iid
  local mirror = level:add_thing(object, "mirror_rising", { optic = "mirror" })
  mirror.data.light = level.scene:light{ follow = mirror, radius = 32, color = "#e0a030",
    steps = 4 }

  local function pose()
    mirror.data.rising = fields.rising ~= (flags[turned] == true)
    mirror.sprite.animation = mirror.data.rising and "mirror_rising" or "mirror_falling"
  end

  local function turn()
    flags[turned] = not flags[turned]
    pose()
    audio.play("grind", 2)
    level.scene:tween(mirror.sprite, { from = { scale_x = 0.3 }, to = { scale_x = 1 },
      duration = 0.5, ease = "elastic_out" })
    if shine(level) then level:cutscene(story.solve) end
  end

  pose()
  mirror.data.use, mirror.data.strike = turn, turn
  level:when(level.name .. ".solved", function() mirror.data.use, mirror.data.strike = nil, nil end)
end

return spawn
