/* What all tests share: engines that count their memory and keep their warnings, and checks that
 * show the engine's message. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include "base/engine.h"
#include "base/fields.h"

#include <criterion/criterion.h>
#include <kawara/kawara.h>
#include <string.h>

/* For suites declared with ENGINE_SUITE: made before each test, and checked for leaks after it. */
extern kwr_engine *engine;
void open_engine(void);
void close_engine(void);
#define ENGINE_SUITE(name) TestSuite(name, .init = open_engine, .fini = close_engine)

/* More engines. `desc` may be NULL. Freeing aborts the test if the engine leaked. */
kwr_engine *new_engine(const kwr_engine_desc *desc);
void free_engine(kwr_engine *which);

/* All that it has logged, a line each. */
const char *logged(kwr_engine *which);
/* Lets `count` more allocations succeed and fails the next one. Negative fails none. */
void fail_allocation_after(kwr_engine *which, long count);
long allocations_made(kwr_engine *which);

/* Plain functions, as Criterion's own macros are slow to compile and to run in loops. */
__attribute__((noreturn, format(printf, 3, 4))) void fail_test(const char *file, int line,
                                                               const char *format, ...);
void check_status(const char *file, int line, const char *call, kwr_engine *which, kwr_status got,
                  kwr_status wanted, const char *words);
void check_equal(const char *file, int line, const char *what, int64_t got, int64_t wanted);

#define CHECK(condition) ((condition) ? (void)0 : fail_test(__FILE__, __LINE__, "%s", #condition))
#define CHECK_THAT(condition, ...) \
    ((condition) ? (void)0 : fail_test(__FILE__, __LINE__, __VA_ARGS__))
#define CHECK_EQ(got, wanted) \
    check_equal(__FILE__, __LINE__, #got, (int64_t)(got), (int64_t)(wanted))
#define OK_IN(which, call) check_status(__FILE__, __LINE__, #call, which, call, KWR_OK, NULL)
#define OK(call) OK_IN(engine, call)
/* The call gives that status, and the message holds `words`. */
#define FAILS(call, status, words) \
    check_status(__FILE__, __LINE__, #call, engine, call, status, words)

/* A saved state; free() its bytes. */
typedef struct saved_state {
    uint8_t *bytes;
    size_t size;
} saved_state;

saved_state save_state(kwr_engine *which);
bool same_state(saved_state a, saved_state b);
/* Makes the checksum right again after a test changed the bytes. */
void reseal_state(saved_state state);

#endif
