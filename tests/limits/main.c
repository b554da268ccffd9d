/* Checks that each limit is refused by name, within a second of CPU time and 256 MB of address
 * space. Usage: limits FOLDER, where make_files.py has left files and their list. */
#include "formats/files.h"
#include "game/replay.h"
#include "tests/limits/limits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MEMORY_CAP = 256 << 20 };

kwr_engine *engine;
kwr_scene scene;
kwr_image image;
kwr_tileset tileset;
kwr_layer layer;
static char path[4096];

void prepare(kwr_status status) {
    if (status == KWR_OK) return;
    printf("failed before the limit: %s\n", kwr_error_message(engine));
    exit(1);
}

static void furnish(void) {
    static const kwr_color pixels[64 * 64];
    if (kwr_engine_create(NULL, &engine) != KWR_OK) exit(1);
    prepare(kwr_scene_create(engine, NULL, &scene));
    kwr_image_desc picture = KWR_IMAGE_DESC;
    picture.width = picture.height = 64;
    picture.pixels = pixels;
    prepare(kwr_image_create(engine, &picture, &image));
    kwr_tileset_desc tiles = KWR_TILESET_DESC;
    tiles.image = image;
    tiles.tile_width = tiles.tile_height = 1;
    prepare(kwr_tileset_create(engine, &tiles, &tileset));
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.tileset = tileset;
    grid.dynamic = true;
    prepare(kwr_tile_layer_create(engine, scene, &grid, &layer));
}

static kwr_status load_replay(void) {
    kwr_bytes text;
    KWR_TRY(kwr_file_read_text(engine, path, KWR_REPLAY_MAX_BYTES, &text));
    return kwr_replay_parse(engine, path, text.data, text.size, &(kwr_replay){0});
}

static kwr_status load_file(void) {
    if (kwr_path_ends_with(path, ".zip")) return kwr_files_set_root(engine, path);
    if (kwr_path_ends_with(path, ".fnt") || kwr_path_ends_with(path, ".ttf"))
        return kwr_font_load(engine, path, &(kwr_font){0});
    if (kwr_path_ends_with(path, ".wav") || kwr_path_ends_with(path, ".ogg"))
        return kwr_sound_load(engine, path, &(kwr_sound){0});
    if (kwr_path_ends_with(path, ".jpg")) return kwr_image_load(engine, path, NULL, &image);
    if (kwr_path_ends_with(path, ".rules")) return kwr_rules_load(engine, path, &(kwr_rules){0});
    if (kwr_path_ends_with(path, ".atlas") || kwr_path_ends_with(path, ".aseprite"))
        return kwr_atlas_load(engine, path, &(kwr_tileset){0});
    if (kwr_path_ends_with(path, ".replay")) return load_replay();
    return kwr_map_load(engine, path, &(kwr_map){0});
}

static void run_capped(const limit_case *limit) {
    if (setrlimit(RLIMIT_AS, &(struct rlimit){MEMORY_CAP, MEMORY_CAP}) != 0) exit(1);
    setrlimit(RLIMIT_CPU, &(struct rlimit){10, 10});
    furnish();
    kwr_status status = limit->run();
    if (status != KWR_OK && strstr(kwr_error_message(engine), limit->words)) exit(0);
    printf("wanted \"%s\", got: %s\n", limit->words,
           status == KWR_OK ? "no refusal" : kwr_error_message(engine));
    exit(1);
}

static double seconds_of(struct timeval time) { return time.tv_sec + time.tv_usec / 1e6; }

static bool check(const limit_case *limit) {
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) run_capped(limit);
    int status = 0;
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) != child) return false;
    double seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    bool passed = status == 0 && seconds < 1;
    printf("%-4s %5.2f s %4ld MB  %.60s\n", passed ? "ok" : "FAIL", seconds, usage.ru_maxrss >> 10,
           limit->name);
    return passed;
}

int main(int argc, char **argv) {
    FILE *list = argc == 2 && chdir(argv[1]) == 0 ? fopen("list", "r") : NULL;
    if (!list) return 2;
    int count = 0, failed = 0;
    for (const limit_case *limit = call_limits; limit->name; limit++, count++)
        failed += !check(limit);
    setbuf(list, NULL); /* A child's exit would move a shared position back. */
    for (char words[256]; fscanf(list, "%4095s %255[^\n]", path, words) == 2; count++)
        failed += !check(&(limit_case){path, load_file, words});
    printf("limits: %d cases, %d failed\n", count, failed);
    return failed != 0;
}
