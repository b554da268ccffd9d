/* A tileset is a set of pictures with ids, which layers and sprites draw. It is a grid cut from one
 * image, or a list of rectangles from any images: Tiled's image collections and sprite atlases are
 * both lists. */
#ifndef KAWARA_TILESET_H
#define KAWARA_TILESET_H

#include "image.h"

typedef struct kwr_tileset {
    kwr_id id;
} kwr_tileset;

#define KWR_TILESET_MAX_TILES (1 << 20)
#define KWR_TILE_MAX_ID 0x0ffffffeU
#define KWR_NO_TILE UINT32_MAX

typedef struct kwr_tile_desc {
    uint32_t size;
    uint32_t id;      /* Unique in the tileset. Any order, with gaps if need be. */
    const char *name; /* Optional. */
    kwr_image image;  /* None takes the tileset's. */
    kwr_rect source;  /* The pixels in the image. An empty one takes the whole image. */
    /* Where clear edges were trimmed away: the whole tile's size (zero if nothing was), and where
     * the kept pixels lie in it. */
    int32_t width, height, trim_x, trim_y;
    int32_t offset_x, offset_y; /* Moves it when drawn, on top of the tileset's offset. */
    bool turned;                /* `source` holds it a quarter turn clockwise. */
} kwr_tile_desc;
#define KWR_TILE_DESC \
    { \
        .size = sizeof(kwr_tile_desc), .id = 0, .name = NULL, .image = KWR_ZERO, \
        .source = KWR_ZERO, .width = 0, .height = 0, .trim_x = 0, .trim_y = 0, .offset_x = 0, \
        .offset_y = 0, .turned = false \
    }

/* How a tile layer sizes tiles that differ from its cells. */
typedef enum kwr_tile_fit {
    KWR_FIT_NONE,    /* Own size, standing on the cell's bottom left corner. */
    KWR_FIT_STRETCH, /* Stretched to the cell. */
    KWR_FIT_ASPECT   /* Scaled evenly to fit the cell, and centred. */
} kwr_tile_fit;

typedef struct kwr_tileset_desc {
    uint32_t size;
    kwr_tile_fit fit;
    kwr_image image;
    /* A grid, with ids from 0, row by row. A tile size of zero makes the image one tile. */
    int32_t tile_width, tile_height, margin, spacing;
    int32_t offset_x, offset_y; /* Moves every tile when drawn. Flips leave it alone. */
    const kwr_tile_desc *tiles; /* If not NULL, a list in place of the grid. */
    uint32_t tile_count;
} kwr_tileset_desc;
#define KWR_TILESET_DESC \
    { \
        .size = sizeof(kwr_tileset_desc), .fit = KWR_FIT_NONE, .image = KWR_ZERO, .tile_width = 0, \
        .tile_height = 0, .margin = 0, .spacing = 0, .offset_x = 0, .offset_y = 0, .tiles = NULL, \
        .tile_count = 0 \
    }

KWR_API kwr_status kwr_tileset_create(kwr_engine *engine, const kwr_tileset_desc *desc,
                                      kwr_tileset *out);
/* One of Tiled's tilesets by itself, with its animations and all that kwr_tileset_data gives. Not
 * in a freestanding build. */
KWR_API kwr_status kwr_tileset_load(kwr_engine *engine, const char *path, kwr_tileset *out);
/* An Aseprite file, or the JSON of Aseprite or TexturePacker, as a hash, an array or several
 * textures. Frames become named tiles, with ids from 0 in the file's order, and tags become named
 * animations. Without tags, frames named like "run_1.png" and "run_2.png" make the animation "run".
 * Not in a freestanding build. */
KWR_API kwr_status kwr_atlas_load(kwr_engine *engine, const char *path, kwr_tileset *out);
/* `tile_count` is set for grids too, and `tiles` is NULL: use kwr_tileset_tile_at. */
KWR_API kwr_status kwr_tileset_get(kwr_engine *engine, kwr_tileset tileset, kwr_tileset_desc *out);
/* A tile by id, or by its place in order of id, with every default filled in. */
KWR_API kwr_status kwr_tileset_tile(kwr_engine *engine, kwr_tileset tileset, uint32_t id,
                                    kwr_tile_desc *out);
KWR_API kwr_status kwr_tileset_tile_at(kwr_engine *engine, kwr_tileset tileset, uint32_t index,
                                       kwr_tile_desc *out);
KWR_API kwr_status kwr_tileset_find(kwr_engine *engine, kwr_tileset tileset, const char *name,
                                    uint32_t *id);

typedef struct kwr_animation_frame {
    uint32_t tile;
    uint32_t milliseconds; /* Zero stays on this frame for good. */
} kwr_animation_frame;

/* Give it a name, a tile, or both. */
typedef struct kwr_animation_desc {
    uint32_t size;
    uint32_t tile;    /* Wherever this tile is drawn, the frames show, on the layer's clock. */
    const char *name; /* For kwr_sprite_play. */
    const kwr_animation_frame *frames;
    uint32_t frame_count;
} kwr_animation_desc;
#define KWR_ANIMATION_DESC \
    { \
        .size = sizeof(kwr_animation_desc), .tile = KWR_NO_TILE, .name = NULL, .frames = NULL, \
        .frame_count = 0 \
    }

/* Refused for a tileset that came from a file. */
KWR_API kwr_status kwr_tileset_add_animation(kwr_engine *engine, kwr_tileset tileset,
                                             const kwr_animation_desc *desc);
/* Animations in the order they were added; KWR_ERR_MISSING past the last. The pointers last until
 * the tileset changes. */
KWR_API kwr_status kwr_tileset_animation_at(kwr_engine *engine, kwr_tileset tileset, uint32_t index,
                                            kwr_animation_desc *out);

#endif
