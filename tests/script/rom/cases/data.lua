test("text and JSON files are data", function()
  equal(kawara.read_text("files/windows.txt"), "one\ntwo\n")
  equal(kawara.read_bytes("files/windows.txt"), "\xef\xbb\xbfone\r\ntwo\r\n")
  local data = kawara.read_json("files/data.json")
  same(data, { name = "slimé", speeds = { 1, 2.5, false }, boss = { alive = true } })
  equal(math.type(data.speeds[1]), "integer")
  same({ kawara.exists("files/data.json"), kawara.exists("files/none") }, { true, false })
end)

test("a game reads nothing outside itself", function()
  for _, path in ipairs{ "../play.h", "files/../../play.h", "/etc/hostname" } do
    equal(kawara.exists(path), false)
    fails(path:match("[^/]+$"), kawara.read_text, path)
  end
  package.path = "../rom/?.lua"
  fails("module 'main' not found", require, "main")
end)

test("a broken JSON file is reported with its line", function()
  fails("files/windows.txt:1:", kawara.read_json, "files/windows.txt")
end)
