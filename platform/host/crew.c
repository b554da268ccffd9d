#include "platform/host/crew.h"

#include "platform/system/system.h"

#include <stdlib.h>

/* The watchdog counts its own ticks, so a process that was suspended is not taken for stuck. */
enum { TICK_MICROSECONDS = 250000, TICKS_OF_PATIENCE = 4 };

typedef struct watchdog {
    kwr_monitor *monitor;
    kwr_thread *thread;
    bool ending;
    kwr_game *watched;
    uint32_t ticks;
} watchdog;

typedef struct pool {
    kwr_monitor *monitor;
    kwr_thread *threads[KWR_CREW_MAX_WORKERS];
    bool ending;
    kwr_job job;
    void *context;
    uint32_t workers, next_worker, unfinished;
} pool;

struct kwr_crew {
    kwr_logger logger;
    void *logger_user;
    watchdog watchdog;
    pool pool;
};

static void forward_log(void *user, kwr_log_level level, const char *message) {
    const kwr_crew *crew = user;
    if (crew->logger) crew->logger(crew->logger_user, level, message);
}

static void watch(void *user, kwr_game *game) {
    watchdog *dog = &((kwr_crew *)user)->watchdog;
    kwr_monitor_enter(dog->monitor);
    dog->watched = game;
    dog->ticks = 0;
    kwr_monitor_leave(dog->monitor);
}

static void keep_watch(void *user) {
    watchdog *dog = user;
    kwr_monitor_enter(dog->monitor);
    while (!dog->ending) {
        if (kwr_monitor_wait(dog->monitor, TICK_MICROSECONDS)) continue;
        if (dog->watched && ++dog->ticks % TICKS_OF_PATIENCE == 0) kwr_game_interrupt(dog->watched);
    }
    kwr_monitor_leave(dog->monitor);
}

/* Inside the monitor. The host's thread takes shares too, so a late worker delays nothing. */
static void take_shares(pool *all) {
    while (all->next_worker < all->workers) {
        uint32_t worker = all->next_worker++;
        kwr_monitor_leave(all->monitor);
        all->job(all->context, worker);
        kwr_monitor_enter(all->monitor);
        if (--all->unfinished == 0) kwr_monitor_wake_all(all->monitor);
    }
}

static void work(void *user) {
    pool *all = user;
    kwr_monitor_enter(all->monitor);
    while (!all->ending) {
        if (all->next_worker < all->workers) take_shares(all);
        else kwr_monitor_wait(all->monitor, 0);
    }
    kwr_monitor_leave(all->monitor);
}

static void run_in_parallel(void *user, kwr_job job, void *context) {
    pool *all = &((kwr_crew *)user)->pool;
    kwr_monitor_enter(all->monitor);
    all->job = job;
    all->context = context;
    all->next_worker = 0;
    all->unfinished = all->workers;
    kwr_monitor_wake_all(all->monitor);

    take_shares(all);
    while (all->unfinished) kwr_monitor_wait(all->monitor, 0);
    kwr_monitor_leave(all->monitor);
}

kwr_crew *kwr_crew_hire(kwr_machine_desc *desc) {
    kwr_crew *crew = calloc(1, sizeof *crew);
    if (!crew) return NULL;
    crew->logger = desc->logger;
    crew->logger_user = desc->user;
    desc->user = crew;
    desc->logger = forward_log;

    watchdog *dog = &crew->watchdog;
    if (desc->kind->interrupt) dog->monitor = kwr_monitor_create();
    if (dog->monitor) dog->thread = kwr_thread_start(keep_watch, dog);
    desc->watch = dog->thread ? watch : NULL;

    pool *all = &crew->pool;
    if (desc->workers > KWR_CREW_MAX_WORKERS) desc->workers = KWR_CREW_MAX_WORKERS;
    all->next_worker = all->workers = desc->workers;
    if (desc->workers > 1) all->monitor = kwr_monitor_create();
    for (uint32_t i = 1; all->monitor && i < desc->workers; i++)
        all->threads[i] = kwr_thread_start(work, all);
    desc->parallel = all->monitor ? run_in_parallel : NULL;
    return crew;
}

static void end(kwr_monitor *monitor, bool *ending, kwr_thread **threads, size_t count) {
    if (!monitor) return;
    kwr_monitor_enter(monitor);
    *ending = true;
    kwr_monitor_wake_all(monitor);
    kwr_monitor_leave(monitor);
    for (size_t i = 0; i < count; i++) kwr_thread_join(threads[i]);
    kwr_monitor_destroy(monitor);
}

void kwr_crew_dismiss(kwr_crew *crew) {
    if (!crew) return;
    end(crew->watchdog.monitor, &crew->watchdog.ending, &crew->watchdog.thread, 1);
    end(crew->pool.monitor, &crew->pool.ending, crew->pool.threads, KWR_CREW_MAX_WORKERS);
    free(crew);
}
