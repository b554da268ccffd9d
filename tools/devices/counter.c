/* A plug-in for qemu-user that counts the instructions of a program with one thread. At the end it
 * prints "mean M worst W at FRAME". With the argument profile=on, each function's share follows. */
#include "tools/devices/marks.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From qemu-plugin.h, which Debian does not ship. These are as in qemu 7.2 to 8.2. */
struct block;
struct instruction;
typedef void (*syscall_callback)(uint64_t id, unsigned cpu, int64_t number, uint64_t, uint64_t,
                                 uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*call)(uint64_t, struct block *));
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id, syscall_callback call);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*call)(uint64_t, void *), void *user);
void qemu_plugin_register_vcpu_tb_exec_inline(struct block *block, int operation, void *counter,
                                              uint64_t amount);
size_t qemu_plugin_tb_n_insns(const struct block *block);
struct instruction *qemu_plugin_tb_get_insn(const struct block *block, size_t index);
const char *qemu_plugin_insn_symbol(const struct instruction *instruction);
int qemu_plugin_install(uint64_t id, const void *about, int argc, char **argv);
const int qemu_plugin_version = 1;
enum { ADD = 0, MOST_FUNCTIONS = 8192, FUNCTIONS_SHOWN = 20 };

static struct function {
    const char *name;
    uint64_t count, total, in_worst; /* The first is of this frame. */
} functions[MOST_FUNCTIONS];
static size_t function_count;
static uint64_t count, total, frames, worst, worst_frame;
static bool profiling;

static struct function *function_of(const struct block *block) {
    const char *name = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(block, 0));
    if (!name) name = "(libc)";
    struct function *at = functions;
    while (at->name && at->name != name) at++;
    if (!at->name && ++function_count == MOST_FUNCTIONS) abort();
    at->name = name;
    return at;
}

static void on_translation(uint64_t id, struct block *block) {
    (void)id;
    size_t length = qemu_plugin_tb_n_insns(block);
    qemu_plugin_register_vcpu_tb_exec_inline(block, ADD, &count, length);
    if (profiling)
        qemu_plugin_register_vcpu_tb_exec_inline(block, ADD, &function_of(block)->count, length);
}

static void on_syscall(uint64_t id, unsigned cpu, int64_t number, uint64_t mark, uint64_t b,
                       uint64_t c, uint64_t d, uint64_t e, uint64_t f, uint64_t g, uint64_t h) {
    (void)id, (void)cpu, (void)number, (void)b, (void)c, (void)d, (void)e, (void)f, (void)g,
        (void)h;
    if (mark == FRAME_BEGINS) {
        count = 0;
        for (size_t i = 0; i < function_count; i++) functions[i].count = 0;
    } else if (mark == FRAME_ENDS) {
        total += count;
        frames++;
        for (struct function *at = functions; at->name; at++) {
            at->total += at->count;
            if (count > worst) at->in_worst = at->count;
        }
        if (count > worst) worst = count, worst_frame = frames;
    }
}

static int by_count(const void *a, const void *b) {
    const struct function *first = a, *second = b;
    return (first->count < second->count) - (first->count > second->count);
}

static void print_busiest(bool in_worst) {
    for (struct function *at = functions; at->name; at++)
        at->count = in_worst ? at->in_worst : at->total / frames;
    qsort(functions, function_count, sizeof *functions, by_count);
    puts(in_worst ? "In the worst frame:" : "In the mean:");
    for (size_t i = 0; i < function_count && i < FUNCTIONS_SHOWN; i++)
        printf("%10" PRIu64 " %s\n", functions[i].count, functions[i].name);
}

static void on_end(uint64_t id, void *user) {
    (void)id, (void)user;
    if (!frames) return;
    printf("mean %" PRIu64 " worst %" PRIu64 " at %" PRIu64 "\n", total / frames, worst,
           worst_frame);
    if (profiling) print_busiest(false), print_busiest(true);
    fflush(stdout);
}

int qemu_plugin_install(uint64_t id, const void *about, int argc, char **argv) {
    (void)about;
    profiling = argc > 0 && strcmp(argv[0], "profile=on") == 0;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
    qemu_plugin_register_atexit_cb(id, on_end, NULL);
    return 0;
}
