std = "lua54"
max_line_length = 100
globals = { "kawara" }
read_globals = { "math.pow", "math.atan2" }
files["core/script/definitions"] = { unused = false }
files["tests/script/rom"] = {
  globals = { "test", "after", "look", "input", "equal", "near", "same", "fails" },
}
files["tests/samples"] = { globals = { "at", "expect" } }
