#include "tools/kawara/export/types.h"

#include "audio/fields.h"
#include "scene/fields.h"
#include "scene/text/fields.h"

#include <kawara/exported.h>

/* Each list of fields is of the struct that OF names at that point. */
#define MEMBER(field) (((OF *)0)->field)
#define AT(field) .name = #field, .offset = offsetof(OF, field), .size = sizeof MEMBER(field)
#define FORM(value) \
    _Generic((value), int32_t : C_SIGNED, int64_t : C_SIGNED, const char * : C_TEXT, default : C_UNSIGNED)

#define PLAIN(field) \
    { AT(field), .form = FORM(MEMBER(field)) }
#define ARRAY(field) \
    { AT(field), .form = C_UNSIGNED, .length = KWR_COUNT(MEMBER(field)) }
#define ID(field) \
    { AT(field), .form = C_ID }
#define OWN_SIZE \
    { AT(size), .form = C_OWN_SIZE }
#define STRUCT(field, of) \
    { AT(field), .form = C_STRUCT, .type = &(of) }
#define ONE(field, of) \
    { AT(field), .form = C_POINTER, .type = &(of), .count_at = -1 }
#define MANY(field, of, count) \
    { AT(field), .form = C_POINTER, .type = &(of), .count_at = offsetof(OF, count) }
#define PAIR(field) PLAIN(field.x), PLAIN(field.y)
#define BOX(field) PAIR(field), PLAIN(field.width), PLAIN(field.height)
#define HEAD PLAIN(head.version), PLAIN(head.name)
#define PROPERTIES(field) MANY(field.items, property_pointer, field.count), PLAIN(field.count)

/* The rows of a field table: see base/fields.h. A pointer among them is left to be listed after. */
#define ROWS(FIELDS) OWN_SIZE, FIELDS(ROW, OF)
#define ROW(T, field, type, ...) ROW_OF_##type(field)
#define ROW_OF_HANDLE(field) ID(field.id),
#define ROW_OF_OTHER(field)
#define ROW_OF_VEC(field) PAIR(field),
#define ROW_OF_POINT ROW_OF_VEC
#define ROW_OF_RECT(field) BOX(field),
#define ROW_OF_BOX ROW_OF_RECT
#define ROW_OF_INT(field) PLAIN(field),
#define ROW_OF_BOOL ROW_OF_INT
#define ROW_OF_ENUM ROW_OF_INT
#define ROW_OF_EASE ROW_OF_INT
#define ROW_OF_UINT ROW_OF_INT
#define ROW_OF_SHARE ROW_OF_INT
#define ROW_OF_COLOR ROW_OF_INT
#define ROW_OF_RGB ROW_OF_INT
#define ROW_OF_TEXT ROW_OF_INT
#define ROW_OF_ANGLE ROW_OF_INT
#define ROW_OF_TIME ROW_OF_INT
#define ROW_OF_FIXED ROW_OF_INT
#define ROW_OF_COORD ROW_OF_INT

