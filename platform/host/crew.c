#include "platform/host/crew.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

/* The watchdog counts its own ticks, so a process that was suspended is not taken for stuck. */
enum { TICK_NANOSECONDS = 250000000, TICKS_OF_PATIENCE = 4 };

struct kwr_crew {
    kwr_logger logger;
    void *logger_user;
    pthread_mutex_t lock;
    pthread_cond_t work_came, work_done, dismissal;
    pthread_t threads[KWR_CREW_MAX_WORKERS];
    uint32_t thread_count;
    bool dismissed;

    kwr_game *watched;
    uint32_t ticks;

    kwr_job job;
    void *context;
    uint32_t workers, next_worker, unfinished;
};

static void forward_log(void *user, kwr_log_level level, const char *message) {
    const kwr_crew *crew = user;
    if (crew->logger) crew->logger(crew->logger_user, level, message);
}

static void watch(void *user, kwr_game *game) {
    kwr_crew *crew = user;
    pthread_mutex_lock(&crew->lock);
    crew->watched = game;
    crew->ticks = 0;
    pthread_mutex_unlock(&crew->lock);
}

static void *keep_watch(void *user) {
    kwr_crew *crew = user;
    pthread_mutex_lock(&crew->lock);
    while (!crew->dismissed) {
        struct timespec until;
        clock_gettime(CLOCK_MONOTONIC, &until);
        until.tv_nsec += TICK_NANOSECONDS;
        until.tv_sec += until.tv_nsec / 1000000000;
        until.tv_nsec %= 1000000000;
        if (pthread_cond_timedwait(&crew->dismissal, &crew->lock, &until) == 0) continue;
        if (crew->watched && ++crew->ticks % TICKS_OF_PATIENCE == 0)
            kwr_game_interrupt(crew->watched);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

/* With the lock held. The host's thread takes shares too, so a late worker delays nothing. */
static void take_shares(kwr_crew *crew) {
    while (crew->next_worker < crew->workers) {
        uint32_t worker = crew->next_worker++;
        pthread_mutex_unlock(&crew->lock);
        crew->job(crew->context, worker);
        pthread_mutex_lock(&crew->lock);
        if (--crew->unfinished == 0) pthread_cond_signal(&crew->work_done);
    }
}

static void *work(void *user) {
    kwr_crew *crew = user;
    pthread_mutex_lock(&crew->lock);
    while (!crew->dismissed) {
        if (crew->next_worker < crew->workers) take_shares(crew);
        else pthread_cond_wait(&crew->work_came, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static void run_in_parallel(void *user, kwr_job job, void *context) {
    kwr_crew *crew = user;
    pthread_mutex_lock(&crew->lock);
    crew->job = job;
    crew->context = context;
    crew->next_worker = 0;
    crew->unfinished = crew->workers;
    pthread_cond_broadcast(&crew->work_came);
    take_shares(crew);
    while (crew->unfinished) pthread_cond_wait(&crew->work_done, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

static void start_thread(kwr_crew *crew, void *(*function)(void *)) {
    if (pthread_create(&crew->threads[crew->thread_count], NULL, function, crew) == 0)
        crew->thread_count++;
}

kwr_crew *kwr_crew_hire(kwr_machine_desc *desc) {
    kwr_crew *crew = calloc(1, sizeof *crew);
    if (!crew) return NULL;
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->work_came, NULL);
    pthread_cond_init(&crew->work_done, NULL);
    pthread_cond_init(&crew->dismissal, &monotonic);
    pthread_condattr_destroy(&monotonic);
    crew->logger = desc->logger;
    crew->logger_user = desc->user;
    if (desc->workers > KWR_CREW_MAX_WORKERS) desc->workers = KWR_CREW_MAX_WORKERS;
    crew->next_worker = crew->workers = desc->workers;

    if (desc->kind->interrupt) start_thread(crew, keep_watch);
    for (uint32_t i = 1; i < desc->workers; i++) start_thread(crew, work);
    desc->user = crew;
    desc->logger = forward_log;
    desc->watch = desc->kind->interrupt ? watch : NULL;
    desc->parallel = run_in_parallel;
    return crew;
}

void kwr_crew_dismiss(kwr_crew *crew) {
    if (!crew) return;
    pthread_mutex_lock(&crew->lock);
    crew->dismissed = true;
    pthread_cond_broadcast(&crew->work_came);
    pthread_cond_signal(&crew->dismissal);
    pthread_mutex_unlock(&crew->lock);
    for (uint32_t i = 0; i < crew->thread_count; i++) pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->work_came);
    pthread_cond_destroy(&crew->work_done);
    pthread_cond_destroy(&crew->dismissal);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}
