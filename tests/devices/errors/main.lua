-- Raises errors and yields across pcall in every step, and shows and sounds what came of it. Ports
-- differ in how they do longjmp, and no sample would notice a broken one.
local lines, total = {}, 0

local function note(...)
  local line = table.concat({ ... }, " ")
  for _, byte in ipairs{ line:byte(1, -1) } do total = (total * 31 + byte) % 1000003 end
  table.insert(lines, 1, line:sub(1, 60))
  lines[21] = nil
end

local function caught(...)
  local ok, problem = pcall(...)
  assert(not ok, "an error was lost")
  return tostring(problem)
end

local function nest(depth)
  if depth == 0 then error("from the bottom", 0) end
  error(caught(nest, depth - 1):sub(1, 30) .. ".", 0)
end

local function substitute() return (("x"):gsub(".", substitute)) end

local faults = {
  function() return caught(error, "plain") end,
  function() return caught(function() return #total end) end,
  function() return caught(nest, 40) end,
  function() return caught(table.sort, { 3, 1, 2 }, function() error("in a sort", 0) end) end,
  function() return caught(string.gsub, "abc", ".", function(c) error("at " .. c, 0) end) end,
  function() return caught(substitute) end,
  function() return caught(kawara.read_text, "missing.txt") end,
  function() return select(2, load("return 1 +", "=text")) end,
  function() return select(2, xpcall(error, function(e) return e.code + 1 end, { code = 6 })) end,
  function() return caught(coroutine.wrap(function() error("in a coroutine", 0) end)) end,
  function()
    return caught(function()
      local _ <close> = setmetatable({}, { __close = function(_, e) error(e .. " twice", 0) end })
      error("raised", 0)
    end)
  end,
}

-- It waits inside two protected calls, so every state holds such a coroutine.
local worker = coroutine.wrap(function()
  for round = 1, math.maxinteger do
    local _, problem = xpcall(function()
      local inner = caught(function()
        for turn = 1, 3 do note("resumed", turn, coroutine.yield()) end
        error("round " .. round, 0)
      end)
      coroutine.yield()
      error(inner .. " failed", 0)
    end, string.upper)
    note(problem)
  end
end)

function kawara.update()
  local step = kawara.step_count()
  worker(step)
  note(faults[step % #faults + 1]())
  if step % 10 == 0 then kawara.tone{ frequency = 200 + total % 800, duration = 0.1 } end
end

function kawara.draw(screen)
  screen:text(total .. "\n" .. table.concat(lines, "\n"), 4, 4)
end
