-- luacheck: read globals current entries
local launch, launched = kawara.launch, nil
function kawara.launch(name)
  launch(name)
  launched = name
end

at(15, function() expect("what moving launches", launched, nil) end)
at(25, function() expect("what the pad launches", launched, "keep") end)
at(35, function() expect("the entry under the mouse", current, #entries) end)
at(45, function() expect("what a click launches", launched, "keep/vale.tmx") end)
at(70, function() expect("the entry after the last", current, 1) end)
