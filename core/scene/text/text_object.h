/* A text that stays on its layer. It keeps its glyphs as bulk sprites, in a batch of its own that
 * is in no scene, and the renderer draws that where the text comes among the layer's sprites. */
#ifndef KWR_SCENE_TEXT_OBJECT_H
#define KWR_SCENE_TEXT_OBJECT_H

#include "scene/sprites/batch.h"

#include <kawara/text.h>

typedef struct kwr_text_object kwr_text_object;
struct kwr_text_object {
    kwr_object object;
    kwr_text_desc desc;
    char *string;

    /* A cache, which holds while the art and the layer's way of sorting stay the same. */
    kwr_batch glyphs;
    uint64_t art_stamp;
    /* Brings that up to date. Renderers call it by this pointer, and so do not link it. */
    kwr_status (*refresh)(kwr_engine *engine, kwr_text_object *text);
};

extern const kwr_kind kwr_text_kind;

#endif
