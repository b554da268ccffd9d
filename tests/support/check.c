#include "tests/support/check.h"

#include "tests/support/seal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct ledger {
    size_t bytes;
    long allocations, failing;
    char log[16384];
} ledger;

kwr_engine *engine;

static void *counting_allocator(void *user, void *block, size_t old_size, size_t new_size) {
    ledger *book = user;
    if (new_size == 0) {
        book->bytes -= old_size;
        free(block);
        return NULL;
    }
    void *resized = book->allocations++ == book->failing ? NULL : realloc(block, new_size);
    if (resized) book->bytes += new_size - old_size;
    return resized;
}

static void keep_message(void *user, kwr_log_level level, const char *message) {
    (void)level;
    ledger *book = user;
    size_t length = strlen(book->log);
    snprintf(book->log + length, sizeof book->log - length, "%s\n", message);
}

static ledger *ledger_of(kwr_engine *which) { return which->desc.user; }

kwr_engine *new_engine(const kwr_engine_desc *desc) {
    kwr_engine_desc ours = desc ? *desc : (kwr_engine_desc)KWR_ENGINE_DESC;
    ledger *book = calloc(1, sizeof *book);
    book->failing = -1;
    ours.allocator = counting_allocator;
    ours.logger = keep_message;
    ours.user = book;
    kwr_engine *made = NULL;
    CHECK_EQ(kwr_engine_create(&ours, &made), KWR_OK);
    return made;
}

void free_engine(kwr_engine *which) {
    ledger *book = ledger_of(which);
    kwr_engine_destroy(which);
    if (book->bytes) {
        fprintf(stderr, "the engine leaked %zu bytes\n", book->bytes);
        abort();
    }
    free(book);
}

void open_engine(void) { engine = new_engine(NULL); }
void close_engine(void) { free_engine(engine); }

const char *logged(kwr_engine *which) { return ledger_of(which)->log; }
long allocations_made(kwr_engine *which) { return ledger_of(which)->allocations; }

void fail_allocation_after(kwr_engine *which, long count) {
    ledger_of(which)->failing = count < 0 ? -1 : allocations_made(which) + count;
}

void fail_test(const char *file, int line, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cr_assert_fail("%s:%d: %s", file, line, message);
    abort();
}

void check_status(const char *file, int line, const char *call, kwr_engine *which, kwr_status got,
                  kwr_status wanted, const char *words) {
    const char *message = kwr_error_message(which);
    if (got != wanted) fail_test(file, line, "%s gave %d, not %d: %s", call, got, wanted, message);
    if (words && !strstr(message, words))
        fail_test(file, line, "%s said \"%s\", which lacks \"%s\"", call, message, words);
}

void check_equal(const char *file, int line, const char *what, int64_t got, int64_t wanted) {
    if (got != wanted)
        fail_test(file, line, "%s is %lld (0x%llx), not %lld (0x%llx)", what, (long long)got,
                  (unsigned long long)got, (long long)wanted, (unsigned long long)wanted);
}

saved_state save_state(kwr_engine *which) {
    saved_state state = {0};
    OK_IN(which, kwr_state_save(which, NULL, 0, &state.size));
    state.bytes = malloc(state.size);
    OK_IN(which, kwr_state_save(which, state.bytes, state.size, &state.size));
    return state;
}

bool same_state(saved_state a, saved_state b) {
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

void reseal_state(saved_state state) { seal(state.bytes, state.size); }
