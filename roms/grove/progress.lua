-- All that a save slot holds. It is a plain table, so it can be stored as it is.

---@class Progress
---@field slot integer
---@field name string
---@field level string
---@field source string The level that the hero came from, which tells where he arrives.
---@field spot? { x: number, y: number } A checkpoint, in place of that.
---@field hearts integer Two players share them.
---@field max_hearts integer
---@field bag table<string, integer> A count for each item.
---@field flags table<string, boolean> What has happened.
---@field seen table<string, table<integer, boolean>> The blocks of each level that the map shows.
---@field seconds integer
---@field saved_at? string

local progress = { SLOTS = 3 }

---@param slot integer
---@param name string
---@return Progress
function progress.new(slot, name)
  return { slot = slot, name = name, level = "Village", source = "start", hearts = 5,
    max_hearts = 5, bag = { acorn = 0 }, flags = {}, seen = {}, seconds = 0 }
end

---@param slot integer
---@return Progress?
function progress.load(slot)
  return kawara.read_record("slot" .. slot)
end

---@param game Progress
function progress.save(game)
  game.saved_at = kawara.date("%Y-%m-%d %H:%M") --[[@as string]]
  kawara.store("slot" .. game.slot, game)
end

---@param slot integer
function progress.erase(slot)
  kawara.erase_record("slot" .. slot)
end

--- Puts items in the bag, or with a negative count takes them out.
---@param game Progress
---@param item string
---@param count integer
function progress.add(game, item, count)
  local total = (game.bag[item] or 0) + count
  game.bag[item] = (total > 0 or item == "acorn") and total or nil
end

---@param game Progress
---@return boolean drunk
function progress.drink_tonic(game)
  if not game.bag.tonic or game.hearts == game.max_hearts then return false end
  progress.add(game, "tonic", -1)
  game.hearts = game.max_hearts
  return true
end

---@param game Progress
---@return string
function progress.time(game)
  return ("%d:%02d"):format(game.seconds // 60, game.seconds % 60)
end

return progress
