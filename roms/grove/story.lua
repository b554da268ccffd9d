-- What people say and what happens next, as scripts that wait in plain code. Most are run by
-- Level:cutscene, and named by an entity of the map. The words are in languages/.
local Ending = require("screens.ending")
local audio = require("audio")
local dialogue = require("ui.dialogue")
local effects = require("world.effects")
local progress = require("progress")
local stage = require("stage")

local ask, say, wait = dialogue.ask, dialogue.say, kawara.wait
local story = {}

local PRICES = { tonic = 8, charm = 20 }

--- The hero holds an item up, and it goes in the bag.
---@param level Level
---@param hero Hero
---@param item string
function story.find(level, hero, item)
  local game, body = level.game, hero.body
  local name = item == "acorns" and "acorn" or item
  progress.add(game, name, item == "acorns" and 10 or 1)
  if item == "charm" then
    game.max_hearts = game.max_hearts + 1
    game.hearts = game.max_hearts
  end
  hero:stop()

  local icon = level.glow:sprite{ atlas = "art/icons.aseprite", animation = name, origin = 0.5,
    x = body.center_x, y = body.y - 4 }
  body.sprite:play("cheer")
  audio.play("found")
  wait(level.scene:tween(icon, { to = { y = body.y - 18 }, duration = 0.5, ease = "back_out" }))
  say(item, item .. "_about")
  icon:remove()
  hero:stop()
end

-- The village.

---@param level Level
local function opening(level)
  wait(0.8)
  say(nil, "opening_1")
  say("elder", "opening_2", level.game)
  level:raise("began")
end

---@param level Level
local function homecoming(level)
  wait(2)
  say("elder", "ending_1", level.game)
  say("elder", level.game.flags.spared and "ending_spared" or "ending_banished")
  wait(1)
  level:raise("ended")
  stage.switch(Ending.new, level.game)
end

---@param level Level
function story.enter(level)
  local flags = level.game.flags
  if level.name ~= "Village" then return end
  if flags.won then
    level.scene.ambient = "#6064b8"
    level.scene:light{ follow = level.named.elder, x = 40, radius = 130, color = "#a0a020" }
    effects.scatter(level.sparks, "fireflies", { x = 160, y = 200, width = 320, height = 240 }, 70)
  end
  if not flags.began then level:cutscene(opening) end
  if flags.won and not flags.ended then level:cutscene(homecoming) end
end

---@param level Level
---@param hero Hero
function story.elder(level, hero)
  local game = level.game
  if game.flags.won then return say("elder", "elder_rests", game) end
  if game.bag.lantern then return say("elder", "elder_way") end

  local question = game.flags.asked and "elder_again" or "elder_1"
  level:raise("asked")
  repeat
    local answer = ask("elder", question, { "elder_go", "elder_why", "elder_what", "elder_refuse" },
      game)
    if answer == "elder_refuse" then return say("elder", "elder_waits") end
    if answer == "elder_why" then say("elder", "elder_because") end
    if answer == "elder_what" then say("elder", "elder_wings") end
    question = "elder_again"
  until answer == "elder_go"

  say("elder", "elder_thanks")
  story.find(level, hero, "lantern")
  say("elder", "elder_way")
end

---@param level Level
---@param hero Hero
function story.smith(level, hero)
  if level.game.bag.sword then return say("smith", "smith_tip") end
  if not level.game.bag.lantern then return say("smith", "smith_busy") end

  local is_honest = ask("smith", "smith_1", { "smith_brave", "smith_honest" }) == "smith_honest"
  say("smith", is_honest and "smith_to_honest" or "smith_to_brave")
  story.find(level, hero, "sword")
  if is_honest then story.find(level, hero, "tonic") end
end

---@param level Level
---@param hero Hero
function story.pedlar(level, hero)
  local game, wares = level.game, { "pedlar_tonic", "pedlar_charm", "pedlar_nothing" }
  if game.flags.bought_charm then table.remove(wares, 2) end
  local item = ask("pedlar", "pedlar_1", wares, { acorns = game.bag.acorn }):match("_(.*)")
  if not PRICES[item] then return end
  if game.bag.acorn < PRICES[item] then return say("pedlar", "pedlar_poor") end

  progress.add(game, "acorn", -PRICES[item])
  level:raise("bought_" .. item)
  story.find(level, hero, item)
end

---@param level Level
---@param hero Hero
function story.child(level, hero)
  local game = level.game
  if game.bag.bell then
    say("child", "child_thanks")
    progress.add(game, "bell", -1)
    story.find(level, hero, "charm")
  elseif game.flags.cat_found then
    say("child", "child_happy")
  else
    local agreed = ask("child", "child_1", { "child_yes", "child_no" }) == "child_yes"
    say("child", agreed and "child_hopes" or "child_sulks")
  end
end

---@param level Level
---@param hero Hero
function story.cat(level, hero)
  if level.game.flags.cat_found then return say("cat", "cat_home") end
  local cat = level.named.cat
  say("cat", "cat_found")
  effects.burst(level.actors, "puff", cat.center_x, cat.y)
  cat:remove()
  level:raise("cat_found")
  story.find(level, hero, "bell")
