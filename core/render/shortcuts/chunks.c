/* When layers are cached, and which chunks a frame needs: see chunks.h. */
#include "render/shortcuts/chunks.h"

#include "scene/tiles/depth.h"

/* A run is first drawn the usual way for a frame, to see what it costs. */
enum { ON_TRIAL, CACHED };

enum { FRAMES_BETWEEN_TRIALS = 300 };

static bool is_static(const kwr_engine *engine, const kwr_layer_object *layer,
                      kwr_flat_layer *flat) {
    return !(layer->object.kind->code == KWR_KIND_TILE_LAYER &&
             ((const kwr_tile_layer *)layer)->shape.dynamic) &&
           kwr_is_flat(engine, layer, flat);
}

/* Then their distance on the screen is a whole number of pixels, which scrolling never changes. */
static bool move_together(const kwr_layer_desc *a, const kwr_layer_desc *b) {
    return a->screen_space == b->screen_space && a->scroll_factor.x == b->scroll_factor.x &&
           a->scroll_factor.y == b->scroll_factor.y &&
           ((a->offset.x ^ b->offset.x) | (a->offset.y ^ b->offset.y)) % KWR_ONE == 0 &&
           !memcmp(&a->parallax_anchor, &b->parallax_anchor, sizeof a->parallax_anchor) &&
           !memcmp(&a->parallax_origin, &b->parallax_origin, sizeof a->parallax_origin);
}

uint32_t kwr_count_chunked(const kwr_plan_site *site, kwr_layer_run layers) {
    const kwr_layer_object *first = layers.entries[0].layer;
    const kwr_camera_desc *camera = &site->camera->desc;
    bool plain = site->outside || first->desc.screen_space ||
                 (camera->zoom == KWR_ONE && !(camera->rotation & (KWR_TURN - 1)));
    if (!plain || !site->effects->shortcuts->same_area) return 0;

    uint32_t count = 0;
    kwr_flat_layer flat;
    while (count < layers.count && count < KWR_MOST_CHUNKED_LAYERS &&
           move_together(&first->desc, &layers.entries[count].layer->desc) &&
           is_static(site->engine, layers.entries[count].layer, &flat))
        count++;
    /* With no ground, one layer could cover a chunk only with tiles that are copied anyway. */
    return count > 1 || site->bare ? count : 0;
}

static uint64_t name_of(const kwr_plan_site *site, kwr_layer_run layers) {
    return kwr_stir(site->camera->object.id, layers.entries[0].layer->object.id) + KWR_NODE_CHUNKS;
}

bool kwr_chunks_may_pay(const kwr_plan_site *site, kwr_layer_run layers) {
    kwr_shortcuts *shortcuts = site->effects->shortcuts;
    kwr_shortcut_data *kept = kwr_keep(shortcuts, name_of(site, layers));
    if (!kept) return false;
    if (shortcuts->may_switch) kept->in_use = !kept->resting;
    return kept->in_use;
}

static uint64_t stamp_of(const kwr_engine *engine, kwr_id id, kwr_kind_code kind) {
    const kwr_object *object = kwr_object_peek(engine, id, kind);
    return object ? object->stamp + id : 0;
}

static uint64_t stir_tileset(uint64_t key, const kwr_engine *engine, kwr_tileset_use use) {
    const kwr_tileset_object *tileset = kwr_object_peek(engine, use.tileset.id, KWR_KIND_TILESET);
    if (!tileset) return key;
    key = kwr_stir(kwr_stir(key, use.first_number), tileset->object.stamp + use.tileset.id);
    kwr_id image = tileset->desc.image.id;
    key += stamp_of(engine, image, KWR_KIND_IMAGE);
    for (uint32_t i = 0; i < tileset->list.count; i++)
        if (tileset->list.items[i].image.id != image)
            key += stamp_of(engine, image = tileset->list.items[i].image.id, KWR_KIND_IMAGE);
    return key;
}

