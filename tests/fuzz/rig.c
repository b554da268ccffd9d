#include "tests/fuzz/rig.h"

#include "base/text.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MEMORY_CAP = 12 << 20 };

typedef struct rig {
    size_t bytes;
    bool ran_short;
    kwr_memory_file input;
} rig;

static _Thread_local long allocations_left = -1;
static _Thread_local bool allocation_failed;
static kwr_memory_file beside[64];
static size_t beside_count;

void broken(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: broken: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

glob_t find_seeds(const char *folder) {
    char pattern[256];
    snprintf(pattern, sizeof pattern, SEEDS "/%s/*", folder);
    glob_t found;
    REQUIRE(glob(pattern, 0, NULL, &found) == 0, "there is no %s", pattern);
    return found;
}

fuzz_input read_input(const char *path) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fseek(file, 0, SEEK_END) == 0, "%s cannot be read", path);
    size_t size = ftell(file);
    uint8_t *bytes = malloc(size + !size);
    rewind(file);
    REQUIRE(fread(bytes, 1, size, file) == size, "%s cannot be read", path);
    fclose(file);
    return (fuzz_input){bytes, size};
}

static const char *last_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static void read_files_beside(void) {
    static glob_t found;
    found = find_seeds("beside");
    REQUIRE(found.gl_pathc <= KWR_COUNT(beside), "there are too many files in beside/");
    for (; beside_count < found.gl_pathc; beside_count++) {
        const char *path = found.gl_pathv[beside_count];
        fuzz_input file = read_input(path);
        beside[beside_count] = (kwr_memory_file){last_name(path), file.bytes, file.size};
    }
}

static kwr_status open_file(void *user, const char *path, void **file, uint64_t *size,
                            const char **why) {
    (void)why;
    const kwr_memory_file *found = &((rig *)user)->input;
    for (size_t i = 0; strcmp(found->path, last_name(path)) != 0; found = &beside[i++])
        if (i == beside_count) return KWR_ERR_MISSING;
    *file = (void *)found;
    *size = found->size;
    return KWR_OK;
}

static kwr_status read_file(void *user, void *file, uint64_t offset, void *bytes, size_t count,
                            const char **why) {
    (void)user, (void)why;
    const kwr_memory_file *from = file;
    REQUIRE(offset <= from->size && count <= from->size - offset, "a read past the end");
    if (count) memcpy(bytes, (const char *)from->bytes + offset, count);
    return KWR_OK;
}

static void close_file(void *user, void *file) { (void)user, (void)file; }

static kwr_status list_files(void *user, const char *folder, kwr_file_visitor visit,
                             void *context) {
    if (!strcmp(last_name(folder), ((rig *)user)->input.path)) return KWR_ERR_MISSING;
    visit(context, ((rig *)user)->input.path, false);
    for (size_t i = 0; i < beside_count; i++) visit(context, beside[i].path, false);
    return KWR_OK;
}

kwr_files_desc rig_files(kwr_engine *engine) {
    return (kwr_files_desc){
        sizeof(kwr_files_desc), engine->desc.user, open_file, read_file, close_file, list_files};
}

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    rig *own = user;
    if (new_size == 0) {
        own->bytes -= old_size;
        free(block);
        return NULL;
    }
    bool chosen = allocations_left >= 0 && allocations_left-- == 0;
    allocation_failed |= chosen;
    if (chosen || new_size > MEMORY_CAP - (own->bytes - old_size)) {
        own->ran_short = true;
        return NULL;
    }
    own->bytes += new_size - old_size;
    return realloc(block, new_size);
}

bool rig_fail_allocation(long count) {
    bool failed = allocation_failed;
    allocations_left = count;
    allocation_failed = false;
    return failed;
}

bool rig_ran_short(kwr_engine *engine) { return ((rig *)engine->desc.user)->ran_short; }

static void check_message(void *user, kwr_log_level level, const char *message) {
    (void)user, (void)level;
    REQUIRE(message[0], "an empty message");
    for (const char *at = message; *at;) {
        const char *start = at;
        uint32_t code = kwr_next_character(&at);
        REQUIRE(code >= ' ' && (code != 0xfffd || at - start == 3), "not one line of UTF-8: %s",
                message);
    }
}

bool worked(kwr_engine *engine, kwr_status status) {
    if (status != KWR_OK) check_message(NULL, KWR_LOG_ERROR, kwr_error_message(engine));
    return status == KWR_OK;
}

kwr_engine *rig_open(const kwr_engine_desc *desc, const char *name, fuzz_input input) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_files_beside);
    long pending = allocations_left;
    allocations_left = -1;
    rig *own = calloc(1, sizeof *own);
    own->input = (kwr_memory_file){name, input.bytes, input.size};
    kwr_engine_desc ours = desc ? *desc : (kwr_engine_desc)KWR_ENGINE_DESC;
    ours.allocator = allocate;
    ours.logger = check_message;
    ours.user = own;
    kwr_engine *engine = NULL;
    REQUIRE(kwr_engine_create(&ours, &engine) == KWR_OK, "no engine");
    kwr_files_desc files = rig_files(engine);
    MUST(engine, kwr_files_set(engine, &files));
    allocations_left = pending;
    return engine;
}

void rig_close(kwr_engine *engine) {
    rig *own = engine->desc.user;
    kwr_engine_destroy(engine);
    REQUIRE(own->bytes == 0, "the engine leaked %zu bytes", own->bytes);
    free(own);
}

kwr_scene scene_with_camera(kwr_engine *engine, kwr_point scroll) {
    kwr_scene scene = {0};
    kwr_camera_desc view = KWR_CAMERA_DESC;
    view.viewport = SCREEN_AREA;
    view.scroll = scroll;
    if (worked(engine, kwr_scene_create(engine, NULL, &scene)))
        worked(engine, kwr_camera_create(engine, scene, &view, &(kwr_camera){0}));
    return scene;
}

void play_engine(kwr_engine *engine, int steps) {
    uint32_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH];
    int16_t samples[2 * KWR_STEP_FRAMES];
    while (steps--) worked(engine, kwr_step(engine));
    kwr_mix_step(engine, samples);
    kwr_target target = {pixels, sizeof pixels[0], KWR_XRGB8888, SCREEN_AREA};
    worked(engine, kwr_render(engine, &target));
}
