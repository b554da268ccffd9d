#include "platform/host/threads.h"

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
    kwr_thread *threads[KWR_MAX_WORKERS];
    bool ending;
    kwr_job job;
    void *context;
    uint32_t workers, next_worker, unfinished;
} pool;

struct kwr_host_threads {
    kwr_logger logger;
    void *logger_user;
    watchdog watchdog;
    pool pool;
};

static void forward_log(void *user, kwr_log_level level, const char *message) {
    const kwr_host_threads *threads = user;
    if (threads->logger) threads->logger(threads->logger_user, level, message);
}

static void watch(void *user, kwr_game *game) {
    watchdog *dog = &((kwr_host_threads *)user)->watchdog;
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
    pool *all = &((kwr_host_threads *)user)->pool;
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

kwr_host_threads *kwr_host_threads_start(kwr_machine_desc *desc) {
    kwr_host_threads *threads = calloc(1, sizeof *threads);
    if (!threads) return NULL;
    threads->logger = desc->logger;
    threads->logger_user = desc->user;
    desc->user = threads;
    desc->logger = forward_log;

    watchdog *dog = &threads->watchdog;
    if (desc->kind->interrupt) dog->monitor = kwr_monitor_create();
    if (dog->monitor) dog->thread = kwr_thread_start(keep_watch, dog);
    desc->watch = dog->thread ? watch : NULL;

    pool *all = &threads->pool;
    if (desc->workers > KWR_MAX_WORKERS) desc->workers = KWR_MAX_WORKERS;
    all->next_worker = all->workers = desc->workers;
    if (desc->workers > 1) all->monitor = kwr_monitor_create();
    for (uint32_t i = 1; all->monitor && i < desc->workers; i++)
        all->threads[i] = kwr_thread_start(work, all);
    desc->parallel = all->monitor ? run_in_parallel : NULL;
    return threads;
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

void kwr_host_threads_stop(kwr_host_threads *threads) {
    if (!threads) return;
    end(threads->watchdog.monitor, &threads->watchdog.ending, &threads->watchdog.thread, 1);
    end(threads->pool.monitor, &threads->pool.ending, threads->pool.threads, KWR_MAX_WORKERS);
    free(threads);
}
