/* Goes through the field tables, so that a new row is tested without a line here: each field
 * survives a state, keeps bulk sprites apart, is noticed by change tracking, and has its range. */
#include "scene/sprites/batch.h"
#include "state/tables.h"

#include "rig.h"

#include <stdlib.h>

SCENE_SUITE(fields);

typedef struct row {
    const char *name, *range;
    size_t offset, size;
    kwr_type type;
    int version;
    int64_t low, high;
} row;

#define ROW(T, member, type, version, range, lua) \
    {#member,         #range,  offsetof(T, member), KWR_FIELD_SIZE(T, member), \
     KWR_TYPE_##type, version, KWR_RANGE_##range},
#define ROWS(T, FIELDS, class) \
    __attribute__((unused)) static const row T##_rows[] = {FIELDS(ROW, T){0}};
KWR_TABLES(ROWS)

typedef union any_desc {
    max_align_t aligned;
    uint8_t bytes[512];
} any_desc;

/* Two of each thing that a handle can name. */
static kwr_image images[2];
static kwr_tileset tilesets[2];
static kwr_palette palettes[2];
static kwr_layer layer, other_layer;
static kwr_camera camera;

/* Tiles with no symmetry, and colours that every tint mode changes in its own way. */
static void make_art(void) {
    for (int i = 0; i < 2; i++) {
        uint8_t pixels[16 * 16];
        kwr_color colors[8];
        for (int at = 0; at < 16 * 16; at++) pixels[at] = kwr_mix(at + 999 * i) % 8;
        for (int at = 0; at < 8; at++) colors[at] = kwr_mix(at + 9 * i + 1) | 0xff000000;
        kwr_image_desc image = {sizeof image, KWR_IMAGE_INDEXED, 16, 16, pixels, 0, colors, 8,
                                false};
        OK(kwr_image_create(engine, &image, &images[i]));
        kwr_tileset_desc grid = {sizeof grid, .image = images[i], .tile_width = 8,
                                 .tile_height = 8};
        OK(kwr_tileset_create(engine, &grid, &tilesets[i]));
        OK(kwr_palette_create(engine, colors, 8, &palettes[i]));
    }
    layer = layer_of("1234 5678 1357");
    other_layer = layer_of("1");
    camera = camera_of(48, 48);
}

static void put_number(const row *field, unsigned part, void *desc, int64_t value) {
    size_t width = field->type == KWR_TYPE_OTHER ? 4 : field->size / KWR_FIELD_PARTS(field->type);
    uint8_t *at = (uint8_t *)desc + field->offset + part * width;
    if (width == 1) *at = value;
    else if (width == 4) memcpy(at, &(uint32_t){value}, 4);
    else memcpy(at, &value, 8);
}

/* Gives one number of a field another value that is allowed, and far enough off to show. */
static void change(const row *field, unsigned part, void *desc) {
    const uint8_t *at = (uint8_t *)desc + field->offset;
    int64_t value =
        kwr_field_number(at, field->type == KWR_TYPE_OTHER ? 4 : field->size, field->type, part);
    int64_t step = field->type >= KWR_TYPE_FIXED ? KWR_ONE : 1;
    switch (field->type) {
    case KWR_TYPE_BOOL: value = !value; break;
    case KWR_TYPE_ENUM: value = (value + 1) % (field->high + 1); break;
    case KWR_TYPE_SHARE: value /= 2; break;
    case KWR_TYPE_COLOR:
    case KWR_TYPE_RGB: value ^= 0x804020; break;
    case KWR_TYPE_ANGLE: value += KWR_DEGREES(30); break;
    case KWR_TYPE_HANDLE:
        value = strstr(field->range, "tileset")   ? tilesets[1].id
                : strstr(field->range, "palette") ? palettes[1].id
                : strstr(field->range, "image")   ? images[1].id
                : strstr(field->range, "camera")  ? camera.id
                                                  : other_layer.id;
        break;
    default: value = value + step <= field->high ? value + step : value - 1;
    }
    put_number(field, part, desc, value);
}

/* A kind of thing, as a descriptor that makes one and can be read back from it. */
typedef struct subject {
    const char *name;
    const row *rows;
    const char *left_out; /* The fields that cannot be changed by themselves, each with a space. */
    void (*start)(void *desc);
    kwr_status (*make)(const void *desc, kwr_id *id);
    kwr_status (*get)(kwr_engine *from, kwr_id id, void *desc);
} subject;

#define SUBJECT(name, T, DEFAULTS, left_out, settings, making, getting) \
    static void start_##name(void *room) { \
        T *desc = room; \
        *desc = (T)DEFAULTS; \
        settings; \
    } \
    static kwr_status make_##name(const void *desc, kwr_id *id) { return making; } \
    static kwr_status get_##name(kwr_engine *from, kwr_id id, void *desc) { return getting; } \
    static const subject name##_subject = {#name,        T##_rows,    left_out, \
                                           start_##name, make_##name, get_##name}

