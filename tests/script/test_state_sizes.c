/* Ordinary games fit the default state, and what has not changed since `load` takes no room in it.
 */
#include "tests/script/play.h"

#include <stdio.h>
#include <stdlib.h>

/* Runs `at_load`, and `later` in the second frame. The state after that must restore in a new run,
 * where `check` must then hold. Gives its size. */
static size_t size_of_state(const char *at_load, const char *later, const char *check) {
    char script[2048];
    snprintf(script, sizeof script,
             "%s\nfunction kawara.update()\n"
             "  if kawara.step_count() == 1 then %s end\n"
             "  if kawara.step_count() == 3 then assert(%s) print('checked') end\n"
             "end",
             at_load, later, check);
    const char *rom = write_rom("main.lua", script, NULL);
    kwr_machine *first = open_rom(kwr_lua_kind(), rom), *second = open_rom(kwr_lua_kind(), rom);
    play(first, 3);
    saved_state state = save_game(first);

    game_log[0] = '\0';
    restore_game(second, state);
    play(second, 1);
    CHECK_THAT(strstr(game_log, "checked"), "%s", game_log);
    kwr_machine_close(first);
    kwr_machine_close(second);
    free(state.bytes);
    return state.size;
}

#define GRID \
    "function grid(side)\n" \
    "  local rows = {}\n" \
    "  for y = 1, side do\n" \
    "    rows[y] = {}\n" \
    "    for x = 1, side do\n" \
    "      rows[y][x] = { x = x, y = y, kind = ({ 'grass', 'rock' })[math.random(2)],\n" \
    "        solid = x == y, hp = math.random(100), wet = 0.5 }\n" \
    "    end\n" \
    "  end\n" \
    "  return rows\n" \
    "end\n"

#define LINES \
    "lines = {}\n" \
    "for i = 1, 8000 do\n" \
    "  lines[#lines + 1] = { who = 'elder ' .. i, text = ('The well is dry. '):rep(9) .. i }\n" \
    "end\n"

enum { NEXT_TO_NOTHING = 6000 };

Test(state_sizes, a_grid_of_cell_tables_made_after_load_fits) {
    size_of_state(GRID, "cells = grid(200)", "cells[200][199].x == 199");
}

Test(state_sizes, three_generated_layers_fit_with_the_lists_that_they_came_from) {
    size_of_state("scene, layers, cells = kawara.scene(), {}, {}",
                  "for n = 1, 3 do\n"
                  "  layers[n] = scene:tile_layer{ cell_width = 8, cell_height = 8, columns = 320, "
                  "rows = 320 }\n"
                  "  cells[n] = {}\n"
                  "  for i = 0, 320 * 320 - 1 do\n"
                  "    cells[n][i] = math.random(0, 15)\n"
                  "    layers[n]:put(i % 320, i // 320, cells[n][i])\n"
                  "  end\n"
                  "end",
                  "layers[3]:get(5, 300) == cells[3][300 * 320 + 5]");
}

Test(state_sizes, data_that_is_only_read_takes_no_room) {
    CHECK(
        size_of_state(LINES GRID "cells = grid(100)",
                      "for _, line in pairs(lines) do caption = line.text .. '' end total = #lines",
                      "caption == lines[total].text and cells[9][8].y == 9") < NEXT_TO_NOTHING);
}

Test(state_sizes, a_change_takes_the_room_of_its_own_table) {
    CHECK(size_of_state(
              LINES, "lines[77].seen = true setmetatable(lines[78], { __index = { seen = 1 } })",
              "lines[77].seen and lines[78].seen and not lines[79].seen") < NEXT_TO_NOTHING);
}

Test(state_sizes, a_first_level_that_was_changed_and_then_dropped_leaves_the_state) {
    CHECK(size_of_state(
              GRID "cells = grid(100)",
              "for _, row in ipairs(cells) do for _, cell in ipairs(row) do cell.hp = 0 end end\n"
              "kawara.scene():after(0.02, function() cells = nil grid(150) end)",
              "not cells") < NEXT_TO_NOTHING);
}

Test(state_sizes, a_level_that_went_with_a_table_from_load_makes_room_for_the_next) {
    size_of_state(GRID "local level = {}", "level.cells = grid(200) level = { cells = grid(200) }",
                  "level.cells[200][199].x == 199");
}

Test(state_sizes, what_dropped_tables_from_load_were_given_leaves_memory) {
    kwr_machine *machine = open_script("local levels = { {}, {}, {}, {}, {}, {}, {}, {} }\n"
                                       "function kawara.update()\n"
                                       "  local level = table.remove(levels)\n"
                                       "  for i = 1, 10 do level[i] = ('x'):rep(1 << 20) end\n"
                                       "end");
    saved_state start = save_game(machine);
    play(machine, 8);
    restore_game(machine, start);
    play(machine, 8);
    free(start.bytes);
    kwr_machine_close(machine);
}