#define TEXT_OF(type) #type
#define NAME_OF(type) TEXT_OF(type)
#define DESCRIBE(id, ...) \
    static const c_field id##_fields[] = {__VA_ARGS__}; \
    static const c_type id = {NAME_OF(OF), sizeof(OF), id##_fields, KWR_COUNT(id##_fields)}
#define LEAF(id, c_name, ...) \
    static const c_field id##_field = {.size = sizeof(c_name), __VA_ARGS__}; \
    static const c_type id = {#c_name, sizeof(c_name), &id##_field, 1}
#define POINTER_TO(id, c_name) \
    static const c_type id; \
    LEAF(id##_pointer, const c_name *, .form = C_POINTER, .type = &id, .count_at = -1)

LEAF(byte, uint8_t, .form = C_UNSIGNED);
LEAF(sample, int16_t, .form = C_SIGNED);
LEAF(word, uint32_t, .form = C_UNSIGNED);
LEAF(text, const char *, .form = C_TEXT);
POINTER_TO(property, kwr_property);
POINTER_TO(object, kwr_map_object);
POINTER_TO(layer, kwr_map_layer);
POINTER_TO(map_tile, kwr_map_tile);
POINTER_TO(map_tileset, kwr_map_tileset);
POINTER_TO(wang_color, kwr_wang_color);
POINTER_TO(wang_set, kwr_wang_set);

/* clang-format off */
#define OF kwr_point
DESCRIBE(point, PLAIN(x), PLAIN(y));
#undef OF

#define OF kwr_property
DESCRIBE(property, PLAIN(name), PLAIN(type), PLAIN(order), PLAIN(type_name), PLAIN(text),
         PLAIN(integer), PLAIN(number), PROPERTIES(members));
#undef OF

#define OF kwr_map_text
DESCRIBE(map_text, PLAIN(text), PLAIN(font_family), PLAIN(horizontal_align), PLAIN(vertical_align),
         PLAIN(pixel_size), PLAIN(color), PLAIN(wrap), PLAIN(bold), PLAIN(italic), PLAIN(underline),
         PLAIN(strikeout), PLAIN(kerning));
#undef OF

#define OF kwr_object_entry
DESCRIBE(object, PLAIN(data.id), PLAIN(data.index), PLAIN(data.name), PLAIN(data.class_name),
         PROPERTIES(data.properties), ONE(data.layer, layer), PLAIN(data.shape),
         PLAIN(data.rotation), BOX(data), PAIR(data.position), BOX(data.bounds),
         MANY(data.points, point, data.point_count), PLAIN(data.point_count), PLAIN(data.tile),
         ID(data.tileset.id), PLAIN(data.flips), PAIR(data.anchor), ONE(data.text, map_text),
         PLAIN(data.alpha), PLAIN(data.visible), PAIR(shift), PAIR(picture));
#undef OF

#define OF kwr_map_tile
DESCRIBE(map_tile, PLAIN(id), PLAIN(probability), PLAIN(class_name), PROPERTIES(properties),
         MANY(shapes, object_pointer, shape_count), PLAIN(shape_count));
#undef OF

#define OF kwr_wang_color
DESCRIBE(wang_color, PLAIN(name), PLAIN(class_name), PROPERTIES(properties), PLAIN(color),
         PLAIN(probability), PLAIN(tile));
#undef OF

#define OF kwr_wang_tile
DESCRIBE(wang_tile, PLAIN(tile), ARRAY(colors));
#undef OF

#define OF kwr_wang_set
DESCRIBE(wang_set, PLAIN(name), PLAIN(class_name), PROPERTIES(properties), PLAIN(type), PLAIN(tile),
         MANY(colors, wang_color_pointer, color_count), MANY(tiles, wang_tile, tile_count),
         PLAIN(color_count), PLAIN(tile_count));
#undef OF

#define OF kwr_map_tileset
DESCRIBE(map_tileset, ID(tileset.id), PLAIN(first_number), PLAIN(name), PLAIN(class_name),
         PLAIN(path), PLAIN(image_path), PROPERTIES(properties),
         MANY(tiles, map_tile_pointer, tile_count),
         MANY(wang_sets, wang_set_pointer, wang_set_count), PLAIN(tile_count),
         PLAIN(wang_set_count), PLAIN(can_flip_x), PLAIN(can_flip_y), PLAIN(can_rotate),
         PLAIN(prefer_untransformed));
#undef OF

#define OF kwr_layer_desc
DESCRIBE(look, ROWS(KWR_LAYER_FIELDS));
#undef OF

#define OF kwr_tile_layer_desc
DESCRIBE(shape, ROWS(KWR_TILE_LAYER_FIELDS) ONE(cells, word));
#undef OF

#define OF kwr_layer_entry
DESCRIBE(layer, PLAIN(data.id), PLAIN(data.index), PLAIN(data.name), PLAIN(data.class_name),
         PROPERTIES(data.properties), ID(data.map.id), ONE(data.group, layer), PLAIN(data.type),
         ONE(data.look, look), ONE(data.grid, shape), BOX(data.used), PLAIN(data.collision),
         MANY(data.objects, object_pointer, data.object_count), PLAIN(data.object_count),
         ID(data.image.id), PLAIN(data.image_path), STRUCT(look, look), STRUCT(grid, shape),
         ID(cells), ONE(only_tileset, map_tileset), PLAIN(sorted_by_stored_y),
         PLAIN(scales_with_parallax));
#undef OF

#define OF kwr_world_member
DESCRIBE(member, ID(map.id), PAIR(position));
#undef OF

#define OF kwr_colors
DESCRIBE(colors, ARRAY(straight), ARRAY(premultiplied));
#undef OF

#define OF kwr_exported_image
DESCRIBE(image, HEAD, MANY(indices, byte, pixel_count), ONE(colors, colors),
         MANY(pixels, word, pixel_count), PLAIN(pixel_count), PLAIN(color_count), PLAIN(width),
         PLAIN(height));
#undef OF

#define OF kwr_tile_desc
DESCRIBE(tile, ROWS(KWR_TILE_FIELDS));
#undef OF

#define OF kwr_animation_frame
DESCRIBE(frame, PLAIN(tile), PLAIN(milliseconds));
#undef OF

#define OF kwr_animation_desc
DESCRIBE(animation, ROWS(KWR_ANIMATION_FIELDS) MANY(frames, frame, frame_count));
#undef OF

#define OF kwr_tileset_desc
DESCRIBE(tileset_desc, ROWS(KWR_TILESET_FIELDS) MANY(tiles, tile, tile_count));
#undef OF

#define OF kwr_exported_tileset
DESCRIBE(tileset, STRUCT(desc, tileset_desc), MANY(animations, animation, animation_count),
         PLAIN(animation_count));
#undef OF

#define OF kwr_style
DESCRIBE(style, PLAIN(inverse_color), PLAIN(palette), PLAIN(hidden), ARRAY(zeros));
#undef OF

#define OF kwr_chunk
DESCRIBE(chunk, PLAIN(stamp), PLAIN(x), PLAIN(y), ONE(styles, style), PLAIN(packed),
         ARRAY(occupied),
         ARRAY(cells));
#undef OF

#define OF kwr_slot
DESCRIBE(slot, PLAIN(key), ONE(value, chunk));
#undef OF

#define OF kwr_cells
static const c_type grid;
DESCRIBE(grid, MANY(chunks.slots, slot, chunks.capacity), PLAIN(chunks.count),
         PLAIN(chunks.capacity), ONE(base, grid), BOX(summary.chunks), PLAIN(summary.lowest),
         PLAIN(summary.highest), PLAIN(summary.flips), PLAIN(borrowed));
#undef OF

#define OF kwr_exported_part
DESCRIBE(part, PLAIN(name), PLAIN(map.format), PLAIN(map.path), PLAIN(map.class_name),
         PROPERTIES(map.properties), ONE(map.grid, shape), PLAIN(map.background), BOX(map.bounds),
         BOX(map.picture), MANY(map.layers, layer_pointer, map.layer_count),
         MANY(map.objects, object_pointer, map.object_count),
         MANY(map.tilesets, map_tileset_pointer, map.tileset_count),
         MANY(map.members, member, map.member_count), MANY(map.files, text, map.file_count),
         PLAIN(map.layer_count), PLAIN(map.object_count), PLAIN(map.tileset_count),
         PLAIN(map.member_count), PLAIN(map.file_count), PLAIN(map.warning_count),
         MANY(objects_by_id, object_pointer, map.object_count), MANY(images, image, image_count),
         MANY(tilesets, tileset, tileset_count), MANY(grids, grid, grid_count), PLAIN(image_count),
         PLAIN(tileset_count), PLAIN(grid_count));
#undef OF

#define OF kwr_exported_map
DESCRIBE(map, PLAIN(version), MANY(parts, part, part_count), PLAIN(part_count));
#undef OF

#define OF kwr_slice_desc
DESCRIBE(slice, OWN_SIZE, PLAIN(has_pivot), PLAIN(name), PLAIN(data), BOX(bounds), BOX(center),
         PAIR(pivot));
#undef OF

#define OF kwr_slice_key
DESCRIBE(key, STRUCT(slice, slice), PLAIN(first_tile), PLAIN(last_tile), PLAIN(starts_slice));
#undef OF

#define OF kwr_pivot
DESCRIBE(pivot, PAIR(origin), PLAIN(given));
#undef OF

#define OF kwr_exported_atlas
DESCRIBE(atlas, HEAD, MANY(images, image, image_count), STRUCT(tileset, tileset),
         MANY(keys, key, key_count), MANY(pivots, pivot, tileset.desc.tile_count),
         PLAIN(image_count), PLAIN(key_count));
#undef OF

#define OF kwr_glyph
DESCRIBE(glyph, PLAIN(code), PLAIN(tile), PLAIN(advance));
#undef OF

#define OF kwr_kerning
DESCRIBE(kerning, PLAIN(first), PLAIN(second), PLAIN(amount));
#undef OF

#define OF kwr_font
DESCRIBE(font_handle, ID(id));
#undef OF

#define OF kwr_font_desc
DESCRIBE(font_desc, ROWS(KWR_FONT_FIELDS) MANY(glyphs, glyph, glyph_count),
         MANY(kernings, kerning, kerning_count), MANY(fonts, font_handle, font_count));
#undef OF

#define OF kwr_exported_font
DESCRIBE(font, HEAD, STRUCT(image, image), STRUCT(tileset, tileset_desc), STRUCT(desc, font_desc));
#undef OF

#define OF kwr_sound_desc
DESCRIBE(sound_desc, ROWS(KWR_SOUND_FIELDS) {AT(samples), .form = C_POINTER, .type = &sample,
         .count_at = offsetof(OF, frame_count), .times_at = offsetof(OF, channels)});
#undef OF

#define OF kwr_exported_sound
DESCRIBE(sound, HEAD, STRUCT(desc, sound_desc));
#undef OF
/* clang-format on */

const c_type *exported_type_of(kwr_kind_code kind) {
    if (kind == KWR_KIND_IMAGE) return &image;
    if (kind == KWR_KIND_TILESET) return &atlas;
    if (kind == KWR_KIND_FONT) return &font;
    return kind == KWR_KIND_SOUND ? &sound : &map;
}