static kwr_status get_bulk(kwr_engine *from, kwr_id id, kwr_sprite_desc *desc) {
    const kwr_batch *batch = kwr_batch_find(from, (kwr_layer){id});
    *desc = kwr_batch_sprite(batch, batch->sprites.count - 1);
    return KWR_OK;
}

/* After three that are alike, as the fastest path wants them. */
static kwr_status add_bulk(const kwr_sprite_desc *desc, kwr_id *id) {
    kwr_sprite_desc sprites[] = {KWR_SPRITE_DESC, KWR_SPRITE_DESC, KWR_SPRITE_DESC, *desc};
    for (int i = 0; i < 3; i++) sprites[i].tileset = tilesets[0];
    *id = layer.id;
    return kwr_batch_add(engine, layer, sprites, 4);
}

static kwr_status make_one_tile(const kwr_tile_desc *tile, kwr_id *id) {
    kwr_tileset_desc desc = {sizeof desc, .tiles = tile, .tile_count = 1};
    return kwr_tileset_create(engine, &desc, (kwr_tileset *)id);
}

static kwr_status make_body_in_world(const kwr_body_desc *desc, kwr_id *id) {
    kwr_physics world;
    OK(kwr_physics_create(engine, scene, NULL, &world));
    return kwr_body_create(engine, world, desc, (kwr_body *)id);
}

/* clang-format off */
SUBJECT(body, kwr_body_desc, KWR_BODY_DESC, "sprite blocked carrier standing ", ,
        make_body_in_world(desc, id), kwr_body_get(from, (kwr_body){id}, desc));
SUBJECT(scene, kwr_scene_desc, KWR_SCENE_DESC, "", ,
        kwr_scene_create(engine, desc, (kwr_scene *)id), kwr_scene_get(from, (kwr_scene){id}, desc));
SUBJECT(camera, kwr_camera_desc, KWR_CAMERA_DESC, "", desc->viewport = ((kwr_rect){0, 0, 9, 9}),
        kwr_camera_create(engine, scene, desc, (kwr_camera *)id),
        kwr_camera_get(from, (kwr_camera){id}, desc));
SUBJECT(layer, kwr_layer_desc, KWR_LAYER_DESC, "", ,
        kwr_layer_set(engine, (kwr_layer){*id = layer.id}, desc),
        kwr_layer_get(from, (kwr_layer){id}, desc));
SUBJECT(sprite, kwr_sprite_desc, KWR_SPRITE_DESC, "", desc->tileset = tilesets[0],
        kwr_sprite_create(engine, layer, desc, (kwr_sprite *)id),
        kwr_sprite_get(from, (kwr_sprite){id}, desc));
SUBJECT(bulk_sprite, kwr_sprite_desc, KWR_SPRITE_DESC, "", desc->tileset = tilesets[0],
        add_bulk(desc, id), get_bulk(from, id, desc));
