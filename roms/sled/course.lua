-- What lies on the trail. Camps come round for ever, and each queues the obstacles after it.
local landscape = require("landscape")

local course = { METER = 10 }

local LEG = 200 * course.METER
local MOST_SNOWMEN = 4 -- In a leg, so that a careful player has a snowball for each.
local KINDS = {
  rock = { width = 12, height = 9 },
  boulder = { width = 18, height = 15 },
  logs = { width = 20, height = 14 },
  snowman = { width = 14, height = 48, bursts = true }, -- Too tall to jump.
  owl = { width = 12, height = 12, altitude = 34, vx = -30 }, -- Stay down.
  camp = { width = 8, height = 100 },
}
local OBSTACLES = { "rock", "snowman", "logs", "boulder", "owl" }

local track ---@type kawara.Track

---@param leg integer From 0. Later ones are faster, and so have longer gaps that pass sooner.
local function queue_leg(leg)
  local distance, snowmen = leg * LEG + 420, 0
  while distance < (leg + 1) * LEG - 200 do
    local kind = OBSTACLES[math.random(math.min(3 + leg, #OBSTACLES))]
    if kind == "snowman" then snowmen = snowmen + 1 end
    if kind == "snowman" and snowmen > MOST_SNOWMEN then kind = "rock" end
    track:add{ kind = kind, distance = distance, length = 32 }
    distance = distance + math.random(170, 280) + math.min(leg, 6) * 8
  end
end

---@param scene kawara.Scene
---@param team Team
function course.build(scene, team)
  track = scene:track{ y = landscape.TRAIL, margin = 48 }
  local layer = scene:batch_layer{ z = 5, palette = landscape.palette }

  ---@param body kawara.Body
  ---@param other kawara.Body
  local function touch(body, other)
    if body.type == "camp" then
      if other.type ~= "dog" or team.hearts == 0 then return end
      body.check_against = false
      team:restock()
    elseif other.type == "dog" or KINDS[body.type].bursts then
      if other.type == "dog" then team:crash() else other:remove() end
      kawara.sound("sounds/burst.wav"):play()
      team:spray(body.center_x, body.center_y + 6, 14, 24)
      track:take_back(body.data)
    end
  end

  -- A piece that comes round again still has its body.
  function track.on_enter(_, piece)
    local kind = KINDS[piece.kind]
    piece.body = piece.body or scene:body{
      type = piece.kind, width = kind.width, height = kind.height, gravity_factor = 0,
      data = piece, on_touch = touch,
      sprite = { layer = layer, atlas = landscape.THINGS, animation = piece.kind,
        origin = { 0.5, 1 } },
      sprite_offset_y = piece.kind == "camp" and -7 or 2 }
    local body = piece.body
    body.x, body.y, body.vx = piece.x, piece.y - kind.height - (kind.altitude or 0), kind.vx or 0
    body.check_against, body.sprite.visible = { "dog", "snowball" }, true
    if piece.kind == "camp" then queue_leg(math.floor(piece.distance / LEG)) end
  end

  function track.on_leave(_, piece)
    piece.body.vx, piece.body.check_against, piece.body.sprite.visible = 0, false, false
  end
end

---@param x number Where the first leg begins.
function course.restart(x)
  track:clear()
  track.x = x
  track:add{ kind = "camp", distance = LEG, length = 8, period = LEG }
  queue_leg(0)
end

return course