end

--- Turns back a hero who is not ready for the wood.
---@param level Level
---@param hero Hero
function story.leaving(level, hero)
  local bag = level.game.bag
  if bag.sword then return end
  level:cutscene(function()
    say(nil, bag.lantern and "leaving_unarmed" or "leaving_dark")
    hero.dx, hero.dy, hero.body.vy = 0, 1, 60
    hero:show("walk")
    wait(0.3)
  end)
end

-- The wood.

function story.owl()
  while true do
    local answer = ask("owl", "owl_1", { "owl_lamps", "owl_thief", "owl_bye" })
    if answer == "owl_bye" then return end
    say("owl", answer == "owl_lamps" and "owl_on_lamps" or "owl_on_thief")
  end
end

--- A stone lamp heals, and is a checkpoint. The last one opens the old tree.
---@param level Level
---@param hero Hero
function story.shrine(level, hero)
  local game, cold = level.game, 0
  for _, shrine in ipairs(level.scene.map:objects{ class = "Shrine" }) do
    if not game.flags["shrine." .. shrine.properties.iid] then cold = cold + 1 end
  end
  game.hearts, game.spot = game.max_hearts, { x = hero.body.center_x, y = hero.body.center_y }
  progress.save(game)
  audio.play("kindle")
  wait(0.7)
  if cold > 0 or game.flags["Wood.solved"] then return say(nil, "shrine_lit", { count = cold }) end

  level.gaze = { x = level.named.gate.center_x, y = level.named.gate.y }
  wait(1.4)
  level:raise("Wood.solved")
  wait(1.2)
  say(nil, "shrines_done")
  level.gaze = nil
  wait(0.8)
end

-- Under the old tree.

---@param level Level
function story.solve(level)
  audio.play("found")
  wait(0.6)
  level:raise(level.name .. ".solved")
  wait(0.6)
end

---@param level Level
---@param kind string
function story.gate(level, kind)
  local keys = level.game.bag.key or 0
  if kind ~= "locks" or keys < 2 then return say(nil, "gate_" .. kind, { count = keys }) end
  progress.add(level.game, "key", -2)
  level:raise("Hall.solved")
end

--- Entering the room again is what puts the stones back.
---@param level Level
function story.stones_tablet(level)
  if ask(nil, "stones_tablet", { "no", "yes" }) == "yes" then level:leave_for("Stones", "Hall") end
end

--- Shuts the heroes in, together.
---@param level Level
---@return fun() unbar
function story.bar_exits(level)
  local bars = {}
  for _, exit in ipairs(level.scene.map:objects{ class = "Exit" }) do
    for _, corner in ipairs{ 0, 1 } do
      local x = (exit.x + corner * (exit.width - 1)) // 16 * 16
      local y = (exit.y + corner * (exit.height - 1)) // 16 * 16
      for _, body in ipairs(level.scene:find_bodies(x, y, 16, 16, "hero")) do
        body.center_x, body.center_y = level:arrival()
      end
      table.insert(bars, level:add_thing({ x = x, y = y, width = 16, height = 16 }, "bars"))
    end
  end
  level:shake(2, 0.5)
  audio.play("rumble", 1.5)
  return function()
    for _, each in ipairs(bars) do each:remove() end
  end
end

---@param level Level
---@param moth Moth
function story.moth(level, moth)
  story.bar_exits(level)
  audio.music(nil)
  moth:shiver()
  say("moth", "moth_1")
  say(nil, "moth_hint")
  level.boss = moth
  audio.music("moth")
end

---@param level Level
---@param moth Moth
function story.moth_beaten(level, moth)
  local scene, cocoon = level.scene, level.named.cocoon
  audio.music(nil)
  audio.play("screech", 0.7)
  level:shake(4, 0.4)
  scene.speed = 0.25
  wait(0.4)
  scene.speed, level.boss = 1, nil

  local spared = ask("moth", "moth_beaten", { "moth_spare", "moth_banish" }) == "moth_spare"
  say("moth", spared and "moth_spared" or "moth_banished")
  if not spared then moth:fly(160, 60, -160, 1.5) end

  effects.burst(level.glow, "puff", cocoon.center_x, cocoon.y)
  cocoon:remove()
  audio.play("found")
  scene:tween(scene, { to = { ambient = "#fff0b0" }, duration = 2.5 })
  for wave = 1, 8 do
    effects.scatter(level.sparks, "fireflies",
      { x = 150 - wave * 17, y = 24, width = wave * 34, height = wave * 25 }, 14)
    wait(0.35)
  end

  -- All of this changes in one step, so that no save holds half of it.
  if spared then progress.add(level.game, "lantern", -1) end
  level.game.flags.spared, level.game.hearts = spared, level.game.max_hearts
  level:raise("won")
  level:leave_for("Village", "start")
end

--- The level begins again, at its last checkpoint.
---@param level Level
function story.fall(level)
  for _, hero in ipairs(level.heroes) do hero.body.sprite:play("fallen") end
  audio.music(nil)
  wait(level.scene:tween(level.scene, { to = { ambient = "#100818" } }))
  say(nil, "fallen")
  level.over = true
end

return story
