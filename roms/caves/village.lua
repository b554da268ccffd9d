-- The title and the ending, which share the village at dusk.
local effects = require("effects")
local ui = require("ui")

local village = {}
local FLOOR, CAVE_X, TOWER_X, BEACON_Y = 204, 36, 270, 112
local NIGHT = 0x7078b8

function village.preload()
  for _, name in ipairs{ "sky", "foreground", "logo", "lit_windows" } do
    kawara.image("art/" .. name .. ".png")
  end
  kawara.music("music/village.ogg", { fade = 1 })
end

local function set_scene()
  local scene = kawara.scene()
  local sky = scene:image_layer{ image = "art/sky.png" }
  local ground = scene:image_layer{ image = "art/foreground.png" }
  local actors = scene:batch_layer()
  local motes = scene:sprite_layer{ atlas = effects.ATLAS, size = 100 }
  effects.scatter(motes, { x = 0, y = 170, width = 320, height = 40 }, 20,
    { frame = "mote", tint = 0xe0f08c, rise = 16 })
  kawara.music("music/village.ogg", { fade = 1 })
  return scene, { sky = sky, ground = ground, actors = actors, motes = motes }
end

---@param choices Choice[]
---@param best_gems? integer
---@return Act
function village.title(choices, best_gems)
  local scene, layers = set_scene()
  effects.sprite(layers.actors, CAVE_X + 44, FLOOR, { animation = "idle", flip_x = true })
  local logo = layers.actors:sprite{ image = "art/logo.png", x = 54, y = 14 }
  scene:tween(logo, { to = { y = 17 }, duration = 1.6, ease = "sine_in_out",
    yoyo = true, count = 0 })
  local menu = ui.menu(choices, 104)
  return {
    scene = scene,
    update = function() menu:update() end,
    draw = function(_, screen)
      ui.label(screen, "The beacon is cold. Fetch the ember.", 160, 78, { color = 0xfcd5b5 })
      ui.panel(screen, 97, #choices > 1 and 170 or 100, #choices * 13 + 12)
      menu:draw(screen)
      ui.label(screen, "← → run    B or Z jumps    Start or Enter pauses", 160, 225,
        { color = ui.PALE })
      if best_gems then screen:text("Best: " .. best_gems .. " gems", 4, 3, ui.PALE) end
    end,
  }
end

local function light_beacon(scene, layers)
  effects.sound("kindle")
  effects.sound("door")
  local glow = effects.glow(scene:batch_layer{ blend = "add" }, TOWER_X, BEACON_Y - 8, 0.4)
  glow.scale = 2
  scene:tween(glow, { to = { alpha = 0.5 }, duration = 0.3, yoyo = true, count = 0 })
  effects.scatter(layers.motes, { x = TOWER_X - 16, y = BEACON_Y - 20, width = 18, height = 10 },
    24, { frame = "mote", tint = 0xfdc24c, rise = 70 })
  local windows = scene:image_layer{ image = "art/lit_windows.png", alpha = 0 }
  scene:tween(windows, { to = { alpha = 1 } })
  scene:tween(layers.ground, { to = { tint = 0xffe8d0 } })
  scene:tween(layers.sky, { to = { tint = 0xc0b0e0 } })
end

---@param journey Journey
---@param on_end fun()
---@return Act
function village.ending(journey, on_end)
  local scene, layers = set_scene()
  layers.sky.tint, layers.ground.tint = NIGHT, NIGHT
  local hero = effects.sprite(layers.actors, CAVE_X, FLOOR, { animation = "run" })
  local ember = effects.sprite(layers.actors, TOWER_X - 24, FLOOR,
    { animation = "ember", visible = false })
  local seconds, story = math.floor(journey.seconds), { letters = 0 }
  local text = ("The beacon burns again.\n%d of %d gems in %d:%02d\nThank you for playing!")
    :format(journey.gems, journey.gem_count, seconds // 60, seconds % 60)
  scene:steps{
    { tween = hero, to = { x = TOWER_X - 32 }, duration = 2.6 },
    { call = function() hero.animation, ember.visible = "idle", true end,
      tween = ember, to = { x = TOWER_X, y = BEACON_Y + 2 }, duration = 1.6, ease = "sine_in_out" },
    { call = function() light_beacon(scene, layers) end, wait = 0.4 },
    { call = function() hero:play("cheer") end,
      tween = story, to = { letters = #text }, duration = 2 },
    { wait = ui.confirmed },
    { call = on_end },
  }
  return {
    scene = scene,
    update = function() end,
    draw = function(_, screen)
      if story.letters == 0 then return end
      ui.panel(screen, 30, 150, 49)
      ui.label(screen, text, 160, 38, { color = ui.CREAM, reveal = story.letters })
      if story.letters == #text then ui.label(screen, "B or Z", 160, 225, { color = ui.PALE }) end
    end,
  }
end

return village
