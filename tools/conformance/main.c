/* Prints what the engine computes from reference inputs, to compare with published results. */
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

static int run(const command *chosen, char **argument) {
    kwr_engine *engine = NULL;
    const char *failure = NULL;
    if (kwr_engine_create(NULL, &engine) != KWR_OK) failure = "out of memory";
    else if (chosen->run(engine, argument) != KWR_OK) failure = kwr_error_message(engine);
    else if (fflush(stdout) || ferror(stdout)) failure = "the output cannot be written";
    if (failure) fprintf(stderr, "conformance: %s\n", failure);
    kwr_engine_destroy(engine);
    return failure ? 1 : 0;
}

int main(int argc, char **argv) {
    for (const command *each = commands; each->name; each++)
        if (argc == each->argument_count + 2 && !strcmp(argv[1], each->name))
            return run(each, argv + 2);
    fputs("usage:\n", stderr);
    for (const command *each = commands; each->name; each++)
        fprintf(stderr, "  conformance %s %s\n      %s\n", each->name, each->arguments,
                each->summary);
    return 2;
}
