/* A case for each limit in docs/formats.md: something just past it, and words of the refusal. */
#ifndef TESTS_LIMITS_LIMITS_H
#define TESTS_LIMITS_LIMITS_H

#include "base/engine.h"

#include <kawara/kawara.h>

typedef struct limit_case {
    const char *name;
    kwr_status (*run)(void);
    const char *words;
} limit_case;
#define LIMIT(name, words) \
    { #name, name, words }

/* Each ends with an empty entry. */
extern const limit_case call_limits[];

/* Each case has a process of its own, with these ready. The layer is endless and dynamic. */
extern kwr_engine *engine;
extern kwr_scene scene;
extern kwr_image image;
extern kwr_tileset tileset;
extern kwr_layer layer;

/* For the steps before the limit: a failure there must not pass for the refusal. */
void prepare(kwr_status status);

#endif
