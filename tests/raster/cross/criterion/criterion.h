/* Criterion does not run under qemu-user. This is as much of it as the renderer's journeys use:
 * each test runs as the program starts, and the first to fail ends it. */
#ifndef TESTS_CROSS_CRITERION_H
#define TESTS_CROSS_CRITERION_H

#include <stdio.h>
#include <stdlib.h>

#define Test(suite, name) __attribute__((constructor)) static void suite##_##name(void)
#define cr_assert_fail(...) (fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), exit(1))

#endif
