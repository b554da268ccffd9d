/* A kwr_allocator over one static array. */
#ifndef POOL_H
#define POOL_H

#include <stddef.h>

void *pool_resize(void *user, void *block, size_t old_size, size_t new_size);
/* The end of the highest block that it ever gave out. */
size_t pool_peak(void);

#endif
