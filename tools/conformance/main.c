/* Prints what the engine computes from reference inputs, to compare with published results. */
#include "platform/gl/headless.h"
#include "tools/conformance/commands.h"

#include <stdio.h>
#include <string.h>

typedef struct command {
    const char *name, *arguments, *summary;
    int argument_count;
    kwr_status (*run)(kwr_engine *engine, char **argument);
} command;

#define LIST_COMMAND(name, count, arguments, summary) \
    {#name, arguments, summary, count, conformance_##name},
static const command commands[] = {CONFORMANCE_COMMANDS(LIST_COMMAND){0}};

static kwr_headless headless;

kwr_status conformance_render(kwr_engine *engine, const kwr_target *target) {
    return headless.gl ? kwr_gl_render(headless.gl, engine, target) : kwr_render(engine, target);
}

static int run(const command *chosen, char **argument, bool with_gl) {
    kwr_gl_reason why;
    kwr_engine *engine = NULL;
    const char *failure = NULL;
    if (with_gl && !kwr_headless_open(&headless, KWR_GL_EITHER, &why)) failure = why.text;
    else if (kwr_engine_create(NULL, &engine) != KWR_OK) failure = "out of memory";
    else if (chosen->run(engine, argument) != KWR_OK) failure = kwr_error_message(engine);
    else if (fflush(stdout) || ferror(stdout)) failure = "the output cannot be written";
    if (failure) fprintf(stderr, "conformance: %s\n", failure);
    kwr_engine_destroy(engine);
    kwr_headless_close(&headless);
    return failure ? 1 : 0;
}

int main(int argc, char **argv) {
    const char *renderer = argc > 3 && !strcmp(argv[argc - 2], "--renderer") ? argv[argc - 1] : "";
    const bool with_gl = !strcmp(renderer, "gl");
    if (with_gl || !strcmp(renderer, "cpu")) argc -= 2;
    for (const command *each = commands; each->name; each++)
        if (argc == each->argument_count + 2 && !strcmp(argv[1], each->name))
            return run(each, argv + 2, with_gl);
    fputs("usage:\n", stderr);
    for (const command *each = commands; each->name; each++)
        fprintf(stderr, "  conformance %s %s\n      %s\n", each->name, each->arguments,
                each->summary);
    fputs("Scenes of sprite layers take --renderer gl or cpu, at the end.\n", stderr);
    return 2;
}