/* Other art than the layer's own may change in every frame, as a sprite's palette does. */
static uint64_t stir_art(uint64_t key, const kwr_engine *engine, const kwr_layer_object *layer) {
    key = kwr_stir(key, stamp_of(engine, layer->desc.palette.id, KWR_KIND_PALETTE));
    if (layer->object.kind->code == KWR_KIND_IMAGE_LAYER)
        return key + stamp_of(engine, ((const kwr_image_layer *)layer)->image.id, KWR_KIND_IMAGE);

    const kwr_tile_layer *tiles = (const kwr_tile_layer *)layer;
    for (uint32_t i = 0; i < tiles->tilesets.count; i++)
        key = stir_tileset(key, engine, tiles->tilesets.items[i]);
    for (uint32_t i = 0; i < tiles->palettes.count; i++)
        key = kwr_stir(key, stamp_of(engine, tiles->palettes.items[i].id, KWR_KIND_PALETTE));
    return key;
}

static void find_corner(const kwr_view *view, int64_t *x, int64_t *y) {
    kwr_point focus = kwr_projection_focus(&view->projection, (kwr_vec){KWR_ONE, KWR_ONE});
    *x = -kwr_nearest_pixel(view->projection.centre.x - focus.x);
    *y = -kwr_nearest_pixel(view->projection.centre.y - focus.y);
}

/* Changes with all that a chunk's pixels depend on, but for the art and the time. A layer's own
 * stamp would also change when the whole run is moved. */
static uint64_t key_of(const kwr_plan_site *site, const kwr_effect_node *node) {
    uint64_t key = kwr_stir(site->bare ? site->ground : UINT64_MAX, site->format);
    const kwr_point first = kwr_chunked_layer(node, 0)->layer->desc.offset;
    for (uint32_t i = 0; i < node->chunks.layers; i++) {
        const kwr_layer_object *layer = kwr_chunked_layer(node, i)->layer;
        const kwr_layer_desc *desc = &layer->desc;
        bool tiles = layer->object.kind->code == KWR_KIND_TILE_LAYER;
        uint32_t manner = (uint32_t)desc->blend << 16 | (uint32_t)desc->sort << 8 |
                          (uint32_t)desc->repeat_x << 1 | desc->repeat_y;
        key = kwr_stir(key, layer->object.id + desc->palette.id * 3);
        key = kwr_stir(key, (uint64_t)manner << 32 | (uint32_t)desc->alpha << 24 |
                                (desc->tint & KWR_WHITE));
        key = kwr_stir(key, (uint64_t)(desc->offset.x - first.x) * 0x9e3779b1U +
                                (uint64_t)(desc->offset.y - first.y));
        key = kwr_stir(key, tiles ? ((const kwr_tile_layer *)layer)->cells_stamp
                                  : ((const kwr_image_layer *)layer)->image.id);
        key = stir_art(key, site->engine, layer);
    }
    return key;
}

/* A view lies across one chunk more than it would fill, and another is drawn ahead. */
static int32_t ring_side(int32_t pixels) {
    return (pixels + KWR_CACHED_SIDE - 2) / KWR_CACHED_SIDE + 2;
}

static struct kwr_chunk_ring *make_ring(kwr_shortcuts *shortcuts, kwr_shortcut_data *kept,
                                        const kwr_effect_node *node) {
    kwr_rect clip = kwr_rect_of_bounds(node->clip);
    int32_t columns = ring_side(clip.width), rows = ring_side(clip.height);
    struct kwr_chunk_ring *ring = kept->memory;
    if (ring && ring->columns >= columns && ring->rows >= rows) return ring;

    size_t count = (size_t)columns * (size_t)rows, head = kwr_aligned_size(sizeof *ring);
    size_t slots = kwr_aligned_size(count * sizeof(kwr_cached_chunk));
    size_t pixels =
        count * KWR_CACHED_PIXELS * (size_t)kwr_pixel_bytes((kwr_format)node->view.format);
    enum { CACHE_LINE = 64 };
    uint8_t *memory = kwr_kept_resize(shortcuts, kept, head + slots + pixels + CACHE_LINE);
    if (!memory) return NULL;

    ring = memset(memory, 0, head + slots);
    ring->columns = columns;
    ring->rows = rows;
    ring->chunks = (void *)(memory + head);
    ring->pixels = memory + head + slots;
    ring->pixels += (0 - (uintptr_t)ring->pixels) % CACHE_LINE;
    for (int i = 0; i < KWR_MOST_CHUNKED_LAYERS; i++)
        ring->unchanged[i] = (kwr_period){INT64_MIN, INT64_MAX};
    find_corner(&node->view, &ring->x, &ring->y);
    return ring;
}

