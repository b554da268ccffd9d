#include "platform/system/program.h"

#include "formats/path.h"
#include "platform/system/system.h"
#include "platform/system/windows_shared.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

/* The C library documents it, and has no header for it. */
int __wgetmainargs(int *argc, wchar_t ***argv, wchar_t ***environment, int expand, void *start);

/* They last as long as the program. *.tmx is expanded here, as no shell on Windows does that. */
static void read_arguments(int *argc, char ***argv) {
    wchar_t **wide = NULL, **environment = NULL;
    int start_info = 0;
    if (__wgetmainargs(argc, &wide, &environment, true, &start_info) != 0) abort();
    *argv = calloc((size_t)*argc + 1, sizeof **argv);
    if (!*argv) abort();

    for (int i = 0; i < *argc; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        char *word = (*argv)[i] = malloc((size_t)size);
        if (!word) abort();
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, word, size, NULL, NULL);
    }
}

static bool leads_somewhere(FILE *stream) {
    return _fileno(stream) >= 0 &&
           GetFileType((HANDLE)_get_osfhandle(_fileno(stream))) != FILE_TYPE_UNKNOWN;
}

static UINT code_page_before;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(code_page_before);
}

static void open_streams(void) {
    /* A game has no console of its own, but writes to the one that it was started from. */
    FILE *const streams[] = {stdout, stderr};
    const bool led[] = {leads_somewhere(stdout), leads_somewhere(stderr)};
    bool attached = !(led[0] && led[1]) && AttachConsole(ATTACH_PARENT_PROCESS);
    for (int i = 0; i < 2; i++) {
        /* A file or a pipe gets the same bytes as on any other system. */
        if (led[i] && !_isatty(_fileno(streams[i]))) _setmode(_fileno(streams[i]), _O_BINARY);
        if (!led[i]) freopen(attached ? "CONOUT$" : "NUL", "w", streams[i]);
    }

    code_page_before = GetConsoleOutputCP();
    if (code_page_before && SetConsoleOutputCP(CP_UTF8)) atexit(restore_console);
}

/* Otherwise Windows draws the window small and blurs it up to size. The better call came with
 * Windows 10. */
static void take_real_pixels(void) {
    typedef BOOL(WINAPI * setter)(HANDLE);
    const HANDLE per_monitor_version_2 = (HANDLE)-4;
    setter set = (setter)(void (*)(void))GetProcAddress(GetModuleHandleW(L"user32.dll"),
                                                        "SetProcessDpiAwarenessContext");
    if (!set || !set(per_monitor_version_2)) SetProcessDPIAware();
}

static bool errors_are_seen;

void kwr_program_start(int *argc, char ***argv) {
    /* A console that was made for this program alone goes when it does. */
    DWORD sharers[2];
    bool is_passing = _isatty(_fileno(stderr)) && GetConsoleProcessList(sharers, 2) == 1;
    errors_are_seen = leads_somewhere(stderr) && !is_passing;

    read_arguments(argc, argv);
    open_streams();
    take_real_pixels();
}

void kwr_program_alert(const char *text) {
    char program[KWR_PATH_SIZE];
    wchar_t title[KWR_PATH_SIZE], wide[KWR_PATH_SIZE];
    if (errors_are_seen || !*text) return;
    const char *name = kwr_system_program_path(program) ? kwr_path_name(program) : "Kawara";
    if (MultiByteToWideChar(CP_UTF8, 0, name, -1, title, KWR_PATH_SIZE) &&
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, KWR_PATH_SIZE))
        MessageBoxW(NULL, wide, title, MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
}

void kwr_program_make_runnable(const char *path) { (void)path; }