/* A module that returns that many lines of dialogue. Free it. */
static char *dialogue(const char *speaker, int count) {
    char *text = NULL;
    FILE *file = open_memstream(&text, &(size_t){0});
    fputs("return {\n", file);
    for (int i = 1; i <= count; i++)
        fprintf(file,
                "{ who = '%s', text = '%s, line %d: the well has run dry, and the rope is far too "
                "short.' },\n",
                speaker, speaker, i);
    fputs("}", file);
    fclose(file);
    return text;
}

static const char *rom_with_dialogue(const char *main_text, int lines) {
    char *elder = dialogue("The elder", lines), *smith = dialogue("The smith", lines);
    const char *rom =
        write_rom("main.lua", main_text, "elder.lua", elder, "smith.lua", smith, NULL);
    free(elder);
    free(smith);
    return rom;
}

Test(state_sizes, the_text_of_a_module_that_is_required_late_is_not_copied) {
    const char *rom = rom_with_dialogue("function kawara.update()\n"
                                        "  local lines = require('elder')\n"
                                        "  print(lines[8000].text:sub(1, 25), lines[2].text)\n"
                                        "  lines[2].text = 'Said already.'\n"
                                        "end",
                                        8000);
    kwr_machine *first = open_rom(kwr_lua_kind(), rom), *second = open_rom(kwr_lua_kind(), rom);
    play(first, 1);
    saved_state state = save_game(first);
    CHECK_THAT(state.size < 8000 * 10, "%zu", state.size);

    game_log[0] = '\0';
    restore_game(second, state);
    play(second, 1);
    CHECK_THAT(strcmp(game_log, "The elder, line 8000: the\tSaid already.\n") == 0, "%s", game_log);
    kwr_machine_close(first);
    kwr_machine_close(second);
    free(state.bytes);
}

Test(state_sizes, late_modules_that_come_and_go_give_the_same_states_after_any_jump) {
    enum { STEPS = 40 };
    const char *rom =
        rom_with_dialogue("said = {}\n"
                          "function kawara.update()\n"
                          "  local name = math.random(2) == 1 and 'elder' or 'smith'\n"
                          "  if math.random(2) == 1 then package.loaded[name] = nil return end\n"
                          "  said[#said + 1] = require(name)[math.random(100)].text\n"
                          "end",
                          100);
    kwr_machine *straight = open_rom(kwr_lua_kind(), rom), *other = open_rom(kwr_lua_kind(), rom);
    saved_state states[STEPS + 1];
    for (int step = 0; step <= STEPS; step++, play(straight, 1)) states[step] = save_game(straight);

    for (uint64_t seed = 0; seed < 100; seed++) {
        int step = (int)(kwr_mix(seed) % STEPS);
        restore_game(other, states[step]);
        play(other, 1);
        saved_state state = save_game(other);
        CHECK_THAT(same_state(state, states[step + 1]), "step %d", step);
        free(state.bytes);
    }
    for (int step = 0; step <= STEPS; step++) free(states[step].bytes);
    kwr_machine_close(straight);
    kwr_machine_close(other);
}

Test(state_sizes, writing_what_is_there_already_takes_no_room) {
    CHECK(size_of_state(GRID "cells = grid(40) zero, one = { 0.0 }, { 1 }",
                        "for _, row in ipairs(cells) do\n"
                        "  for _, cell in ipairs(row) do cell.wet, cell.hp = 0.5, cell.hp end\n"
                        "end\n"
                        "zero[1], one[1] = -zero[1], 1.0",
                        "1 / zero[1] < 0 and math.type(one[1]) == 'float'") < NEXT_TO_NOTHING);
}

Test(state_sizes, a_weak_cache_beside_much_data_is_swept_before_it_fills_a_state) {
    kwr_machine *machine = open_script("data, cache = {}, setmetatable({}, { __mode = 'v' })\n"
                                       "for i = 1, 50000 do data[i] = { a = i, b = i } end\n"
                                       "function kawara.update()\n"
                                       "  for i = 1, 200 do cache[kawara.step_count() * 200 + i] = "
                                       "{ ('z'):rep(200) .. math.random() } end\n"
                                       "end");
    for (int turn = 0; turn < 12; turn++) {
        play(machine, 7);
        free(save_game(machine).bytes);
    }
    kwr_machine_close(machine);
}