kwr_status kwr_plan_chunks(const kwr_plan_site *site, kwr_layer_run layers) {
    kwr_shortcuts *shortcuts = site->effects->shortcuts;
    kwr_effect_node *node = kwr_plan_node(site, KWR_NODE_CHUNKS, NULL);
    if (!node) return KWR_ERR_MEMORY;
    node->chunks.layers = layers.count;
    node->chunks.name = name_of(site, layers);
    node->chunks.on_ground = site->bare;
    node->background = site->ground;
    node->view = kwr_chunked_layer(node, 0)->view;
    node->cover = site->cover;

    /* Its own pass, and one to draw each layer's chunks with. */
    node->pass = site->effects->passes_used;
    site->effects->passes_used += 1 + layers.count;

    /* Layers that have just changed may be changing in every frame, so they are not cached yet. */
    kwr_shortcut_data *kept = kwr_keep(shortcuts, node->chunks.name);
    uint64_t key = key_of(site, node);
    if (key != kept->key) {
        kwr_kept_resize(shortcuts, kept, 0);
        kept->key = key;
        kept->state = ON_TRIAL;
    }

    if (kept->state == CACHED && (kept->memory || shortcuts->may_switch)) {
        node->chunks.ring = make_ring(shortcuts, kept, node);
        if (!node->chunks.ring) kwr_kept_rest(shortcuts, kept, FRAMES_BETWEEN_TRIALS / 2);
    }
    kwr_plan_note(site, &node->chunks.ring, sizeof(void *));
    return KWR_OK;
}

/* About what drawing a list costs, where copying a pixel costs 1. */
static int64_t cost_of(const kwr_display_list *list, int64_t *opaque_pixels) {
    enum { FOR_EACH_BLIT = 100, BLENDING = 8, QUAD_PIXEL = 16 };
    int64_t cost = 0;
    for (uint32_t i = 0; i < list->runs.count; i++) {
        const kwr_run *run = &list->runs.items[i];
        kwr_rect clip = kwr_rect_of_bounds(run->clip);
        uint8_t op = run->shape.op;
        int64_t pixels = (int64_t)kwr_min(run->shape.width, clip.width) *
                         kwr_min(run->shape.height, clip.height) * run->count;
        cost += pixels * (op == KWR_BLIT_COPY     ? 1
                          : op == KWR_BLIT_CUTOUT ? 2
                                                  : BLENDING) +
                (int64_t)FOR_EACH_BLIT * run->count;
        if (op == KWR_BLIT_COPY || op == KWR_BLIT_TINT) *opaque_pixels += pixels;
    }

    for (uint32_t i = 0; i < list->quads.count; i++) {
        kwr_rect box = kwr_rect_of_bounds(list->quads.items[i].bounds);
        cost += (int64_t)box.width * box.height * QUAD_PIXEL;
    }
    return cost;
}

void kwr_judge_chunks(kwr_effects *effects, const kwr_effect_node *node) {
    kwr_shortcut_data *kept = kwr_keep(effects->shortcuts, node->chunks.name);
    if (kept->state != ON_TRIAL || kept->resting || !effects->shortcuts->may_switch) return;

    int64_t cost = 0, opaque_pixels = 0;
    for (uint32_t i = 0; i < node->chunks.layers; i++)
        cost +=
            cost_of(&effects->passes.items[kwr_chunked_layer(node, i)->pass].list, &opaque_pixels);

    /* Chunks come from farther memory than tiles do, so copying them counts for more than 1. */
    kwr_rect clip = kwr_rect_of_bounds(node->clip);
    int64_t pixels = (int64_t)clip.width * clip.height;
    if (2 * cost > 5 * pixels && (node->chunks.on_ground || 2 * opaque_pixels > pixels))
        kept->state = CACHED;
    else kwr_kept_rest(effects->shortcuts, kept, FRAMES_BETWEEN_TRIALS);
}

bool kwr_chunks_are_opaque(const kwr_effect_node *node) {
    return !node->chunks.ring || !node->chunks.ring->translucent;
}

static bool has_expired(const kwr_effect_node *node, uint32_t layer) {
    kwr_time clock = kwr_layer_clock(kwr_chunked_layer(node, layer)->layer);
    kwr_period unchanged = node->chunks.ring->unchanged[layer];
    return clock < unchanged.first || clock > unchanged.last;
}

