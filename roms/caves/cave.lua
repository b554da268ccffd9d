-- One level being played: its layers, what is in them, the scores and the pause menu.
local effects = require("effects")
local enemies = require("enemies")
local Hero = require("hero")
local Light = require("light")
local stage = require("stage")
local things = require("things")
local ui = require("ui")

local pad = kawara.pad(1)
local BACKDROPS = { { file = "_far.png", factor = 0.2 }, { file = "_near.png", factor = 0.45 } }

---@class Cave: Act
---@field level Level
---@field backdrops kawara.ImageLayer[]
---@field scenery kawara.TileLayer[]
---@field actors kawara.BatchLayer In the light and shadow.
---@field lit kawara.BatchLayer What shines by itself.
---@field glows kawara.BatchLayer Adds to what is behind it.
---@field motes kawara.SpriteLayer
---@field light Light
---@field flood? Flood
---@field hero Hero
---@field checkpoint { x: number, y: number }
---@field gems integer
---@field gem_count integer
---@field banner? { text: string, letters: number }
---@field menu? Menu While paused.
---@field on_finish fun(cave: Cave)
---@field on_leave fun()
local Cave = {}
Cave.__index = Cave

---@param level Level
function Cave.preload(level)
  kawara.map(level.map)
  for _, backdrop in ipairs(BACKDROPS) do kawara.image("art/" .. level.name .. backdrop.file) end
  kawara.sound("music/" .. level.name .. ".ogg")
end

--- The far one, and the next time the near one.
function Cave:add_backdrop()
  local scene, index = self.scene, #self.backdrops + 1
  local backdrop, screen = BACKDROPS[index], kawara.screen
  local image = kawara.image("art/" .. self.level.name .. backdrop.file)
  local climb = (image.height - screen.height) / (scene.map.height - screen.height)
  self.backdrops[index] = scene:image_layer{ image = image, repeat_x = true, z = index - 10,
    scroll_factor = { backdrop.factor, math.min(climb, backdrop.factor) } }
end

function Cave:add_layers()
  local scene = self.scene
  local rock, glow = scene:layer("rock"), scene:layer("glow")
  self.scenery = { scene:layer("wall"), scene:layer("decor"), rock, glow }
  self.actors = scene:batch_layer{ z = rock.z - 5 }
  self.light = Light.new(scene, self.level.shadow, rock.z + 5)
  self.glows = scene:batch_layer{ z = glow.z + 1, blend = "add" }
  self.motes = scene:sprite_layer{ atlas = effects.ATLAS, z = glow.z + 2, size = 400 }
  self.lit = scene:batch_layer{ z = glow.z + 3, sort = "depth" }
end

function Cave:add_motes()
  effects.scatter(self.motes, self.scene.map, 60,
    { frame = "mote", tint = self.level.motes, rise = 30 })
end

---@param object kawara.MapObject
function Cave:add_object(object)
  local class = object.class:gsub("^Entity", ""):lower() -- Weltmeister's EntityGem is Tiled's gem.
  if class == "start" then
    self.hero, self.checkpoint = Hero.new(self, object), { x = object.x + 8, y = object.y + 16 }
  else
    assert(things[class] or enemies[class], "no such class: " .. class)(self, object)
  end
end

function Cave:begin()
  self:follow_hero()
  self:announce(self.level.title)
  kawara.music("music/" .. self.level.name .. ".ogg", { fade = 1 })
  self.scene.paused = false
end

---@param level Level
---@return Cave
function Cave.new(level, on_finish, on_leave)
  local scene = kawara.scene{ map = level.map, collision = "collision", gravity = 900,
    paused = true }
  local chores = { Cave.add_backdrop, Cave.add_backdrop, Cave.add_layers, Cave.add_motes,
    Cave.add_motes }
  local objects = scene.map:objects()
  for first = 1, #objects, 16 do
    table.insert(chores, function(cave)
      for n = first, math.min(first + 15, #objects) do cave:add_object(objects[n]) end
    end)
  end
  table.insert(chores, Cave.begin)
  return setmetatable({ scene = scene, level = level, chores = chores, backdrops = {}, gems = 0,
    gem_count = 0, on_finish = on_finish, on_leave = on_leave }, Cave)
end

function Cave:follow_hero()
  local camera, body = self.scene.camera, self.hero.body
  camera.x, camera.y = body.center_x, body.center_y
  camera:follow(body, { speed = 0.2, offset = { 0, -22 }, dead_zone = { 12, 20 },
    bounds = self.scene.map })
end

---@param text string
function Cave:announce(text)
  local banner = { text = text, letters = 0 }
  self.banner = banner
  self.scene:steps{
    { tween = banner, to = { letters = #text }, duration = 0.6, delay = 0.3 },
    { wait = 1.8 },
    { call = function() self.banner = self.banner ~= banner and self.banner or nil end },
  }
end

function Cave:lose_hero()
  local hero, camera = self.hero, self.scene.camera
  hero:freeze("hurt")
  hero:flash("puff")
  hero:launch(260)
  hero.hearts, hero.body.ghost, hero.body.gravity_factor = 0, true, 1
  camera:follow()
  camera:shake(4, 0.4)
  effects.sound("hurt", 0.7)
  self.scene:after(0.6, function()
    stage.behind_curtain(function()
      hero:revive(self.checkpoint.x, self.checkpoint.y)
      if self.flood then self.flood:fall_back(self.checkpoint.y) end
      self:follow_hero()
    end)
  end)
end

function Cave:finish()
  if self.hero.frozen then return end
  self.hero:freeze("cheer")
  effects.sound("door")
  self.scene:after(1.2, function() self:on_finish() end)
end

function Cave:pause()
  local function resume() self.menu, self.scene.paused = nil, false end
  self.scene.paused = true
  self.menu = ui.menu({ { "Resume", resume }, { "Back to the title", self.on_leave } }, 84)
end

function Cave:update(dt)
  if self.menu then return self.menu:update() end
  if pad:pressed("start") and not self.hero.frozen then return self:pause() end
  self.hero:update(dt)
  if self.flood then self.flood:update(dt) end
end

---@param screen kawara.Screen
function Cave:draw(screen)
  self.hero:carry_lantern()
  if self.flood then self.flood:draw() end

  for n = 1, Hero.HEARTS do
    screen:draw(effects.ATLAS, n <= self.hero.hearts and "heart" or "lost_heart", n * 12 - 6, 6)
  end
  screen:draw(effects.ATLAS, "gem_0", screen.width - 17, 6)
  screen:text(self.gems .. "/" .. self.gem_count, screen.width - 20, 6,
    { align = "right", color = ui.CREAM, shadow = 0x0d0b1a })
  if self.menu then
    ui.panel(screen, 74, 180, 92)
    self.menu:draw(screen)
    ui.label(screen, "← → run\nB, Z or Space jumps and swims\n↓ and jump drops through planks",
      160, 122, { color = 0x8796ad })
  elseif self.banner then
    ui.label(screen, self.banner.text, 160, 36, { scale = 2, reveal = self.banner.letters })
  end
end

return Cave
