#include "platform/system/system.h"

#include "base/number.h"
#include "formats/disk.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define DATA_IN_HOME "Library/Application Support/kawara"
#else
#define DATA_IN_HOME ".local/share/kawara"
#endif

static kwr_time read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return KWR_SECONDS(now.tv_sec) + now.tv_nsec / 1000;
}

static struct timespec timespec_of(kwr_time time) {
    return (struct timespec){(time_t)(time / 1000000), (long)(time % 1000000 * 1000)};
}

kwr_time kwr_system_now(void) { return read_clock(CLOCK_MONOTONIC); }

void kwr_system_sleep_until(kwr_time when) {
    kwr_time left = when - kwr_system_now();
    const struct timespec span = timespec_of(left);
    if (left > 0) nanosleep(&span, NULL);
}

int64_t kwr_system_date(void) {
    time_t now = time(NULL);
    struct tm local;
    return (int64_t)now + (localtime_r(&now, &local) ? local.tm_gmtoff : 0);
}

uint64_t kwr_system_seed(void) {
    /* A handheld may wake with the same date each time, but not in the same microsecond. */
    static uint64_t calls;
    const uint64_t facts[] = {(uint64_t)read_clock(CLOCK_REALTIME), (uint64_t)kwr_system_now(),
                              (uint64_t)getpid(), ++calls};
    return kwr_hash(facts, sizeof facts, 0) | 1;
}

static volatile sig_atomic_t signalled;

static void note_signal(int number) { signalled = number; }

void kwr_system_catch_quit(void) {
    /* A second Ctrl+C ends even a game that is stuck. */
    struct sigaction handling = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND};
    signalled = 0;
    sigaction(SIGINT, &handling, NULL);
    handling.sa_flags = 0;
    sigaction(SIGTERM, &handling, NULL);
    sigaction(SIGHUP, &handling, NULL);
}

bool kwr_system_asked_to_quit(void) { return signalled; }

static bool join(char out[KWR_PATH_SIZE], const char *folder, const char *name) {
    return (unsigned)snprintf(out, KWR_PATH_SIZE, "%s%s%s", folder, *folder ? "/" : "", name) <
           KWR_PATH_SIZE;
}

bool kwr_system_absolute_path(const char *path, char out[KWR_PATH_SIZE]) {
    kwr_path working = {""};
    return (path[0] == '/' || kwr_disk_working_folder(&working)) && join(out, working.text, path);
}

bool kwr_system_program_path(char out[KWR_PATH_SIZE]) {
#ifdef __APPLE__
    char started[KWR_PATH_SIZE];
    return _NSGetExecutablePath(started, &(uint32_t){sizeof started}) == 0 &&
           realpath(started, out);
#else
    ssize_t length = readlink("/proc/self/exe", out, KWR_PATH_SIZE - 1);
    if (length > 0) out[length] = '\0';
    return length > 0;
#endif
}

bool kwr_system_data_folder(char out[KWR_PATH_SIZE]) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/') return join(out, data, "kawara");
    return join(out, home && *home ? home : ".", DATA_IN_HOME);
}

struct kwr_monitor {
    pthread_mutex_t lock;
    pthread_cond_t change;
};

kwr_monitor *kwr_monitor_create(void) {
    kwr_monitor *monitor = malloc(sizeof *monitor);
    if (!monitor) return NULL;
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
#ifndef __APPLE__
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
#endif
    pthread_mutex_init(&monitor->lock, NULL);
    pthread_cond_init(&monitor->change, &monotonic);
    pthread_condattr_destroy(&monotonic);
    return monitor;
}

void kwr_monitor_destroy(kwr_monitor *monitor) {
    if (!monitor) return;
    pthread_cond_destroy(&monitor->change);
    pthread_mutex_destroy(&monitor->lock);
    free(monitor);
}

void kwr_monitor_enter(kwr_monitor *monitor) { pthread_mutex_lock(&monitor->lock); }
void kwr_monitor_leave(kwr_monitor *monitor) { pthread_mutex_unlock(&monitor->lock); }
void kwr_monitor_wake_all(kwr_monitor *monitor) { pthread_cond_broadcast(&monitor->change); }

bool kwr_monitor_wait(kwr_monitor *monitor, kwr_time limit) {
    if (!limit) return pthread_cond_wait(&monitor->change, &monitor->lock) == 0;
#ifdef __APPLE__
    /* It reads deadlines by the date, which can be set back, but also takes a span. */
    const struct timespec span = timespec_of(limit);
    return pthread_cond_timedwait_relative_np(&monitor->change, &monitor->lock, &span) == 0;
#else
    const struct timespec until = timespec_of(kwr_system_now() + limit);
    return pthread_cond_timedwait(&monitor->change, &monitor->lock, &until) == 0;
#endif
}

struct kwr_thread {
    pthread_t handle;
    void (*run)(void *user);
    void *user;
};

static void *run_thread(void *thread) {
    ((kwr_thread *)thread)->run(((kwr_thread *)thread)->user);
    return NULL;
}

kwr_thread *kwr_thread_start(void (*run)(void *user), void *user) {
    kwr_thread *thread = malloc(sizeof *thread);
    if (!thread) return NULL;
    *thread = (kwr_thread){.run = run, .user = user};
    if (pthread_create(&thread->handle, NULL, run_thread, thread) == 0) return thread;
    free(thread);
    return NULL;
}

void kwr_thread_join(kwr_thread *thread) {
    if (thread) pthread_join(thread->handle, NULL);
    free(thread);
}