SUBJECT(tileset, kwr_tileset_desc, KWR_TILESET_DESC, "tiles tile_count ",
        (desc->image = images[0], desc->tile_width = desc->tile_height = 4),
        kwr_tileset_create(engine, desc, (kwr_tileset *)id),
        kwr_tileset_get(from, (kwr_tileset){id}, desc));
SUBJECT(tile, kwr_tile_desc, KWR_TILE_DESC, "name ",
        (desc->image = images[0], desc->source = (kwr_rect){0, 0, 4, 5}, desc->width = desc->height = 8),
        make_one_tile(desc, id), kwr_tileset_tile_at(from, (kwr_tileset){id}, 0, desc));
SUBJECT(tile_layer, kwr_tile_layer_desc, KWR_TILE_LAYER_DESC, "cells ",
        (desc->columns = desc->rows = desc->cell_width = desc->cell_height = 4),
        kwr_tile_layer_create(engine, scene, desc, (kwr_layer *)id),
        kwr_tile_layer_get(from, (kwr_layer){id}, desc));
SUBJECT(style, kwr_style_desc, KWR_STYLE_DESC, "", ,
        kwr_tiles_set_style(engine, (kwr_layer){*id = layer.id}, NULL, desc, KWR_STYLE_ALL),
        kwr_tiles_get_style(from, (kwr_layer){id}, (kwr_place){1, 1}, desc));
SUBJECT(sprite_layer, kwr_sprite_layer_desc, KWR_SPRITE_LAYER_DESC, "", desc->tileset = tilesets[0],
        kwr_sprite_layer_create(engine, scene, desc, (kwr_layer *)id),
        kwr_sprite_layer_get(from, (kwr_layer){id}, desc));
SUBJECT(line, kwr_line_desc, KWR_LINE_DESC, "", ,
        kwr_lines_set(engine, (kwr_layer){*id = layer.id}, 3, desc, 1),
        kwr_lines_get(from, (kwr_layer){id}, 3, 1, desc));
SUBJECT(filter, kwr_filter_desc, KWR_FILTER_DESC, "stop_count ", desc->amount = 0,
        kwr_filter_create(engine, camera.id, desc, (kwr_filter *)id),
        kwr_filter_get(from, (kwr_filter){id}, desc));
SUBJECT(timer, kwr_timer_desc, KWR_TIMER_DESC, "", desc->interval = desc->elapsed = 500,
        kwr_timer_create(engine, scene, desc, (kwr_timer *)id),
        kwr_timer_get(from, (kwr_timer){id}, desc));
SUBJECT(mixer, kwr_mixer_desc, KWR_MIXER_DESC, "", , ((void)id, kwr_mixer_set(engine, desc)),
        ((void)id, kwr_mixer_get(from, desc)));
SUBJECT(voice, kwr_voice_desc, KWR_VOICE_DESC, "time ", desc->loop_end = 100000,
        kwr_tone_play(engine, &(kwr_tone_desc)KWR_TONE_DESC, desc, (kwr_voice *)id),
        kwr_voice_get(from, (kwr_voice){id}, desc));
SUBJECT(lane, kwr_lane_desc, KWR_LANE_DESC, "", desc->view = ((kwr_box){0, 0, KWR_ONE, KWR_ONE}),
        kwr_track_create(engine, scene, desc, (kwr_lane *)id),
        kwr_lane_get(from, (kwr_lane){id}, desc));
/* clang-format on */

static const subject *const subjects[] = {
    &scene_subject,   &camera_subject, &layer_subject,      &sprite_subject, &bulk_sprite_subject,
    &tileset_subject, &tile_subject,   &tile_layer_subject, &style_subject,  &sprite_layer_subject,
    &line_subject,    &filter_subject, &timer_subject,      &mixer_subject,  &voice_subject,
    &lane_subject,    &body_subject};

static bool is_left_out(const subject *of, const row *field) {
    const char *found = strstr(of->left_out, field->name);
    return found && found[strlen(field->name)] == ' ';
}

