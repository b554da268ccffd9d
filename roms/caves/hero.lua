-- Running, jumping, swimming and getting hurt. Speeds are in pixels a second.
local effects = require("effects")

local pad, keyboard = kawara.pad(1), kawara.keyboard
local JUMP, STROKE, BOUNCE = 315, 135, 230
local GRACE = 0.1 -- A jump counts this long after leaving a ledge, or before landing.
local MOVES = {
  ground = { push = 1000, friction = 1100, speed = 110, fall = 330, gravity = 1 },
  air = { push = 750, friction = 350, speed = 110, fall = 330, gravity = 1 },
  water = { push = 380, friction = 160, speed = 78, fall = 55, gravity = 0.28 },
}

---@class Hero
---@field cave Cave
---@field body kawara.Body
---@field hearts integer
---@field lamp Lamp
---@field glow kawara.Sprite
---@field place "ground"|"air"|"water"
---@field jumping boolean Whether letting go of the button would cut the jump short.
---@field foothold number The height of the latest ground.
---@field footing number Each of these counts down in seconds.
---@field wish number
---@field stunned number
---@field safe number
---@field frozen? boolean
local Hero = { HEARTS = 3 }
Hero.__index = Hero

---@param cave Cave
---@param start kawara.MapObject
---@return Hero
function Hero.new(cave, start)
  return setmetatable({
    cave = cave, hearts = Hero.HEARTS, lamp = {}, place = "air", jumping = false,
    foothold = start.y, footing = 0, wish = 0, stunned = 0, safe = 0,
    glow = effects.glow(cave.glows, 0, 0, 0.4),
    body = cave.scene:body{ object = start, width = 9, height = 15, type = "hero", max_vy = 600,
      collides = "passive", grip = true, stick = true, corner_slip = 3,
      sprite = { atlas = effects.ATLAS, layer = cave.lit, animation = "idle", depth = 1 } },
  }, Hero)
end

function Hero:flash(animation)
  effects.flash(self.cave.lit, animation, self.body.center_x, self.body.y + self.body.height)
end

--- Flattens the sprite for a moment, or with a negative amount stretches it.
function Hero:squash(amount)
  self.cave.scene:tween(self.body.sprite, { duration = 0.12,
    from = { scale_x = 1 + amount, scale_y = 1 - amount }, to = { scale_x = 1, scale_y = 1 } })
end

--- Throws the hero upwards.
function Hero:launch(speed)
  self.body.vy, self.footing, self.wish, self.jumping = -speed, 0, 0, false
end

--- Off an enemy's back: higher for as long as the button is held.
function Hero:bounce()
  self:launch((pad:held("a", "b") or keyboard:held("space")) and JUMP or BOUNCE)
end

---@param source kawara.Body
function Hero:hurt(source)
  if self.safe > 0 or self.frozen then return end
  self.hearts, self.stunned, self.safe = self.hearts - 1, 0.4, 1.6
  if self.hearts == 0 then return self.cave:lose_hero() end
  self:launch(self.place == "water" and 70 or 220)
  self.body.vx = self.body.center_x < source.center_x and -100 or 100
  self.cave.scene.camera:shake(3, 0.25)
  effects.sound("hurt")
end

--- Takes the controls away.
function Hero:freeze(animation)
  local body = self.body
  self.frozen, body.ax, body.vx, body.sprite.alpha = true, 0, 0, 1
  body.sprite:play(animation)
end

function Hero:revive(x, y)
  local body = self.body
  body.center_x, body.y, body.vy, body.ghost = x, y - body.height, 0, false
  self.frozen, self.hearts, self.stunned, self.safe = false, Hero.HEARTS, 0, 1
  self.foothold = y
end

function Hero:find_place()
  local body, flood = self.body, self.cave.flood
  local place = body.standing and "ground" or "air"
  if body.standing then self.foothold = body.y + body.height end
  if flood and body.center_y > flood.y then
    if flood.kind == "lava" then return self.cave:lose_hero() end
    place = "water"
  end
  if place == self.place then return end
  if place == "water" or self.place == "water" then
    effects.flash(self.cave.lit, "splash", body.center_x, flood.y)
    effects.sound("splash", place == "water" and 1 or 1.4)
  elseif place == "ground" then
    self:flash("dust")
    self:squash(0.2)
    effects.sound("land")
  end
  self.place = place
end

function Hero:jump()
  local body = self.body
  if self.place == "water" and body.y > self.cave.flood.y + 2 then
    self:launch(STROKE)
    effects.sound("swim")
  elseif self.footing > 0 and pad:held("down") then
    body.drop_through, self.wish = true, 0
  elseif self.footing > 0 or self.place == "water" then
    self:launch(JUMP)
    self:squash(-0.2)
    self.jumping = true
    effects.sound("jump")
  end
end

function Hero:steer(dt)
  local body, move = self.body, MOVES[self.place]
  local direction = self.stunned > 0 and 0 or pad.x
  body.ax, body.friction_x, body.max_vx = direction * move.push, move.friction, move.speed
  body.gravity_factor, body.drop_through = move.gravity, false
  if body.vy > move.fall then body.vy = move.fall end
  if direction ~= 0 then body.sprite.flip_x = direction < 0 end

  self.footing = self.place == "ground" and body.vy > -JUMP / 2 and GRACE or self.footing - dt
  self.wish = (pad:pressed("a", "b") or keyboard:pressed("space")) and GRACE or self.wish - dt
  if self.wish > 0 and self.stunned <= 0 then self:jump() end
  if self.jumping and not (pad:held("a", "b") or keyboard:held("space")) then
    self.jumping = false
    if body.vy < 0 then body.vy = body.vy * 0.45 end
  end
end

function Hero:pose()
  if self.stunned > 0 then return "hurt" end
  if self.body.standing then return self.body.ax ~= 0 and "run" or "idle" end
  if self.place == "water" then return "swim" end
  return self.body.vy < 0 and "jump" or "fall"
end

function Hero:update(dt)
  if not self.frozen then self:find_place() end
  if self.frozen then return end
  self.stunned, self.safe = self.stunned - dt, self.safe - dt
  self:steer(dt)
  self.body.sprite:play(self:pose())
  self.body.sprite.alpha = self.safe > 0 and self.safe % 0.16 < 0.08 and 0.4 or 1
end

--- Call it once the body has moved.
function Hero:carry_lantern()
  local body = self.body
  self.glow.x, self.glow.y = body.center_x + (body.sprite.flip_x and -6 or 6), body.y + 10
  self.cave.light:shine(self.lamp, body.center_x, body.center_y, 9)
end

return Hero
