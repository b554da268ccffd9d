-- The dog and the sled. The player steers the dog, and the sled does the same at the same places.
local landscape = require("landscape")

local THINGS, TRAIL = landscape.THINGS, landscape.TRAIL
local JUMP_SPEED, ROPE = 245, 46

---@class Team
---@field scene kawara.Scene
---@field layer kawara.BatchLayer
---@field trimmings kawara.BatchLayer The rope and the shadows, which are drawn anew in each frame.
---@field glow kawara.Sprite
---@field ground kawara.Body
---@field dog kawara.Body
---@field sled kawara.Body
---@field leaps { x: number, vy: number }[] What the dog has done and the sled has yet to.
---@field jump_until number A press just before landing still counts.
---@field hurt? kawara.Tween The blinking after a crash.
---@field cheer? kawara.Timer Runs for a moment after a camp.
---@field hearts integer
---@field snowballs integer
---@field camps integer How many it has reached.
local Team = { HEARTS = 3, SNOWBALLS = 5 }
Team.__index = Team

---@param name string
local function play(name) kawara.sound("sounds/" .. name .. ".wav"):play() end

---@param scene kawara.Scene
---@return Team
function Team.new(scene)
  local self = setmetatable({ scene = scene, leaps = {}, jump_until = 0 }, Team)
  self.trimmings = scene:batch_layer{ z = 9, palette = landscape.palette }
  self.layer = scene:batch_layer{ z = 10, palette = landscape.palette }
  self.glow = scene:batch_layer{ z = 11, blend = "add", tint = "#705820" }:sprite{
    atlas = THINGS, tile = "glow", origin = 0.5 }
  self.ground = scene:body{ y = TRAIL, width = 200, gravity_factor = 0, collides = "fixed" }

  local function runner(type, x, animation)
    return scene:body{ type = type, x = x, y = TRAIL - 14, width = 14, height = 14, vx = 140,
      max_vx = 400, max_vy = 400, collides = "passive", sprite_offset_y = 1,
      sprite = { layer = self.layer, atlas = THINGS, animation = animation, origin = { 0.5, 1 } } }
  end
  self.sled, self.dog = runner("sled", 50, "ride"), runner("dog", 50 + ROPE, "run")
  function self.sled.sprite.on_animation_end(sprite) sprite:play("ride") end
  scene.camera:follow(self.dog, { offset = { 60, 0 }, bounds = { 0, 0, 0, 240 } })
  scene:every(0.09, function()
    if self.sled.standing and self.sled.vx > 40 then self:spray(self.sled.x - 10, TRAIL, 1, 6) end
  end)
  self:refresh()
  return self
end

function Team:refresh() self.hearts, self.snowballs, self.camps = Team.HEARTS, Team.SNOWBALLS, 0 end

--- Throws up puffs of snow.
function Team:spray(x, y, count, reach)
  for _ = 1, count do
    local puff = self.layer:sprite{ atlas = THINGS, x = x, y = y, origin = 0.5 }
    puff:play("puff", { once = true })
    puff.on_animation_end = puff.remove
    self.scene:tween(puff, { duration = 0.35, ease = "quad_out",
      to = { x = x + math.random(-reach, reach) + self.dog.vx / 8, y = y - math.random(reach) } })
  end
end

---@private
function Team:leap(vy)
  self.dog.vy = vy
  table.insert(self.leaps, { x = self.dog.x, vy = vy })
end

function Team:jump() self.jump_until = self.scene.time + 0.12 end

function Team:cut_jump()
  if self.dog.vy < -150 then self:leap(-150) end
end

function Team:throw()
  if self.snowballs == 0 then
    kawara.tone{ frequency = 110, duration = 0.06, volume = 0.2 }
    return
  end
  self.snowballs = self.snowballs - 1
  play("throw")
  self.sled.sprite:play("throw", { restart = true })
  local height = TRAIL - self.sled.y -- From up in the air, it is aimed down.
  local ball = self.scene:body{ type = "snowball", x = self.sled.x, y = self.sled.y - 12, width = 8,
    height = 8, vx = self.dog.vx + 300, vy = height * 2.5 - 80, max_vx = 800, gravity_factor = 0.2,
    sprite = { layer = self.layer, atlas = THINGS, tile = "snowball" } }
  self.scene:after(0.9, function() ball:remove() end)
end

function Team:crash()
  if self.hearts == 0 or self.hurt and self.hurt.exists then return end
  self.hearts, self.dog.vx = self.hearts - 1, 40
  play("crash")
  self.scene.camera:shake({ 4, 0 }, 0.3)
  self.hurt = self.scene:tween(self.layer,
    { to = { alpha = 0.25 }, duration = 0.08, yoyo = true, count = 7 })
end

function Team:restock()
  self.snowballs, self.hearts = Team.SNOWBALLS, math.min(self.hearts + 1, Team.HEARTS)
  self.camps = self.camps + 1
  self.cheer = self.scene:after(1.5, function() self.cheer = nil end)
  play("restock")
end

---@param pace number Pixels a second, which it works up or down to.
function Team:update(pace)
  local dog, sled = self.dog, self.sled
  dog.vx = dog.vx + math.max(-2, math.min(pace - dog.vx, 2))
  sled.x, sled.vx, self.ground.x = dog.x - ROPE, dog.vx, dog.x - 100

  if dog.standing and dog.sprite.animation == "leap" then play("land") end
  if dog.standing and self.scene.time < self.jump_until then
    self.jump_until = 0
    self:leap(-JUMP_SPEED)
    play("jump")
  end
  if self.leaps[1] and sled.x >= self.leaps[1].x then sled.vy = table.remove(self.leaps, 1).vy end

  dog.sprite:play(dog.vx < 10 and "sit" or dog.standing and dog.vy == 0 and "run" or "leap")
  dog.sprite.rotation, sled.sprite.rotation = dog.vy / 900, sled.vy / 1100
end

function Team:draw()
  local dog, sled, trimmings = self.dog, self.sled, self.trimmings
  local nose = sled.y + 10 + sled.sprite.rotation * 18
  trimmings:clear()
  trimmings:draw(THINGS, "shadow", dog.x - 6, TRAIL - 1, { alpha = 0.25 })
  trimmings:draw(THINGS, "shadow", sled.x - 10, TRAIL - 1, { alpha = 0.25, width = 38 })
  trimmings:line(sled.x + 24, nose, dog.x + 4, dog.y + 4, "#9c2440")
  self.glow.x, self.glow.y, self.glow.alpha = sled.x + 23, nose - 6, landscape.darkness
end

return Team
