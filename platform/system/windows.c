#include "platform/system/system.h"

#include "base/number.h"
#include "platform/system/windows_shared.h"

#include <process.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

kwr_time kwr_system_now(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * 1000000 +
           count.QuadPart % rate.QuadPart * 1000000 / rate.QuadPart;
}

static DWORD milliseconds_of(kwr_time time) { return (DWORD)((time + 999) / 1000); }

/* Sleep is good to a millisecond while SDL runs, which asks Windows for that. */
void kwr_system_sleep_until(kwr_time when) {
    kwr_time left = when - kwr_system_now();
    if (left > 0) Sleep(milliseconds_of(left));
}

static int64_t local_microseconds(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return kwr_windows_local_time(now);
}

int64_t kwr_system_date(void) { return local_microseconds() / 1000000; }

uint64_t kwr_system_seed(void) {
    static uint64_t calls;
    const uint64_t facts[] = {(uint64_t)local_microseconds(), (uint64_t)kwr_system_now(),
                              GetCurrentProcessId(), ++calls};
    return kwr_hash(facts, sizeof facts, 0) | 1;
}

static atomic_bool asked;

/* On a thread of its own. */
static BOOL WINAPI note_request(DWORD event) {
    bool asked_before = atomic_exchange(&asked, true);
    /* A second Ctrl+C ends even a game that is stuck. */
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) return !asked_before;
    /* The console is closing, and the program ends when this returns. So leave it time to save. */
    Sleep(INFINITE);
    return TRUE;
}

void kwr_system_catch_quit(void) {
    asked = false;
    SetConsoleCtrlHandler(note_request, FALSE);
    SetConsoleCtrlHandler(note_request, TRUE);
}

bool kwr_system_asked_to_quit(void) { return asked; }

bool kwr_system_absolute_path(const char *path, char out[KWR_PATH_SIZE]) {
    kwr_wide_path wide;
    return kwr_wide_path_of(path, &wide) && kwr_narrow_path_of(wide.text, out);
}

bool kwr_system_program_path(char out[KWR_PATH_SIZE]) {
    kwr_wide_path wide;
    DWORD length = GetModuleFileNameW(NULL, wide.text, KWR_WIDE_PATH_SIZE);
    return length > 0 && length < KWR_WIDE_PATH_SIZE && kwr_narrow_path_of(wide.text, out);
}

bool kwr_system_data_folder(char out[KWR_PATH_SIZE]) {
    kwr_wide_path wide;
    char data[KWR_PATH_SIZE];
    DWORD length = GetEnvironmentVariableW(L"APPDATA", wide.text, KWR_WIDE_PATH_SIZE);
    return length > 0 && length < KWR_WIDE_PATH_SIZE && kwr_narrow_path_of(wide.text, data) &&
           (unsigned)snprintf(out, KWR_PATH_SIZE, "%s/kawara", data) < KWR_PATH_SIZE;
}

struct kwr_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE change;
};

kwr_monitor *kwr_monitor_create(void) {
    kwr_monitor *monitor = malloc(sizeof *monitor);
    if (monitor) *monitor = (kwr_monitor){SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
    return monitor;
}

void kwr_monitor_destroy(kwr_monitor *monitor) { free(monitor); }
void kwr_monitor_enter(kwr_monitor *monitor) { AcquireSRWLockExclusive(&monitor->lock); }
void kwr_monitor_leave(kwr_monitor *monitor) { ReleaseSRWLockExclusive(&monitor->lock); }
void kwr_monitor_wake_all(kwr_monitor *monitor) { WakeAllConditionVariable(&monitor->change); }

bool kwr_monitor_wait(kwr_monitor *monitor, kwr_time limit) {
    return SleepConditionVariableSRW(&monitor->change, &monitor->lock,
                                     limit ? milliseconds_of(limit) : INFINITE, 0);
}

struct kwr_thread {
    HANDLE handle;
    void (*run)(void *user);
    void *user;
};

static unsigned WINAPI run_thread(void *thread) {
    ((kwr_thread *)thread)->run(((kwr_thread *)thread)->user);
    return 0;
}

kwr_thread *kwr_thread_start(void (*run)(void *user), void *user) {
    kwr_thread *thread = malloc(sizeof *thread);
    if (!thread) return NULL;
    *thread = (kwr_thread){.run = run, .user = user};
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    if (thread->handle) return thread;
    free(thread);
    return NULL;
}

void kwr_thread_join(kwr_thread *thread) {
    if (!thread) return;
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}
