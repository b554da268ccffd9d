/* A sprite layer on the GPU. Its index has a record for each page: the page's address, and the
 * records that each member there takes, which is as many as the largest needs. A member is:
 *   x, y;  rotation, scales, alpha;  tint blend, frame, colour, flags;  origin, scroll factor
 *   if they differ         the four corners' colours
 *   if it has one          its animation's number, and when that began
 *   each moving channel    amplitude, when its cycles began;  duration, flags, gravity factor */
#include "platform/gl/renderer.h"

enum { FIXED_RECORDS = 4, MOST_RECORDS = FIXED_RECORDS + 2 + 2 * KWR_CHANNEL_COUNT };
enum {
    TINT_MODE_SHIFT = 8,
    HAS_CORNERS = KWR_GL_BY_CORNERS << TINT_MODE_SHIFT,
    HAS_ANIMATION = 1 << 12
};
enum { GRAVITY = 1, YOYO = 2, LOOP = 4, EASE_SHIFT = 8 };

static kwr_gl_record four_of(const int64_t *values) {
    return (kwr_gl_record){(uint32_t)values[0], (uint32_t)values[1], (uint32_t)values[2],
                           (uint32_t)values[3]};
}

static kwr_gl_record *put_motion(kwr_gl_record *out, const kwr_motion *motion, kwr_time start) {
    out[0] = kwr_gl_pair(motion->amplitude,
                         start + kwr_floor_modulo(motion->delay, 2 * motion->duration));
    out[1] = kwr_gl_pair(motion->duration, 0);
    out[1].z = (uint32_t)motion->ease << EASE_SHIFT | (motion->gravity ? GRAVITY : 0) |
               (motion->yoyo ? YOYO : 0) | (motion->loop ? LOOP : 0);
    out[1].w = (uint32_t)motion->gravity_factor;
    return out + 2;
}

/* Gives how many records it took. */
static uint32_t put_member(kwr_gl_record *out, const kwr_member *member) {
    const int64_t *values = member->values, *corners = values + KWR_VALUE_CORNERS;
    const uint32_t color = (uint32_t)values[KWR_VALUE_COLOR];
    kwr_gl_record *next = out + FIXED_RECORDS;
    uint32_t flags = (uint32_t)values[KWR_VALUE_TINT_MODE] << TINT_MODE_SHIFT;
    if (corners[0] | corners[1] | corners[2]) {
        flags |= HAS_CORNERS;
        *next++ = (kwr_gl_record){color, color ^ (uint32_t)corners[0], color ^ (uint32_t)corners[1],
                                  color ^ (uint32_t)corners[2]};
    }

    if (values[KWR_VALUE_ANIMATION]) {
        bool delayed = member->has_motion >> KWR_VALUE_FRAME;
        flags |= HAS_ANIMATION;
        *next++ = kwr_gl_pair(values[KWR_VALUE_ANIMATION],
                              values[KWR_VALUE_START] +
                                  (delayed ? member->motions[KWR_VALUE_FRAME].delay : 0));
    }

    for (int channel = 0; channel < KWR_CHANNEL_COUNT; channel++) {
        if (!kwr_channel_moves(member, channel)) continue;
        flags |= 1U << channel;
        next = put_motion(next, &member->motions[channel], values[KWR_VALUE_START]);
    }

    out[0] = kwr_gl_pair(values[KWR_VALUE_X], values[KWR_VALUE_Y]);
    out[1] = four_of(values + KWR_VALUE_ROTATION);
    out[2] = (kwr_gl_record){(uint32_t)values[KWR_VALUE_TINT_BLEND],
                             (uint32_t)values[KWR_VALUE_FRAME], color, flags};
    out[3] = four_of(values + KWR_VALUE_ORIGIN_X);
    return (uint32_t)(next - out);
}

static kwr_status upload_page(kwr_gl *gl, const kwr_member_page *page, kwr_gl_part *part,
                              uint32_t entry_address) {
    gl->mirror->records.count = 0;
    kwr_gl_record *records = kwr_gl_add_records(gl, page->count * (uint32_t)MOST_RECORDS);
    if (!records) return KWR_ERR_MEMORY;
    uint32_t stride = 0;
    for (uint32_t i = 0; i < page->count; i++) {
        kwr_member member;
        kwr_member_unpack(page->records + page->offsets[i], &member);
        stride = (uint32_t)kwr_max64(stride, put_member(records + i * MOST_RECORDS, &member));
    }

    for (uint32_t i = 1; i < page->count; i++)
        memmove(records + i * stride, records + i * MOST_RECORDS, stride * sizeof *records);
    part->stamp = 0;
    KWR_TRY(kwr_gl_store(gl, KWR_GL_RECORDS, &part->block, records, page->count * stride));
    kwr_gl_write(gl, KWR_GL_RECORDS, entry_address,
                 &(kwr_gl_record){.x = part->block.address, .y = stride}, 1);
    part->stamp = page->stamp;
    return KWR_OK;
}

