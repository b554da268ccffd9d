/* What hosts need of an operating system beyond ISO C. A port supplies these in one file, such as
 * posix.c, and the library's own file calls (core/formats/disk.h) in another. Paths are UTF-8. */
#ifndef KWR_SYSTEM_SYSTEM_H
#define KWR_SYSTEM_SYSTEM_H

#include <kawara/host.h>

/* Microseconds on a clock that never goes back. */
kwr_time kwr_system_now(void);
/* A request to quit ends it early. */
void kwr_system_sleep_until(kwr_time when);
/* See kwr_date.seconds. */
int64_t kwr_system_date(void);
/* Another number each time, and never zero. Not for secrets. */
uint64_t kwr_system_seed(void);

/* From now on, Ctrl+C and the system's other ways of ending a program only ask it to quit. */
void kwr_system_catch_quit(void);
bool kwr_system_asked_to_quit(void);

/* A port has these two from files.c. */
bool kwr_system_exists(const char *path);
/* With any missing folders above it. Gives NULL, or the system's words for why it failed. */
const char *kwr_system_make_folder(const char *path);
/* These three give false if it is unknown, or too long. */
bool kwr_system_absolute_path(const char *path, char out[KWR_PATH_SIZE]);
bool kwr_system_program_path(char out[KWR_PATH_SIZE]);
/* Where this user's saves go. */
bool kwr_system_data_folder(char out[KWR_PATH_SIZE]);

/* A mutex with a condition variable. Those that create give NULL where there can be none. */
typedef struct kwr_monitor kwr_monitor;

kwr_monitor *kwr_monitor_create(void);
void kwr_monitor_destroy(kwr_monitor *monitor); /* NULL is allowed. */
void kwr_monitor_enter(kwr_monitor *monitor);
void kwr_monitor_leave(kwr_monitor *monitor);
/* Inside it. Gives false if the time ran out; zero waits without limit. It may also wake early. */
bool kwr_monitor_wait(kwr_monitor *monitor, kwr_time limit);
void kwr_monitor_wake_all(kwr_monitor *monitor);

typedef struct kwr_thread kwr_thread;

kwr_thread *kwr_thread_start(void (*run)(void *user), void *user);
void kwr_thread_join(kwr_thread *thread); /* Also frees it. NULL is allowed. */

#endif
