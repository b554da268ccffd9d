-- A player: walks, swings the sword, and uses or pushes what stands in front.
local audio = require("audio")
local effects = require("world.effects")
local progress = require("progress")
local story = require("story")

---@class Hero
---@field level Level
---@field pad kawara.Pad
---@field color string On the map.
---@field body kawara.Body
---@field lantern kawara.Light
---@field bubble kawara.Sprite Shows over what can be used.
---@field dx integer With dy, the way that the hero faces. One of them is 0.
---@field dy integer
---@field swinging number Seconds left, as are the next two.
---@field reeling number
---@field safe number
---@field struck table<kawara.Body, boolean> By this swing.
local Hero = {}
Hero.__index = Hero

local LOOKS = {
  { atlas = "art/hero.aseprite", color = "#f5873a" },
  { atlas = "art/friend.aseprite", color = "#45a8e0" },
}
local SPEED, KNOCKBACK = 84, 150
local SWING_SECONDS, REEL_SECONDS, SAFE_SECONDS = 0.23, 0.16, 1.2

---@param level Level
---@param number integer Of the player.
---@param x number
---@param y number
---@return Hero
function Hero.new(level, number, x, y)
  local look, scene = LOOKS[number], level.scene
  local hero = setmetatable({ level = level, pad = kawara.pad(number), color = look.color,
    dx = 0, dy = y > scene.map.height / 2 and -1 or 1, swinging = 0, reeling = 0, safe = 0,
    struck = {} }, Hero)

  -- The body is only as large as the feet, so that the head may pass in front of things.
  hero.body = scene:body{ x = x - 5, y = y - 5, width = 10, height = 10, round = true,
    type = "hero", collides = "passive", data = hero }
  hero.body.sprite = level.actors:sprite{ atlas = look.atlas,
    origin = kawara.tileset(look.atlas):pivot() }
  hero.body.sprite_offset_y = 3
  hero.lantern = scene:light{ follow = hero.body, radius = 96, color = "#e0a030", steps = 6,
    shadows = true }
  hero.bubble = level.glow:sprite{ atlas = "art/icons.aseprite", animation = "talk",
    origin = { 0.5, 1 } }
  hero:stop()
  return hero
end

---@param action "stand"|"walk"|"swing"
function Hero:show(action)
  self.body.sprite.flip_x = self.dx < 0
  self.body.sprite:play(action .. (self.dy > 0 and "_down" or self.dy < 0 and "_up" or "_side"))
end

function Hero:stop()
  self.body.vx, self.body.vy, self.swinging, self.reeling = 0, 0, 0, 0
  self.body.sprite.alpha, self.bubble.visible = 1, false
  self.lantern.visible = self.level.game.bag.lantern ~= nil
  self:show("stand")
end

--- The bodies in a square in front of the hero.
---@param distance number To its middle.
---@param size number
---@param types kawara.BodyTypes
---@return kawara.Body[]
function Hero:ahead(distance, size, types)
  local x, y = self.body.center_x + self.dx * distance, self.body.center_y + self.dy * distance
  return self.level.scene:find_bodies(x - size / 2, y - size / 2, size, size, types)
end

function Hero:walk()
  local x, y = self.pad.x, self.pad.y
  local length = math.max(1, math.sqrt(x * x + y * y)) -- No faster on a diagonal.
  self.body.vx, self.body.vy = SPEED * x / length, SPEED * y / length
  if x == 0 and y == 0 then return self:show("stand") end

  -- On a diagonal the hero keeps facing as before, if that is one of its two ways.
  if x * self.dx + y * self.dy < math.max(math.abs(x), math.abs(y)) * 0.9 then
    local sideways = math.abs(x) > math.abs(y)
    self.dx = sideways and (x > 0 and 1 or -1) or 0
    self.dy = sideways and 0 or (y > 0 and 1 or -1)
  end
  self:show("walk")

  local thing = self:ahead(6, 1, "thing")[1]
  if thing and thing.data.push then thing.data.push(self) end
end

function Hero:cut()
  for _, body in ipairs(self:ahead(12, 26, { "thing", "enemy", "shot" })) do
    if body.exists and body.data.strike and not self.struck[body] then
      self.struck[body] = true
      body.data.strike(self)
    end
  end
end

---@return kawara.Body?
function Hero:find_usable()
  for _, thing in ipairs(self:ahead(10, 8, "thing")) do
    if thing.data.use then return thing end
  end
end

function Hero:act()
  local usable = self:find_usable()
  self.bubble.visible = usable ~= nil
  if usable then self.bubble.x, self.bubble.y = usable.center_x, usable.y - 6 end

  if usable and self.pad:pressed("a") then
    usable.data.use(self)
  elseif self.pad:pressed("b") and self.level.game.bag.sword then
    self.body.vx, self.body.vy, self.swinging, self.struck = 0, 0, SWING_SECONDS, {}
    self:show("swing")
    audio.play("swing", 0.9 + math.random() * 0.2)
  end
end

---@param dt number
function Hero:update(dt)
  self.safe = math.max(self.safe - dt, 0)
  self.body.sprite.alpha = self.safe * 10 % 2 > 1 and 0.4 or 1
  if self.reeling > 0 then
    self.reeling = self.reeling - dt
  elseif self.swinging > 0 then
    self.swinging = self.swinging - dt
    self:cut()
  else
    self:walk()
    self:act()
  end
end

---@param by kawara.Body
function Hero:hurt(by)
  local level, body = self.level, self.body
  if self.safe > 0 or level.busy then return end
  local angle = math.atan(body.center_y - by.center_y, body.center_x - by.center_x)
  self:stop()
  body.vx, body.vy = math.cos(angle) * KNOCKBACK, math.sin(angle) * KNOCKBACK
  self.reeling, self.safe = REEL_SECONDS, SAFE_SECONDS
  effects.flash(level.scene, body.sprite)
  level:shake(3, 0.2)
  audio.play("hurt")

  level.game.hearts = level.game.hearts - 1
  if level.game.hearts > 0 then return end
  if progress.drink_tonic(level.game) then
    audio.play("kindle", 1.4)
  else
    level:cutscene(story.fall)
  end
end

return Hero