/* The pages that are there already keep their places. */
static kwr_status enlarge_index(kwr_gl *gl, kwr_gl_copy *copy, uint32_t pages) {
    KWR_TRY(kwr_gl_resize_block(gl, KWR_GL_RECORDS, &copy->index, 2 * (uint64_t)pages));
    for (uint32_t i = 0; i < copy->pages.count; i++) {
        kwr_gl_block block = copy->pages.items[i].block;
        kwr_gl_write(gl, KWR_GL_RECORDS, copy->index.address + i,
                     &(kwr_gl_record){.x = block.address, .y = block.size / KWR_PAGE_MEMBERS}, 1);
    }
    return KWR_OK;
}

static kwr_status update_pages(kwr_gl *gl, kwr_gl_copy *copy, const kwr_members *members) {
    const uint32_t count = members->pages.count;
    if (copy->stamp == members->stamp) return KWR_OK;
    copy->stamp = 0;
    while (copy->pages.count > count)
        kwr_gl_free_block(gl, KWR_GL_RECORDS, &copy->pages.items[--copy->pages.count].block);
    if (!KWR_RESERVE(gl->engine, copy->pages, count - copy->pages.count)) return KWR_ERR_MEMORY;

    /* A page that was not full then has changed since, and gets its entry again below. */
    if (copy->index.size < count) KWR_TRY(enlarge_index(gl, copy, count));
    while (copy->pages.count < count) copy->pages.items[copy->pages.count++] = (kwr_gl_part){0};
    for (uint32_t i = 0; i < count; i++)
        if (copy->pages.items[i].stamp != members->pages.items[i]->stamp)
            KWR_TRY(upload_page(gl, members->pages.items[i], &copy->pages.items[i],
                                copy->index.address + i));
    copy->stamp = members->stamp;
    return KWR_OK;
}

static kwr_status update_animations(kwr_gl *gl, kwr_gl_copy *copy, const kwr_sprite_layer *layer) {
    kwr_gl_mirror *mirror = gl->mirror;
    mirror->records.count = 0;
    KWR_TRY(kwr_gl_add_animations(gl, layer->animations.items, layer->animations.count));
    return kwr_gl_keep_table(gl, copy, mirror->records.items, mirror->records.count);
}

static void set_view(kwr_gl *gl, const kwr_view *view) {
    const kwr_projection *projection = &view->projection;
    kwr_point centre = projection->centre;
    kwr_gl_set_record(gl, "u_still", kwr_gl_pair(projection->still.x, projection->still.y));
    kwr_gl_set_record(gl, "u_travel", kwr_gl_pair(projection->travel.x, projection->travel.y));
    kwr_gl_set(gl, "u_centre", centre.x >> 16, centre.y >> 16, centre.x & 0xffff,
               centre.y & 0xffff);
    kwr_gl_set(gl, "u_lens", projection->scroll_factor.x, projection->scroll_factor.y,
               projection->zoom, projection->angle);
    kwr_gl_set(gl, "u_rounds", view->round_pixels, 0, 0, 0);
}

kwr_status kwr_gl_draw_members(kwr_gl *gl, const kwr_gl_surface *surface,
                               const kwr_sprite_layer *layer) {
    const kwr_pass *pass = &gl->mirror->pass;
    uint32_t tileset = 0, palette = 0;
    if (layer->members.count) KWR_TRY(kwr_gl_tileset(gl, layer->desc.tileset.id, &tileset));
    if (!tileset) return KWR_OK;
    kwr_gl_copy *copy = kwr_gl_copy_of(gl, layer->layer.object.id);
    if (!copy) return KWR_ERR_MEMORY;
    KWR_TRY(kwr_gl_palette(gl, pass->palette.id, &palette));
    KWR_TRY(update_animations(gl, copy, layer));
    KWR_TRY(update_pages(gl, copy, &layer->members));

    KWR_TRY(kwr_gl_begin(gl, surface, KWR_GL_MEMBERS, (int)pass->blend));
    kwr_gl_set(gl, "u_members", copy->index.address, layer->members.count, layer->desc.gravity, 0);
    kwr_gl_set(gl, "u_art", tileset, copy->table.address, layer->animations.count, 0);
    kwr_gl_set(gl, "u_paint", pass->color, palette, 0, 0);
    kwr_gl_set_record(gl, "u_clock", kwr_gl_pair(pass->clock, 0));
    set_view(gl, &pass->view);
    return kwr_gl_draw_items(gl, layer->members.count);
}
