/* Asks Windows what only it can tell, and does what other programs there do.
 *   ask about PROGRAM    its title and author, and the corner pixels of its icon at 32 by 32
 *   ask hold FILE        keeps it open for 0.4 seconds, as a virus scanner would
 *   ask start PROGRAM    with no console and no streams, as Explorer does
 *   ask dpi TITLE        how the window of that title takes high DPI; zero is not at all */
#undef _WIN32_WINNT
#define _WIN32_WINNT 0x0a00
#include <windows.h>

#include <stdio.h>

static void print_fact(void *version, const wchar_t *key) {
    wchar_t path[64] = L"\\StringFileInfo\\040904B0\\", *value = NULL;
    char text[1024] = "";
    UINT length = 0;
    if (VerQueryValueW(version, wcscat(path, key), (void **)&value, &length))
        WideCharToMultiByte(CP_UTF8, 0, value, -1, text, sizeof text, NULL, NULL);
    printf("%s|", text);
}

static int about(const wchar_t *program) {
    static char version[8192];
    if (!GetFileVersionInfoW(program, 0, sizeof version, version)) return 1;
    print_fact(version, L"FileDescription");
    print_fact(version, L"CompanyName");

    HICON icon = NULL;
    ICONINFO parts;
    DWORD pixels[32][32];
    if (PrivateExtractIconsW(program, 0, 32, 32, &icon, NULL, 1, 0) != 1 ||
        !GetIconInfo(icon, &parts) || !GetBitmapBits(parts.hbmColor, sizeof pixels, pixels))
        return 1;
    printf("%08lx %08lx %08lx %08lx", pixels[0][0], pixels[0][31], pixels[31][0], pixels[31][31]);
    return 0;
}

static int hold(const wchar_t *path) {
    if (CreateFileW(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL) ==
        INVALID_HANDLE_VALUE)
        return 1;
    /* From when the one who would replace it has begun. */
    puts("held");
    fflush(stdout);
    WIN32_FIND_DATAW found;
    while (FindFirstFileW(L".kawara-*.tmp", &found) == INVALID_HANDLE_VALUE) Sleep(10);
    Sleep(400);
    return 0;
}

static int start(wchar_t *command) {
    STARTUPINFOW how = {.cb = sizeof how, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION process;
    DWORD code = 99;
    if (!CreateProcessW(NULL, command, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL, &how,
                        &process))
        return 99;
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &code);
    return (int)code;
}

static int dpi(const wchar_t *title) {
    HWND window = FindWindowW(NULL, title);
    if (window)
        printf("%d", GetAwarenessFromDpiAwarenessContext(GetWindowDpiAwarenessContext(window)));
    return !window;
}

int main(void) {
    int count = 0;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    if (count != 3) return 2;
    if (wcscmp(words[1], L"about") == 0) return about(words[2]);
    if (wcscmp(words[1], L"hold") == 0) return hold(words[2]);
    if (wcscmp(words[1], L"start") == 0) return start(words[2]);
    return dpi(words[2]);
}
