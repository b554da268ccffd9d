/* Start-up code for any Cortex-M. It prints and exits through a debugger's semihosting. */
#include "board.h"

#include <stddef.h>

/* From cortex_m.ld. */
extern uint8_t stack_start[], stack_end[], data_start[], data_end[], data_image[], bss_start[],
    bss_end[];

int main(void);
_Noreturn void reset(void);

enum { WRITE_TEXT = 0x04, EXIT = 0x18, EXIT_WELL = 0x20026, EXIT_BADLY = 0x20023, UNUSED = 0xa5 };

static void ask_debugger(uint32_t request, uintptr_t argument) {
    __asm__ volatile("mov r0, %0; mov r1, %1; bkpt 0xab"
                     :
                     : "r"(request), "r"(argument)
                     : "r0", "r1", "memory");
}

void board_print(const char *text) { ask_debugger(WRITE_TEXT, (uintptr_t)text); }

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
