/* Small maps, held in memory. In their text ' stands for ". */
#ifndef TESTS_MAPS_FIXTURES_H
#define TESTS_MAPS_FIXTURES_H

#include "tests/support/check.h"

/* Every test starts with sheet.bmp: 4 by 4 tiles of 8 pixels. */
void open_maps(void);
void close_maps(void);
#define MAP_SUITE(name) TestSuite(name, .init = open_maps, .fini = close_maps)

#define SHEET_BODY "tilewidth='8' tileheight='8'><image source='sheet.bmp'/>"
#define SHEET "<tileset firstgid='1' name='sheet' " SHEET_BODY "</tileset>"
#define SHEET_JSON "{'firstgid':1,'image':'sheet.bmp','name':'sheet','tileheight':8,'tilewidth':8}"
#define GRID "width='2' height='2' tilewidth='8' tileheight='8'"
#define GRID_JSON "'width':2,'height':2,'tilewidth':8,'tileheight':8"
#define CSV_LAYER(name, cells) \
    "<layer name='" name "'><data encoding='csv'>" cells "</data></layer>"

/* Each replaces any file of that path. */
__attribute__((format(printf, 2, 3))) void put_file(const char *path, const char *format, ...);
void put_bytes(const char *path, const void *bytes, size_t size);
/* An opaque picture whose every pixel is TEXEL(x, y). */
void put_image(const char *path, int width, int height);
#define TEXEL(x, y) (0xff0000c8U | (uint32_t)(x) << 16 | (uint32_t)(y) << 8)
const kwr_memory_file *file_at(const char *path);
void serve_files(kwr_engine *to);
void forget_files(void);

/* The latest map that the calls below loaded, and the scene that place_map made. */
extern kwr_map map;
extern kwr_scene scene;

/* Each first unloads the one before. */
kwr_status try_load(const char *path);
const kwr_map_data *load(const char *path);
/* map.tmx, from what goes inside the <map> tag and after it; map.json, from its fields. */
kwr_status try_tmx(const char *attributes, const char *body);
const kwr_map_data *load_tmx(const char *attributes, const char *body);
kwr_status try_json(const char *fields);
const kwr_map_data *load_json(const char *fields);
void place_map(const kwr_placement_desc *desc);

kwr_cell file_cell(const kwr_map_layer *layer, int column, int row);
kwr_layer scene_layer(const char *name);
kwr_cell scene_cell(const char *layer, int column, int row);
const kwr_map_object *object_named(const char *name);
const kwr_property *property(kwr_properties properties, const char *name);
/* Lasts until the next call. */
const char *base64_of(const void *bytes, size_t size);

#define CHECK_TEXT(got, wanted) \
    CHECK_THAT(strcmp(got, wanted) == 0, "%s is \"%s\", not \"%s\"", #got, got, wanted)
#define CHECK_LOGGED(words) \
    CHECK_THAT(strstr(logged(engine), words), "the log is: %s", logged(engine))
#define CHECK_PIXELS(got, wanted) CHECK_EQ(got, (wanted)*KWR_ONE)

#endif