bool kwr_chunks_expired(const kwr_effect_node *node) {
    for (uint32_t i = 0; node->chunks.ring && i < node->chunks.layers; i++)
        if (has_expired(node, i)) return true;
    return false;
}

static void expire(struct kwr_chunk_ring *ring) {
    for (int32_t i = 0; i < ring->columns * ring->rows; i++)
        if (!ring->chunks[i].left_out) ring->chunks[i].stale |= ring->chunks[i].animated;
    for (int i = 0; i < KWR_MOST_CHUNKED_LAYERS; i++)
        ring->unchanged[i] = (kwr_period){INT64_MIN, INT64_MAX};
}

static bool holds(const kwr_cached_chunk *slot, int64_t column, int64_t row) {
    return slot->held && slot->column == column && slot->row == row;
}

static void claim(kwr_cached_chunk *slot, int64_t column, int64_t row) {
    *slot = (kwr_cached_chunk){column, row, .stale = KWR_ALL_BLOCKS, .held = true};
}

/* Gives every chunk in view a slot, draws what is stale in them, and notes that as changed. */
static kwr_status bake_visible(const kwr_chunk_view *view, kwr_chunk_range seen,
                               kwr_changes *changes) {
    kwr_chunk_range stale = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (int64_t row = seen.row; row < seen.end_row; row++) {
        kwr_cached_chunk *start = kwr_chunk_slot(view->ring, 0, row);
        kwr_cached_chunk *slot = kwr_chunk_slot(view->ring, seen.column, row);
        for (int64_t column = seen.column; column < seen.end_column;
             column++, slot = kwr_next_slot(view->ring, slot, start)) {
            if (!holds(slot, column, row)) claim(slot, column, row);
            if (!slot->stale) continue;
            stale = (kwr_chunk_range){kwr_min64(stale.column, column), kwr_min64(stale.row, row),
                                      kwr_max64(stale.end_column, column + 1), row + 1};
            int64_t x = column * KWR_CACHED_SIDE - view->x, y = row * KWR_CACHED_SIDE - view->y;
            if (changes)
                kwr_changes_add(changes,
                                kwr_bounds_within(view->node->clip, x, y, x + KWR_CACHED_SIDE,
                                                  y + KWR_CACHED_SIDE));
        }
    }
    return stale.row < stale.end_row ? kwr_bake_chunks(view, stale) : KWR_OK;
}

/* Draws the missing chunks of a line of them, for as long as there is credit. */
static kwr_status bake_line(const kwr_chunk_view *view, kwr_chunk_range line) {
    struct kwr_chunk_ring *ring = view->ring;
    for (int64_t row = line.row; row < line.end_row; row++) {
        for (int64_t column = line.column; column < line.end_column; column++) {
            if (ring->credit < KWR_CACHED_PIXELS) return KWR_OK;
            kwr_cached_chunk *slot = kwr_chunk_slot(ring, column, row);
            if (holds(slot, column, row)) continue;
            claim(slot, column, row);
            ring->credit -= KWR_CACHED_PIXELS;
            KWR_TRY(kwr_bake_chunks(view, (kwr_chunk_range){column, row, column + 1, row + 1}));
        }
    }
    return KWR_OK;
}

/* A whole line of chunks comes into view at once. Drawing it then would make one frame slow, so the
 * line that the view is heading for is drawn over the frames before, a little faster than the view
 * uncovers pixels. */
static kwr_status bake_ahead(const kwr_chunk_view *view, kwr_chunk_range seen) {
    struct kwr_chunk_ring *ring = view->ring;
    const kwr_bounds clip = view->node->clip;
    int64_t dx = view->x - ring->x, dy = view->y - ring->y;
    ring->x = view->x, ring->y = view->y;
    if (!kwr_within(dx, KWR_CACHED_SIDE / 2) || !kwr_within(dy, KWR_CACHED_SIDE / 2)) return KWR_OK;
    int64_t uncovered =
        (kwr_abs64(dx) * ring->rows + kwr_abs64(dy) * ring->columns) * KWR_CACHED_SIDE;
    ring->credit = kwr_min64(ring->credit, KWR_CACHED_PIXELS - 1) + uncovered * 5 / 4;

    kwr_chunk_range lines[2] = {seen, seen};
    lines[0].column = dx > 0 ? seen.end_column : seen.column - 1;
    lines[0].end_column = lines[0].column + (dx != 0);
    lines[1].row = dy > 0 ? seen.end_row : seen.row - 1;
    lines[1].end_row = lines[1].row + (dy != 0);

    /* The line that is reached sooner goes first, and the other takes the corner between them. */
    int64_t x_to_go =
        (dx > 0 ? -(view->x + clip.right) : view->x + clip.left) & (KWR_CACHED_SIDE - 1);
    int64_t y_to_go =
        (dy > 0 ? -(view->y + clip.bottom) : view->y + clip.top) & (KWR_CACHED_SIDE - 1);
    int later = x_to_go * kwr_abs64(dy) <= y_to_go * kwr_abs64(dx);
    if (later == 1) lines[1].column -= dx<0, lines[1].end_column += dx> 0;
    else lines[0].row -= dy<0, lines[0].end_row += dy> 0;
    KWR_TRY(bake_line(view, lines[!later]));
    return bake_line(view, lines[later]);
}

