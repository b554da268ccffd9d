-- lua5.4 generate.lua SEED [defined]: prints a random game, whose coroutines yield in every place
-- that Lua can. With `defined`, it prints nothing that Lua's manual leaves open, so any Lua must
-- agree. Otherwise it also looks at holes, the order of keys, weak tables and memory.
local state, only_defined = math.tointeger(arg[1]) * 0x9e3779b97f4a7c15, arg[2] == "defined"

local function pick(count)
  state = state * 6364136223846793005 + 1442695040888963407
  return (state >> 33) % count + 1
end

-- In a form, each $ and a letter stands for a part: see `parts`. Every value is a whole number.
local LEAVES = { "$v", "$v", "$n", "set.a", "#list" }
local EXPRESSIONS = {
  "pause($e)", "(pause($e, $e))", "($e + $e)", "($e * $v)", "($e % 7)", "sum($e, pause($e, $e))",
  "sum($e, $e, $e)", "(magic + $e)", "($e - magic)", "(magic * 2)", "(3 + magic)", "(magic % 2.5)",
  "($v // magic)", "(magic & $v)", "(1 << magic)", "(-magic)", "(~magic)", "#magic", "magic.field",
  "magic[$e]", "magic[2]", "(magic:method($e))", "(magic($e))", "($c and $e or $e)",
  "#($e .. 'x' .. magic .. $e .. '')", "#('a' .. ($e .. magic) .. 'b')",
  "({ $e, x = $e, { $e } }).x", "sum($e, { $e }, $c, $e)", "sum(table.unpack{ $e, $e })",
  "sum($e, select(2, pcall(pause, $e)))", "sum($a)", "sum($e, $f($e, $e))", "sum({}, { {} })",
  "#{ $e, $e, pause($e, 1) }",
}
local CONDITIONS = {
  "$e < $e", "$e % 2 == 0", "magic < other", "other <= magic", "magic == other", "magic ~= other",
  "magic > 1", "2 >= magic", "magic < $e", "($c and $c)", "not ($c)",
}
local SIMPLE = {
  "note($e)", "$w = $e", "$w, $w = $e, magic.x", "$w, $w = $e, magic + $v", "local $l = $e",
  "local $l, $l = $e, ($c) and 1 or 2", "local $l, $l, $l = $e, $e, #magic", "local $l <const> = 4",
  "magic.x = $e", "magic[$e], set.a, magic[1] = $e, $e, $e", "set.a, magic.y = $e, $e",
  "note($e, $c, $e)", "do local item = $e list[#list % 9 + 1] = item end", "table.remove(list)",
  "closures[$s] = function(step) $w = $v + step return $v end", "resume($s, $e)", "close($s)",
  "if closures[1] then note(closures[1]($e)) end", "if $c and $c then error($e, 0) end",
  "note(($e % 100) ^ 2, $e / 8, ('%5.2f'):format($e % 99 / 3))", "local _ <close> = guard($n)",
  "note(coroutine.wrap(function(...) return 1, pause(...) end)($e))",
}
local COMPOUND = {
  "if $c then $b else $b end", "do $b end", "$(for $i = 1, 2 do $b end$)",
  "for x = 0.5, 1.5 do note(x) $b end", "$(for $i, $i in range(2) do $b end$)",
  "$(for _, $i in pairs(magic) do $b if $c then break end end$)",
  "for _ = 1, 2 do do local _ <close> = guard($n) if $c then goto $g end $b end ::$G:: end",
  "$(do local turns = 0 repeat local $l = $e turns = turns + 1 until turns > 1 or $c end$)",
  "note(pcall($F, $e))", "note(xpcall($F, function(e) return sum(e, 1) end, $e, $e))",
  "note(pcall(function(...) local _ <close> = guard($n) local _ <close> = guard($n, $c) $b " ..
    "error($e, 0) end))",
  "threads[$s] = coroutine.create($F)", "note(($F)($e, $e, $e))",
  "if $c then local _ <close>, _ = guard($n), nil return $e, pause($e, $e) end",
}
if not only_defined then
  for _, form in ipairs{
    "holes[$e % 12 + 1] = $e % 3 > 0 or nil", "note(#holes, #{ $e, nil, pause(nil, $e) })",
    "holes[#holes] = nil table.insert(holes, $e)", "set['k' .. $e % 40] = $e % 4 > 0 or nil",
    "set[{}] = $e set[$e % 5 - 2] = 1 set[next(set)] = nil set.a = 1", "note(tostring({}), 0 / 0)",
    "for key in pairs(set) do note(key) if $c then break end end", "by_key[{}] = { $e }",
    "do local held = {} by_key[held], by_value[$s] = { held }, held $w = magic.x end",
    "by_value[$s] = threads[$s] or closures[$s]", "note(count(by_key), count(by_value))",
    "note(sum({}, by_value[1]), #magic, collectgarbage(), count(by_value))",
    "note(collectgarbage('count'))", "note(#('long'):rep($e % 9 * 9000))",
    "note(#debug.traceback(threads[$s] or coroutine.running()))", "note(($e % 50) ^ 0.37)",
    "note(math.sin($e), math.random(9), string.pack('lTsd', 1, 2, 'x', 0 / 0):byte(-1))",
  } do SIMPLE[#SIMPLE + 1] = form end
end

local locals, writable, names, depth, callable = { "shared" }, { "shared" }, 0, 0, 0
local expand, declared

local function one_of(forms) return forms[pick(#forms)] end

local function new_name()
  names = names + 1
  return "v" .. names
end

local function in_scope(make)
  local known, known_writable = #locals, #writable
  local text = make()
  for i = #locals, known + 1, -1 do locals[i] = nil end
  for i = #writable, known_writable + 1, -1 do writable[i] = nil end
  return text
end

local function deeper(forms, limit, fallback)
  depth = depth + 1
  local text = expand(one_of(depth > limit and fallback or forms))
  depth = depth - 1
  return text
end

local function statement()
  local outer, form = declared, one_of(depth < 2 and pick(3) == 1 and COMPOUND or SIMPLE)
  declared, depth = {}, depth + 1
  local text = form:sub(1, 2) == "$(" and in_scope(function() return expand(form:sub(3, -3)) end)
    or expand(form)
  for _, name in ipairs(form:sub(1, 5) == "local" and declared or {}) do
    locals[#locals + 1] = name
    if not form:find("const") then writable[#writable + 1] = name end
  end
  declared, depth = outer, depth - 1
  return text .. ";\n"
end

local function block(statements)
  return in_scope(function()
    local text = {}
    for i = 1, statements or pick(3) do text[i] = statement() end
    return table.concat(text)
  end)
end

local function body(statements)
  return in_scope(function()
    local name = new_name()
    locals[#locals + 1], writable[#writable + 1] = name, name
    local ending = one_of{ "", "return $e", "return pause($e, ...)", "return coroutine.yield($e)" }
    return ("function(%s, ...) %s = sum(%s)\n%s%s end"):format(name, name, name, block(statements),
      expand(ending))
  end)
end

local label
local parts = {
  e = function() return deeper(pick(3) == 1 and LEAVES or EXPRESSIONS, 3, LEAVES) end,
  c = function() return deeper(CONDITIONS, 4, { "magic < other", "$v % 2 == 0" }) end,
  n = function() return pick(200) - 1 end,
  s = function() return pick(3) end,
  v = function() return one_of(locals) end,
  w = function() return one_of(writable) end,
  a = function() return "..." end,
  f = function() return callable > 0 and pick(4) == 1 and "f" .. pick(callable) or "pause" end,
  F = body,
  b = block,
  l = function()
    declared[#declared + 1] = new_name()
    return declared[#declared]
  end,
  i = function()
    locals[#locals + 1] = new_name()
    return locals[#locals]
  end,
  g = function()
    label = { name = new_name(), outer = label }
    return label.name
  end,
  G = function()
    local name = label.name
    label = label.outer
    return name
  end,
}

function expand(form) return (form:gsub("%$(%a)", function(letter) return parts[letter]() end)) end

local prelude <close> = assert(io.open(arg[0]:gsub("generate", "prelude") .. ""))
print(prelude:read("a"), "local shared = 1")
for index = 1, 6 do
  print(("local f%d = %s"):format(index, body(10)))
  callable = index
end
print("begin{ f1, f2, f3, f4, f5, f6 }")