#define EACH_NUMBER(field, part, rows) \
    for (const row *field = rows; field->name; field++) \
        for (unsigned part = 0; part < KWR_FIELD_PARTS(field->type); part++)

static void check_survives(const subject *of, const row *field, unsigned part) {
    any_desc given, got;
    kwr_id id = 0;
    of->start(&given);
    of->start(&got);
    change(field, part, &given);
    CHECK_THAT(of->make(&given, &id) == KWR_OK, "%s.%s: %s", of->name, field->name,
               kwr_error_message(engine));

    saved_state state = save_state(engine);
    kwr_engine *other = new_engine(NULL);
    OK_IN(other, kwr_state_restore(other, state.bytes, state.size));
    OK_IN(other, of->get(other, id, &got));
    CHECK_THAT(memcmp(given.bytes + field->offset, got.bytes + field->offset, field->size) == 0,
               "%s.%s was lost", of->name, field->name);
    free_engine(other);
    free(state.bytes);
}

Test(fields, each_survives_a_state_and_keeps_bulk_sprites_apart) {
    make_art();
    saved_state clean = save_state(engine);
    for (size_t i = 0; i < KWR_COUNT(subjects); i++) {
        EACH_NUMBER(field, part, subjects[i]->rows) {
            if (!is_left_out(subjects[i], field)) check_survives(subjects[i], field, part);
            OK(kwr_state_restore(engine, clean.bytes, clean.size));
        }
    }
    free(clean.bytes);
}

Test(fields, a_number_just_outside_its_range_is_refused) {
    make_art();
    int refused = 0;
    for (size_t i = 0; i < KWR_COUNT(subjects); i++) {
        EACH_NUMBER(field, part, subjects[i]->rows) {
            if (is_left_out(subjects[i], field)) continue;
            bool is_corner = KWR_FIELD_PARTS(field->type) == 4 && part < 2;
            bool in_world =
                field->type == KWR_TYPE_POINT || (field->type == KWR_TYPE_BOX && is_corner);
            if (!in_world && (is_corner || field->low == INT64_MIN)) continue;
            int64_t outside[] = {in_world ? -KWR_COORD_MAX - 1 : field->low - 1,
                                 in_world ? KWR_COORD_MAX + 1 : field->high + 1};
            for (int side = 0; side < 2; side++, refused++) {
                any_desc desc;
                subjects[i]->start(&desc);
                put_number(field, part, &desc, outside[side]);
                CHECK_THAT(subjects[i]->make(&desc, &(kwr_id){0}) == KWR_ERR_ARGUMENT,
                           "%s.%s takes %lld", subjects[i]->name, field->name,
                           (long long)outside[side]);
            }
        }
    }
    CHECK(refused > 100);
}

enum { SIDE = 48 };
static uint32_t patched[SIDE * SIDE];

/* Draws only what change tracking reports over the frame before, which must give the whole picture.
 * Gives whether that is a new one. */
static bool redraw(const char *what) {
    uint32_t whole[SIDE * SIDE], before[SIDE * SIDE], count = 0;
    memcpy(before, patched, sizeof before);
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = KWR_ARGB8888;
    frame.area = (kwr_rect){0, 0, SIDE, SIDE};
    frame.track_changes = true;
    OK(kwr_prepare(engine, &frame));

    const kwr_rect *changes = kwr_frame_changes(engine, &count);
    for (uint32_t i = 0; i < count; i++)
        OK(kwr_draw(engine, &(kwr_target){patched, SIDE * 4, frame.format, frame.area}, &changes[i],
                    0));
    OK(kwr_draw(engine, &(kwr_target){whole, SIDE * 4, frame.format, frame.area}, NULL, 0));
    CHECK_THAT(memcmp(whole, patched, sizeof whole) == 0, "a change of %s went unnoticed", what);
    return memcmp(whole, before, sizeof whole) != 0;
}

/* A sprite on which every field of the first version shows: it is tinted, and behind tiles by less
 * than a step of depth. */
