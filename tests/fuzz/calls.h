/* Calls of the API whose arguments come from choices. Each changes the engine at most once, and
 * with no choices left it asks for something plain. */
#ifndef TESTS_FUZZ_CALLS_H
#define TESTS_FUZZ_CALLS_H

#include "tests/fuzz/choices.h"

typedef enum call_role {
    CALL_BASIC, /* Starts every sequence. */
    CALL_MAKES, /* Starts those that should have one of everything. */
    CALL_OTHER
} call_role;

typedef struct api_call {
    const char *name;
    kwr_status (*run)(kwr_engine *engine, choices *from);
    call_role role;
} api_call;
#define CALL(name, role) \
    { #name, name, CALL_##role }

/* Each ends with an empty entry. */
extern const api_call scene_calls[], tile_calls[], sprite_calls[], effect_calls[], logic_calls[],
    drawing_calls[];

/* The id of an object of one of those kinds; now and then a stale one, or one of another kind. */
kwr_id choose_id(kwr_engine *engine, choices *from, uint64_t kinds);
kwr_point choose_point(choices *from);
kwr_box choose_box(choices *from);
kwr_place choose_place(choices *from);
/* NULL, or `area` filled in. */
const kwr_rect *choose_area(choices *from, kwr_rect *area);
kwr_cell choose_cell(choices *from);
kwr_text_desc choose_text_style(kwr_engine *engine, choices *from);
/* A layer, or else one obstacle, for which it fills in the last two. */
kwr_walls_desc choose_walls(kwr_engine *engine, choices *from, kwr_obstacle *obstacle,
                            kwr_point points[4]);

/* These use the `engine` and `from` of the call that they are in. */
#define PICK(type, kind) ((type){choose_id(engine, from, KWR_KIND_BIT(KWR_KIND_##kind))})
#define ANY_LAYER ((kwr_layer){choose_id(engine, from, KWR_ANY_LAYER)})
#define NUMBER(low, high) ((int32_t)choose_number(from, low, high, 4))
#define FIXED(low, high) NUMBER((low)*KWR_ONE, (high)*KWR_ONE)
#define SOMETIMES(field, value) (one_in(from, 4) ? (void)((field) = (value)) : (void)0)
#define VARY(field, low, high) SOMETIMES(field, choose_number(from, low, high, sizeof(field)))
#define VARY_FIXED(field, low, high) VARY(field, KWR_PIXELS(low), KWR_PIXELS(high))
#define VARY_PAIR(field, low, high) \
    (VARY_FIXED((field).x, low, high), VARY_FIXED((field).y, low, high))
#define VARY_COLOR(field) SOMETIMES(field, choose(from, UINT32_MAX))
#define TOGGLE(field) SOMETIMES(field, !(field))

/* Defines create_NAME and set_NAME around vary_NAME. */
#define CREATE_AND_SET(name, KIND, owner) \
    static kwr_status create_##name(kwr_engine *engine, choices *from) { \
        kwr_##name##_desc desc = KWR_##KIND##_DESC; \
        vary_##name(engine, from, &desc, true); \
        return kwr_##name##_create(engine, owner, &desc, &(kwr_##name){0}); \
    } \
    static kwr_status set_##name(kwr_engine *engine, choices *from) { \
        kwr_##name which = PICK(kwr_##name, KIND); \
        kwr_##name##_desc desc = KWR_##KIND##_DESC; \
        KWR_TRY(kwr_##name##_get(engine, which, &desc)); \
        vary_##name(engine, from, &desc, false); \
        return kwr_##name##_set(engine, which, &desc); \
    }

#endif