static void add_blits(const kwr_chunk_view *view, kwr_chunk_range seen, kwr_display_list *list,
                      kwr_cover *cover) {
    const kwr_blit_shape shape = {KWR_CACHED_SIDE, KWR_CACHED_SIDE, KWR_CACHED_SIDE, KWR_BLIT_COPY,
                                  KWR_BLEND_NORMAL};
    const int32_t columns = (int32_t)(seen.end_column - seen.column);
    const int32_t left = (int32_t)(seen.column * KWR_CACHED_SIDE - view->x);
    kwr_blits *blits = &list->blits[KWR_BLIT_COPY];
    bool all_there = true;
    for (int64_t row = seen.row; row < seen.end_row; row++) {
        if (!KWR_RESERVE(list->engine, *blits, (uint32_t)columns)) {
            list->failed = true;
            return;
        }
        int32_t y = (int32_t)(row * KWR_CACHED_SIDE - view->y);
        uint32_t first = blits->count;
        kwr_cached_chunk *start = kwr_chunk_slot(view->ring, 0, row);
        kwr_cached_chunk *slot = kwr_chunk_slot(view->ring, seen.column, row);
        for (int32_t i = 0; i < columns; i++, slot = kwr_next_slot(view->ring, slot, start))
            if (slot->left_out) all_there = false;
            else
                blits->items[blits->count++] =
                    (kwr_blit){kwr_chunk_pixels(view->ring, slot, list->format),
                               (int16_t)(left + i * KWR_CACHED_SIDE), (int16_t)y, UINT32_MAX};
        kwr_list_add_run(
            list, shape,
            kwr_bounds_within(list->clip, INT16_MIN, y, INT16_MAX, y + KWR_CACHED_SIDE), first,
            blits->count - first);
    }

    if (all_there) kwr_cover_rect(cover, list->clip);
    for (const kwr_blit *blit = blits->items; !all_there && blit < blits->items + blits->count;
         blit++)
        kwr_cover_rect(cover,
                       kwr_bounds_within(list->clip, blit->x, blit->y, blit->x + KWR_CACHED_SIDE,
                                         blit->y + KWR_CACHED_SIDE));
}

kwr_status kwr_fill_chunks(kwr_effects *effects, const kwr_effect_node *node,
                           kwr_layer_scratch *scratch, kwr_changes *changes) {
    kwr_chunk_view view = {
        .effects = effects, .scratch = scratch, .node = node, .ring = node->chunks.ring};
    for (uint32_t i = 1; i <= node->chunks.layers; i++) {
        kwr_pass *baking = &effects->passes.items[node->pass + i];
        baking->tiles = baking->sprites = 0;
    }

    if (!view.ring) return KWR_OK;

    find_corner(&node->view, &view.x, &view.y);
    kwr_chunk_range seen = {(view.x + node->clip.left) >> KWR_CACHED_BITS,
                            (view.y + node->clip.top) >> KWR_CACHED_BITS,
                            ((view.x + node->clip.right - 1) >> KWR_CACHED_BITS) + 1,
                            ((view.y + node->clip.bottom - 1) >> KWR_CACHED_BITS) + 1};
    if (kwr_chunks_expired(node)) expire(view.ring);
    KWR_TRY(bake_visible(&view, seen, changes));
    KWR_TRY(bake_ahead(&view, seen));
    add_blits(&view, seen, &effects->passes.items[node->pass].list, &effects->cover);
    return KWR_OK;
}
