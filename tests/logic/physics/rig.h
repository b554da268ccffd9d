/* A world for each test, with cells of 16 pixels, and a log of its events. */
#ifndef TESTS_PHYSICS_RIG_H
#define TESTS_PHYSICS_RIG_H

#include "tests/support/check.h"

#include <math.h>

enum { GRAVITY = 800, MOST_EVENTS = 4096 };

extern kwr_scene scene;
extern kwr_layer ground;
extern kwr_physics world;
extern kwr_event events[MOST_EVENTS]; /* All but removals. */
extern int event_count;
extern void (*on_event)(const kwr_event *event); /* Optional. */

/* Rows end with '|'. '#' is a block, '/' and '\' are floors at 45 degrees, 'a' and 'b' rise half as
 * steeply, '-' is a one-way floor and '~' a tile with no shape. A NULL picture gives no layer. */
void make_world(const char *picture, double gravity);
void listen_to_events(void);

static inline int64_t fixed(double number) { return llround(number * KWR_ONE); }
static inline double real(int64_t number) { return (double)number / KWR_ONE; }
static inline kwr_point point(double x, double y) { return (kwr_point){fixed(x), fixed(y)}; }
static inline kwr_vec vec(double x, double y) { return (kwr_vec){fixed(x), fixed(y)}; }

static inline kwr_box box(double x, double y, double width, double height) {
    return (kwr_box){fixed(x), fixed(y), fixed(width), fixed(height)};
}

/* 8 pixels square, with room to go fast. */
kwr_body_desc body_at(double x, double y);
kwr_body add(kwr_body_desc desc);
kwr_body_desc get(kwr_body body);
void run(int steps);

#define SET(body, field, value) \
    do { \
        kwr_body_desc changed = get(body); \
        changed.field = value; \
        OK(kwr_body_set(engine, body, &changed)); \
    } while (0)

#define CHECK_NEAR(got, wanted) \
    CHECK_THAT(fabs(real(got) - (wanted)) < 0.01, "%s is %f, not %f", #got, real(got), \
               (double)(wanted))

#endif
