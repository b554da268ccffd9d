/* The files behind streams.c. cortex_m.c reaches them through a debugger, and desktop.c by stdio.
 */
#ifndef STREAMS_H
#define STREAMS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Gives -1 if it cannot be opened. */
intptr_t stream_open(const char *name, bool writes);
/* Both give whether all the bytes went. */
bool stream_read(intptr_t stream, void *bytes, size_t count);
bool stream_write(intptr_t stream, const void *bytes, size_t count);

#endif
