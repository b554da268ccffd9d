/* The parts of Lua's library that are replaced must agree with the originals. */
#include "tests/script/play.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

/* `survey` returns a string. The game has its own as `got` and plain Lua's as `wanted`. */
static void compare_with_stock(const char *survey, const char *comparison) {
    char command[128];
    snprintf(command, sizeof command, "lua5.4 -e \"io.write(dofile('%s/survey.lua'))\"",
             write_rom("survey.lua", survey, NULL));
    char *wanted = output_of(command);

    char script[1024];
    snprintf(script, sizeof script,
             "local got, wanted = require('survey'), kawara.read_bytes('wanted')\n"
             "local lines, count = wanted:gmatch('[^\\n]+'), 0\n"
             "for got in got:gmatch('[^\\n]+') do\n"
             "  local wanted = lines()\n"
             "  count = count + 1\n"
             "  assert(%s, got .. ' should be ' .. wanted)\n"
             "end\n"
             "assert(count > 1000 and not lines())",
             comparison);
    kwr_machine *machine = open_rom(kwr_lua_kind(), write_rom("main.lua", script, "survey.lua",
                                                              survey, "wanted", wanted, NULL));
    play(machine, 1);
    kwr_machine_close(machine);
    free(wanted);
}

#define PICK \
    "local seed, out = 1, {}\n" \
    "local function pick(n) seed = seed * 6364136223846793005 + 1 return (seed >> 33) % n + 1 " \
    "end\n"

Test(library, patterns_match_as_luas_own_do) {
    compare_with_stock(
        PICK
        "local items = { 'a', 'b', '.', '%a', '%d', '%S', '%p', '[ab]', '[^a]', '[%d-]',\n"
        "  '[a-c]', '[]]', '*', '+', '-', '?', '(', ')', '()', '(.)', '(a*)', '^', '$', '%1',\n"
        "  '%b()', '%f[%w]', '%', '[', '%.', ' ' }\n"
        "local letters = { 'a', 'a', 'b', 'C', '1', ' ', '(', ')', '.', ']', '-' }\n"
        "local function join(from, most)\n"
        "  local text = ''\n"
        "  for _ = 2, pick(most) do text = text .. from[pick(#from)] end\n"
        "  return text\n"
        "end\n"
        "local function all(...)\n"
        "  local found = {}\n"
        "  for first in string.gmatch(...) do found[#found + 1] = first end\n"
        "  return table.concat(found, '|')\n"
        "end\n"
        "local function try(f, text, pattern, ...)\n"
        "  local results = { pcall(f, text, pattern, ...) }\n"
        "  out[#out + 1] = ('<%s> <%s> %s %s %s %s'):format(text, pattern,\n"
        "    results[1] and results[2], results[3], results[4], results[5])\n"
        "end\n"
        "for _ = 1, 4000 do\n"
        "  local text, pattern = join(letters, 9), join(items, 6)\n"
        "  try(string.find, text, pattern, pick(14) - 4, pick(8) == 1)\n"
        "  try(string.match, text, pattern)\n"
        "  try(all, text, pattern, pick(3))\n"
        "  try(string.gsub, text, pattern, ({ '<%0%1%%>', { a = 1 }, string.upper })[pick(3)],\n"
        "    pick(5) - 1)\n"
        "end\n"
        "return table.concat(out, '\\n')",
        "got == wanted");
}

Test(library, maths_is_within_a_few_last_places_of_the_c_librarys) {
    compare_with_stock(
        PICK "local function note(x) out[#out + 1] = ('%a'):format(x) end\n"
             "for _ = 1, 1000 do\n"
             "  local unit = pick(2000001) / 1e6 - 1\n"
             "  local x = unit * ({ 1e-9, 1, 7, 600 })[pick(4)]\n"
             "  for _, name in ipairs{ 'sin', 'cos', 'tan', 'exp', 'atan' } do\n"
             "    note(math[name](x))\n"
             "  end\n"
             "  local far = unit * 2.0 ^ pick(({ 40, 1020 })[pick(2)])\n"
             "  note(math.sin(far)) note(math.cos(far)) note(math.tan(far))\n"
             "  note(math.asin(unit)) note(math.acos(unit)) note(math.atan(x, pick(9) - 5))\n"
             "  note(math.log(math.abs(x))) note(math.log(pick(999), 2)) note(math.log(1000, 10))\n"
             "end\n"
             "return table.concat(out, '\\n')",
        "math.abs(got - wanted) <= 1e-15 * math.abs(wanted)");
}

Test(library, powers_are_within_one_last_place_of_the_c_librarys) {
    compare_with_stock(PICK "for _ = 1, 5000 do\n"
                            "  local x = pick(1 << 30) / (1 << pick(40))\n"
                            "  local y = (pick(2001) - 1001) / ({ 7, 100, 1000, 125 })[pick(4)]\n"
                            "  if pick(3) == 1 then x, y = -x, y // 1 end\n"
                            "  local power = x ^ y\n"
                            "  if math.abs(power) < math.huge then\n"
                            "    out[#out + 1] = ('%a'):format(power)\n"
                            "  end\n"
                            "end\n"
                            "return table.concat(out, '\\n')",
                       "math.abs(got - wanted) <= 0x1p-52 * math.abs(wanted) + 0x1p-1074");
}

Test(library, a_frontends_locale_changes_nothing) {
    char command[256];
    const char *folder = write_rom(NULL);
    snprintf(command, sizeof command, "localedef -i de_DE -f ISO-8859-1 %s/de && echo made",
             folder);
    free(output_of(command));
    setenv("LOCPATH", folder, true);
    bool is_german = setlocale(LC_ALL, "de") != NULL;
    snprintf(command, sizeof command, "rm -r %s/de && echo removed", folder);
    free(output_of(command));
    CHECK(is_german);

    kwr_machine *machine = open_script(
        "print(1.5, 2.0, ('%6.2f %g %q'):format(0.25, 1e-5 / 4, 1.5), tonumber('.5e1'),\n"
        "  tonumber('1,5'), tonumber('0x1.8'), 'a' < 'B', ('\\xe4'):upper() == '\\xe4')");
    play(machine, 1);
    CHECK_THAT(!strcmp(game_log, "1.5\t2.0\t  0.25 2.5e-06 0x1.8p+0\t5.0\tnil\t1.5\tfalse\ttrue\n"),
               "%s", game_log);
    kwr_machine_close(machine);
}

Test(library, the_log_gets_whole_lines_of_any_length) {
    kwr_machine *machine = open_script(
        "print(('x'):rep(5000)) io.write('a', 1) io.stderr:write('b\\nc\\n'):write('d')");
    play(machine, 1);
    CHECK_EQ(strspn(game_log, "x"), 5000);
    CHECK(strcmp(game_log + 5000, "\na1b\nc\n") == 0);
    kwr_machine_close(machine);
}

Test(library, random_programs_agree_with_themselves_and_with_stock_lua) {
    free(output_of("tests/script/random/compare.sh 1 30 " BUILD_DIR "/tests/runs"));
}
