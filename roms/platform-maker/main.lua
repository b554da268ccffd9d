-- A world of 3x2 screens, whose coins are out of reach until you draw a way to them.
local editor, hints = require("editor"), require("hints")

local pad, keyboard = kawara.pad(1), kawara.keyboard
local scene, hero, hint_layer
local coins, coin_count, grace = 0, 0, 0

local function collect(coin)
  coins = coins + 1
  kawara.sound("coin.wav"):play{ pitch = 1 + coins / 16 }
  coin:remove()
end

function kawara.load()
  scene = kawara.scene{ map = "world.tmx", dynamic = "ground", collision = "ground", gravity = 800 }
  -- With no `grip` or `stick`, it slides down slopes and flies off their tops as in Impact.
  hero = scene:body{ object = scene.map:object("start"), width = 10, height = 15, type = "hero",
    friction_x = 800, max_vx = 110, max_vy = 320,
    sprite = { atlas = "hero.json", layer = "actors" } }
  for _, object in ipairs(scene.map:objects{ class = "coin" }) do
    scene:body{ object = object, gravity_factor = 0, ghost = true, check_against = "hero",
      on_touch = collect }
    coin_count = coin_count + 1
  end
  scene.camera:follow(hero, { speed = 0.2, dead_zone = 24, bounds = scene.map })
  editor.load(scene)
  hint_layer = scene:batch_layer{ z = 100, scroll_factor = 0 }
end

local function run(dt, in_control)
  local direction = in_control and pad.x or 0
  hero.ax = direction * (hero.standing and 900 or 600)
  grace = hero.standing and 0.1 or grace - dt
  if in_control and grace > 0 and (pad:pressed("b") or keyboard:pressed("space")) then
    hero.vy, grace = -300, 0
    kawara.sound("jump.wav"):play()
  end
  if (pad:released("b") or keyboard:released("space")) and hero.vy < 0 then
    hero.vy = hero.vy / 2
  end
  hero.drop_through = in_control and pad:pressed("down")
  if direction ~= 0 then hero.sprite.flip_x = direction < 0 end
  hero.sprite:play(not hero.standing and "jump" or direction ~= 0 and "run" or "idle")

  hero.x = math.max(0, math.min(hero.x, scene.map.width - hero.width))
  if hero.y > scene.map.height then hero.y = -2 * hero.height end -- Out below, and in at the top.
end

function kawara.update(dt)
  local pointer = kawara.pointer
  if pad:pressed("y") then pointer.follows_pad = not pointer.follows_pad end
  editor.update()
  run(dt, not pointer.follows_pad)
end

function kawara.draw(screen)
  hints.update(hint_layer)
  editor.draw(screen)
  local score = coins == coin_count and "You have them all!" or coins .. "/" .. coin_count
  screen:text(score, 298, 8, { align = "right", shadow = 0x16255c })
  screen:draw(scene.map:tileset("tiles"), scene.map:object{ class = "coin" }.tile, 300, 5)
end
