/* Start-up code for any Cortex-M. It reaches files, prints and exits through a debugger's
 * semihosting. */
#include "loop.h"
#include "streams.h"

/* From cortex_m.ld. */
extern uint8_t stack_start[], stack_end[], data_start[], data_end[], data_image[], bss_start[],
    bss_end[];

int main(void);
_Noreturn void reset(void);

enum { OPEN = 0x01, WRITE_TEXT = 0x04, WRITE = 0x05, READ = 0x06, EXIT = 0x18 };
enum { TO_READ = 1, TO_WRITE = 5, EXIT_WELL = 0x20026, EXIT_BADLY = 0x20023 };

/* What the stack is filled with, to find out how deep it went. */
enum { UNUSED = 0xa5 };

/* The SysTick timer, which counts down. */
typedef volatile struct system_timer { uint32_t control, reload, value; } system_timer;
#define SYSTEM_TIMER ((system_timer *)0xe000e010)
enum { TIMER_ON = 1, TIMER_BY_CPU_CLOCK = 4, TIMER_TOP = 0xffffff };

static intptr_t ask_debugger(intptr_t request, uintptr_t argument) {
    register intptr_t answer __asm__("r0") = request;
    register uintptr_t given __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(answer) : "r"(given) : "memory");
    return answer;
}

intptr_t stream_open(const char *name, bool writes) {
    return ask_debugger(OPEN, (uintptr_t)(uintptr_t[]){(uintptr_t)name, writes ? TO_WRITE : TO_READ,
                                                       __builtin_strlen(name)});
}

/* The debugger answers with how many bytes did not go. */
static bool move_bytes(intptr_t request, intptr_t stream, const void *bytes, size_t count) {
    return !ask_debugger(request,
                         (uintptr_t)(uintptr_t[]){(uintptr_t)stream, (uintptr_t)bytes, count});
}

bool stream_read(intptr_t stream, void *bytes, size_t count) {
    return move_bytes(READ, stream, bytes, count);
}

bool stream_write(intptr_t stream, const void *bytes, size_t count) {
    return move_bytes(WRITE, stream, bytes, count);
}

void board_print(const char *text) { ask_debugger(WRITE_TEXT, (uintptr_t)text); }

uint32_t board_ticks(void) { return TIMER_TOP - SYSTEM_TIMER->value; }

static _Noreturn void stop(int status) {
    for (;;) ask_debugger(EXIT, status ? EXIT_BADLY : EXIT_WELL);
}

static void fault(void) {
    board_print("fault\n");
    stop(1);
}

static size_t bytes_between(const uint8_t *start, const uint8_t *end) {
    return (uintptr_t)end - (uintptr_t)start;
}

void reset(void) {
    __builtin_memcpy(data_start, data_image, bytes_between(data_start, data_end));
    __builtin_memset(bss_start, 0, bytes_between(bss_start, bss_end));
    enum { IN_USE = 256 };
    __builtin_memset(stack_start, UNUSED, bytes_between(stack_start, stack_end) - IN_USE);
    SYSTEM_TIMER->reload = TIMER_TOP;
    SYSTEM_TIMER->control = TIMER_ON | TIMER_BY_CPU_CLOCK;

    int status = main();
    const uint8_t *deepest = stack_start;
    while (*deepest == UNUSED) deepest++;
    print_number("stack ", (uint32_t)bytes_between(deepest, stack_end));
    stop(status || deepest == stack_start);
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*handlers[3])(void);
} vectors = {stack_end, {reset, fault, fault}};
