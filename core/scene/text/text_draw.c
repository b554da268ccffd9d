/* Adds a text's glyphs to a batch. The first of each run is checked as any sprite is. The
 * others differ from it only in place and tile, and without a transform are appended as they are.
 */
#include "scene/text/text_layout.h"
#include "scene/tiles/depth.h"

#define SHORT_TEXT 32 /* Bytes that are laid out on the stack. */

typedef struct pen {
    const kwr_text_layout *text;
    kwr_batch *batch;
    kwr_sprite_desc model;
} pen;

static bool is_in_world(kwr_coord x) { return kwr_within(x, KWR_COORD_MAX); }

/* Adds the glyphs that share the first one's tileset, and moves `next` past them. */
static kwr_status add_run(pen *at, kwr_point corner, const kwr_placed_glyph **next,
                          const kwr_placed_glyph *end) {
    const kwr_text_layout *text = at->text;
    const kwr_placed_glyph first = **next, *glyph = *next + 1;
    const kwr_font_object *font = text->fonts[first.font];
    const kwr_fixed scale = text->desc.scale;
    kwr_batch *batch = at->batch;
    kwr_sprite_desc *model = &at->model;

    model->tileset = font->tileset;
    if (font->maker) KWR_TRY(font->maker->tileset(text->engine, font, first.tile, &model->tileset));
    corner.y += (int64_t)(text->font->baseline - font->baseline) * scale;
    model->tile = first.tile;
    model->position = (kwr_point){corner.x + first.x * scale, corner.y};
    /* A layer sorted by y takes the whole text as being at its position. */
    if (kwr_sorts_by_y(batch->layer.desc.sort))
        model->depth = kwr_saturate(text->desc.depth + text->desc.position.y - corner.y);
    KWR_TRY(kwr_batch_append_transformed(text->engine, batch, model, 1));
    if (batch->transforms.stack.count) end = glyph;

    uint32_t room = KWR_BATCH_MAX_SPRITES - batch->sprites.count;
    if ((size_t)(end - glyph) > room) end = glyph + room;
    if (!KWR_RESERVE(text->engine, batch->sprites, (uint32_t)(end - glyph))) return KWR_ERR_MEMORY;
    uint32_t page = font->maker ? ~kwr_glyph_page_mask(first.tile) : 0,
             index = batch->models.count - 1;
    kwr_bulk_sprite *to = batch->sprites.items + batch->sprites.count;
    for (; glyph < end && glyph->font == first.font && !((glyph->tile ^ first.tile) & page);
         glyph++) {
        kwr_coord x = corner.x + glyph->x * scale;
        if (!is_in_world(x)) break;
        *to++ = (kwr_bulk_sprite){{x, corner.y}, glyph->tile, index};
    }
    batch->sprites.count = (uint32_t)(to - batch->sprites.items);
    *next = glyph;
    return KWR_OK;
}

static kwr_status add_lines(pen *at, const kwr_placed_glyph *next, kwr_color color,
                            kwr_coord shift) {
    const kwr_text_desc *desc = &at->text->desc;
    at->model.tint = color & KWR_WHITE;
    at->model.alpha = (uint8_t)kwr_mul255(color >> 24, desc->alpha);
    if (!at->model.alpha || !desc->scale || !desc->visible) return KWR_OK;

    for (int64_t line = 0; line < at->text->line_count; line++) {
        kwr_point corner = kwr_text_line_corner(at->text, next->x, line);
        const kwr_placed_glyph *end = next + 1 + next->tile;
        for (next++; next < end;)
            KWR_TRY(add_run(at, (kwr_point){corner.x + shift, corner.y + shift}, &next, end));
    }
    return KWR_OK;
}

/* The text joins its layer whole or not at all. */
static kwr_status add_text(const kwr_text_layout *text, const kwr_placed_glyph *placed,
                           kwr_batch *batch) {
    pen at = {text, batch, KWR_SPRITE_DESC};
    at.model.clip = text->desc.clip;
    at.model.blend = text->desc.blend;
    at.model.scale = (kwr_vec){text->desc.scale, text->desc.scale};
    at.model.depth = text->desc.depth;
    uint32_t sprites = at.batch->sprites.count, models = at.batch->models.count;
    kwr_status status = add_lines(&at, placed, text->desc.shadow, text->desc.scale);
    if (status == KWR_OK) status = add_lines(&at, placed, text->desc.color, 0);
    if (status != KWR_OK) at.batch->sprites.count = sprites, at.batch->models.count = models;
    return status;
}

kwr_status kwr_text_append(kwr_engine *engine, kwr_batch *batch, const char *text,
                           const kwr_text_desc *desc) {
    kwr_text_layout laid;
    KWR_TRY(kwr_text_begin(engine, text, desc, &laid));
    kwr_placed_glyph on_stack[2 * SHORT_TEXT + 1], *placed = on_stack;
    if (laid.length > SHORT_TEXT)
        placed = kwr_resize(engine, NULL, 2 * laid.length + 1, sizeof *placed);
    if (!placed) return KWR_ERR_MEMORY;
    kwr_text_lay_out(&laid, placed);
    kwr_status status = laid.status == KWR_OK ? add_text(&laid, placed, batch) : laid.status;
    if (placed != on_stack) kwr_free(engine, placed);
    return status;
}

kwr_status kwr_batch_text(kwr_engine *engine, kwr_layer layer, const char *text,
                          const kwr_text_desc *desc) {
    kwr_batch *batch = kwr_batch_find(engine, layer);
    return batch ? kwr_text_append(engine, batch, text, desc) : KWR_ERR_HANDLE;
}
