#include "tests/support/workspace.h"

#include "formats/art/image.h"
#include "formats/disk.h"
#include "formats/output.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TEXT_SIZE = 256 << 10, TEXTS = 8 };

static char folder[] = "/tmp/kawara-test-XXXXXX";

static char *next_text(void) {
    static char texts[TEXTS][TEXT_SIZE];
    static unsigned turn;
    return texts[turn++ % TEXTS];
}

const char *workspace_format(const char *format, ...) {
    char *text = next_text();
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, TEXT_SIZE, format, arguments);
    va_end(arguments);
    return text;
}

void workspace_open(void) {
    open_engine();
    CHECK(setenv("REPO", realpath(".", next_text()), 1) == 0);
    CHECK(setenv("BUILT", realpath(BUILD_DIR, next_text()), 1) == 0);
    CHECK(mkdtemp(folder) && chdir(folder) == 0);
    setenv("HOME", folder, 1);
    static const char *const unwanted[] = {"XDG_DATA_HOME", "XDG_RUNTIME_DIR", "DISPLAY",
                                           "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"};
    for (size_t i = 0; i < KWR_COUNT(unwanted); i++) unsetenv(unwanted[i]);
}

void workspace_close(void) {
    RUN("rm -rf '%s'", folder);
    close_engine();
}

void workspace_put(const char *path, const char *text) {
    kwr_path above;
    const char *why = NULL;
    OK(kwr_path_beside(engine, path, ".", &above));
    CHECK(!above.text[0] || kwr_disk_make_folder(above.text, &why));
    OK(kwr_file_write(engine, path, text, strlen(text)));
}

static const char *read_stream(FILE *stream) {
    char *text = next_text();
    text[fread(text, 1, TEXT_SIZE - 1, stream)] = '\0';
    return text;
}

const char *workspace_get(const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK_THAT(file, "there is no %s", path);
    const char *text = read_stream(file);
    fclose(file);
    return text;
}

const char *workspace_run(const char *file, int line, int code, const char *words,
                          const char *command) {
    FILE *pipe = popen(workspace_format("exec 2>&1; PATH=\"$BUILT:$PATH\"; %s", command), "r");
    CHECK(pipe);
    const char *output = read_stream(pipe);
    int status = pclose(pipe);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != code || !strstr(output, words))
        fail_test(file, line, "`%s` should give %d and \"%s\", and gave %d and:\n%.2000s", command,
                  code, words, WIFEXITED(status) ? WEXITSTATUS(status) : -1, output);
    return output;
}

kwr_color workspace_pixel(const char *path, int x, int y) {
    kwr_picture picture;
    OK(kwr_picture_load(engine, path, &picture));
    CHECK(x < picture.width && y < picture.height);
    size_t at = (size_t)y * picture.width + x;
    kwr_color color = picture.color_count ? picture.colors[((uint8_t *)picture.pixels)[at]]
                                          : ((kwr_color *)picture.pixels)[at];
    kwr_free(engine, picture.pixels);
    return color;
}

kwr_rect workspace_picture_size(const char *path) {
    kwr_picture picture;
    OK(kwr_picture_load(engine, path, &picture));
    kwr_free(engine, picture.pixels);
    return (kwr_rect){0, 0, picture.width, picture.height};
}
