#include "tests/script/play.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

char game_log[16384];
_Atomic(kwr_game *) latest_game;

static void watch(void *user, kwr_game *game) {
    (void)user;
    if (game) latest_game = game;
}

static void keep_message(void *user, kwr_log_level level, const char *message) {
    (void)user, (void)level;
    size_t length = strlen(game_log);
    snprintf(game_log + length, sizeof game_log - length, "%s\n", message);
}

kwr_machine *open_rom(const kwr_game_kind *kind, const char *path) {
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kind;
    desc.path = path;
    desc.logger = keep_message;
    desc.watch = watch;
    desc.developing = true;
    kwr_machine *machine = NULL;
    CHECK_THAT(kwr_machine_open(&desc, &machine) == KWR_OK, "%s", game_log);
    return machine;
}

static char written[256][64];
static int written_count;

static void remove_written(void) {
    while (written_count) remove(written[--written_count]);
}

const char *write_rom(const char *path, ...) {
    if (!written_count) atexit(remove_written);
    CHECK(written_count < 240);
    char *folder = strcpy(written[written_count++], "/tmp/kawara-script-XXXXXX");
    CHECK(mkdtemp(folder));
    va_list arguments;
    va_start(arguments, path);
    for (; path; path = va_arg(arguments, const char *)) {
        char name[64];
        snprintf(name, sizeof name, "%.30s/%.30s", folder, path);
        FILE *file = fopen(strcpy(written[written_count++], name), "wb");
        CHECK(file && fputs(va_arg(arguments, const char *), file) >= 0 && fclose(file) == 0);
    }
    va_end(arguments);
    return folder;
}

kwr_machine *open_script(const char *main_text) {
    return open_rom(kwr_lua_kind(), write_rom("main.lua", main_text, NULL));
}

void play(kwr_machine *machine, int steps) {
    while (steps--) GAME_OK(machine, kwr_machine_step(machine, NULL));
}

static void *interrupt_often(void *finished) {
    for (struct timespec until;; kwr_game_interrupt(latest_game)) {
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec += 5000000) / 1000000000;
        until.tv_nsec %= 1000000000;
        if (sem_timedwait(finished, &until) == 0) return NULL;
    }
}

kwr_status step_watched(kwr_machine *machine) {
    sem_t finished;
    pthread_t thread;
    sem_init(&finished, false, 0);
    CHECK_EQ(pthread_create(&thread, NULL, interrupt_often, &finished), 0);
    kwr_status status = kwr_machine_step(machine, NULL);
    sem_post(&finished);
    pthread_join(thread, NULL);
    sem_destroy(&finished);
    return status;
}

saved_state save_game(kwr_machine *machine) {
    size_t capacity = kwr_machine_manifest(machine)->state_bytes;
    saved_state state = {malloc(capacity), 0};
    GAME_OK(machine, kwr_machine_save_state(machine, state.bytes, capacity, &state.size));
    return state;
}

void restore_game(kwr_machine *machine, saved_state state) {
    GAME_OK(machine, kwr_machine_restore_state(machine, state.bytes, state.size));
}

char *output_of(const char *command) {
    char *text = NULL;
    FILE *output = popen(command, "r");
    CHECK_THAT(output && getdelim(&text, &(size_t){0}, '\0', output) > 0, "%s", command);
    CHECK_THAT(pclose(output) == 0, "%s: %s", command, text);
    return text;
}