static kwr_sprite_desc showy_sprite(bool turned) {
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.sort = KWR_SORT_DEPTH;
    OK(kwr_layer_set(engine, layer, &look));
    kwr_camera_desc view = KWR_CAMERA_DESC;
    OK(kwr_camera_get(engine, camera, &view));
    view.scroll = POINT(-6, -6);
    OK(kwr_camera_set(engine, camera, &view));

    kwr_sprite_desc desc = KWR_SPRITE_DESC;
    desc.tileset = tilesets[0];
    desc.position = POINT(29, 21);
    desc.extent = (kwr_vec){8 * KWR_ONE, 8 * KWR_ONE};
    desc.rotation = turned ? KWR_DEGREES(10) : 0;
    desc.depth = -KWR_ONE / 2;
    desc.tint = 0x60c0a0;
    return desc;
}

static void show(const kwr_sprite_desc *desc, kwr_sprite object) {
    OK(kwr_batch_clear(engine, layer));
    OK(object.id ? kwr_sprite_set(engine, object, desc) : kwr_batch_add(engine, layer, desc, 1));
}

Test(fields, change_tracking_notices_each_of_a_sprite) {
    make_art();
    for (int way = 0; way < 4; way++) {
        const kwr_sprite_desc plain = showy_sprite(way & 1);
        kwr_sprite object = {0};
        if (way & 2) OK(kwr_sprite_create(engine, layer, &plain, &object));
        EACH_NUMBER(field, part, kwr_sprite_desc_rows) {
            kwr_sprite_desc desc = plain;
            show(&desc, object);
            redraw(field->name);
            for (int64_t left = field->type == KWR_TYPE_ENUM ? field->high : 1; left > 0; left--) {
                change(field, part, &desc);
                show(&desc, object);
                CHECK_THAT(redraw(field->name) || field->version > 1, "%s does not show",
                           field->name);
            }
        }
        if (object.id) OK(kwr_remove(engine, object.id));
    }
}

Test(fields, change_tracking_notices_each_of_what_else_is_drawn) {
    make_art();
    kwr_sprite_desc sprite = showy_sprite(false);
    show(&sprite, (kwr_sprite){0});
    saved_state clean = save_state(engine);
    for (size_t i = 0; i < KWR_COUNT(subjects); i++) {
        EACH_NUMBER(field, part, subjects[i]->rows) {
            if (is_left_out(subjects[i], field)) continue;
            any_desc desc;
            subjects[i]->start(&desc);
            OK(subjects[i]->make(&desc, &(kwr_id){0}));
            redraw(subjects[i]->name);
            change(field, part, &desc);
            OK(subjects[i]->make(&desc, &(kwr_id){0}));
            redraw(field->name);
            OK(kwr_state_restore(engine, clean.bytes, clean.size));
            redraw("a restore");
        }
    }
    free(clean.bytes);
}

Test(fields, another_tile_stops_an_animation_and_other_changes_do_not) {
    make_art();
    kwr_animation_desc walk = {sizeof walk, KWR_NO_TILE, "walk",
                               (kwr_animation_frame[]){{0, 20}, {1, 20}}, 2};
    for (int i = 0; i < 2; i++) OK(kwr_tileset_add_animation(engine, tilesets[i], &walk));
    EACH_NUMBER(field, part, kwr_sprite_desc_rows) {
        kwr_sprite_desc desc = showy_sprite(false);
        kwr_sprite sprite;
        const char *playing = NULL;
        OK(kwr_sprite_create(engine, layer, &desc, &sprite));
        OK(kwr_sprite_play(engine, sprite, "walk", 0));
        change(field, part, &desc);
        OK(kwr_sprite_set(engine, sprite, &desc));
        OK(kwr_sprite_animation(engine, sprite, &playing, NULL));
        bool is_art = !strcmp(field->name, "tile") || !strcmp(field->name, "tileset");
        CHECK_THAT(!playing == is_art, "after a change of %s", field->name);
    }
}
