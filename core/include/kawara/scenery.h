/* Endless scenery. A strip is an unbroken run of pieces; a track hands out the things that a game
 * has queued along the way. Both lie on a lane, and hold only what is near the view. */
#ifndef KAWARA_SCENERY_H
#define KAWARA_SCENERY_H

#include "camera.h"
#include "sprite.h"

/* A strip or a track. */
typedef struct kwr_lane {
    kwr_id id;
} kwr_lane;

#define KWR_LANE_MAX_PIECES 65536 /* Out at once, or queued on a track. */
#define KWR_STRIP_MAX_WEIGHT 4096 /* Of all its pieces together. */

typedef enum kwr_heading {
    KWR_HEADING_RIGHT,
    KWR_HEADING_LEFT,
    KWR_HEADING_DOWN,
    KWR_HEADING_UP
} kwr_heading;

/* Places on a lane are distances from its start. Points are in the layer's own pixels. */
typedef struct kwr_lane_desc {
    uint32_t size;
    kwr_heading heading; /* The way ahead: where new pieces come from. */
    kwr_point origin;    /* Where distance `travel` is. */
    kwr_coord travel;    /* How far the lane has slid backwards. */
    kwr_fixed speed;     /* Added to `travel` each second, exactly. */
    kwr_fixed margin;    /* Pieces come this many pixels early, and go as many late. */
    kwr_camera camera;   /* Whose view it fills. */
    /* Whose scroll factor and offset it takes. A strip also clears this layer's bulk sprites and
     * adds its own, so give each strip a batch layer. Optional. */
    kwr_layer layer;
    kwr_box view; /* What it fills if it has no camera. */
} kwr_lane_desc;
#define KWR_LANE_DESC \
    { \
        .size = sizeof(kwr_lane_desc), .heading = KWR_HEADING_RIGHT, .origin = KWR_ZERO, \
        .travel = 0, .speed = 0, .margin = 0, .camera = KWR_ZERO, .layer = KWR_ZERO, \
        .view = KWR_ZERO \
    }

KWR_API kwr_status kwr_lane_get(kwr_engine *engine, kwr_lane lane, kwr_lane_desc *out);
/* The pieces follow in the next step. */
KWR_API kwr_status kwr_lane_set(kwr_engine *engine, kwr_lane lane, const kwr_lane_desc *desc);

/* A piece that is out now. KWR_EVENT_PIECE_ENTER and _LEAVE tell of each, with its slot. */
typedef struct kwr_piece {
    int32_t kind; /* Its index among a strip's pieces, or what a track was given. */
    /* A small number that no other piece of the lane has meanwhile: the place for whatever the game
     * makes for it. Once a common piece has left, its slot waits in a pool for the next of that
     * kind, which is then `reused`. A rare piece's slot is emptied, so it is always made anew. */
    uint32_t slot;
    kwr_coord distance, length;
    kwr_point position; /* Of its left or top end. */
    bool rare, reused;
} kwr_piece;

/* By distance. `count` gets how many there are, of which the first `capacity` are stored. */
KWR_API kwr_status kwr_lane_pieces(kwr_engine *engine, kwr_lane lane, kwr_piece *out,
                                   uint32_t capacity, uint32_t *count);
/* Also works during the piece's KWR_EVENT_PIECE_LEAVE; KWR_ERR_MISSING after that. */
KWR_API kwr_status kwr_lane_piece(kwr_engine *engine, kwr_lane lane, uint32_t slot, kwr_piece *out);

/* Strips. */

#define KWR_TILE_LENGTH (-1)

typedef struct kwr_piece_desc {
    uint32_t size;
    uint32_t tile;
    kwr_tileset tileset; /* None draws nothing: a gap, or a piece that the game shows itself. */
    /* Pixels from its start to the next piece's. KWR_TILE_LENGTH is the tile's width, or height on
     * an upright lane. */
    int32_t length;
    uint32_t weight; /* How many of it the bag holds. */
    kwr_vec offset;  /* Moves its picture. */
    bool rare;
    bool flip_x, flip_y;
} kwr_piece_desc;
#define KWR_PIECE_DESC \
    { \
        .size = sizeof(kwr_piece_desc), .tile = 0, .tileset = KWR_ZERO, .length = KWR_TILE_LENGTH, \
        .weight = 1, .offset = KWR_ZERO, .rare = false, .flip_x = false, .flip_y = false \
    }

/* The bag is emptied and filled again for ever, both ways from the lane's start. What lies at a
 * distance depends only on the seed, so going back finds the same scenery. */
typedef struct kwr_strip_desc {
    uint32_t size;
    uint32_t piece_count;
    const kwr_piece_desc *pieces;
    uint64_t seed; /* Zero draws one from kwr_engine_random. */
    /* Where pictures lie across the lane: 0 has their top or left on the origin, 1 their bottom or
     * right. */
    kwr_fixed align;
    bool shuffle; /* Without, the pieces come in their order: a block that wraps. */
} kwr_strip_desc;
#define KWR_STRIP_DESC \
    { \
        .size = sizeof(kwr_strip_desc), .piece_count = 0, .pieces = NULL, .seed = 0, .align = 0, \
        .shuffle = true \
    }

/* It shows at once; its first events come in the next step. */
KWR_API kwr_status kwr_strip_create(kwr_engine *engine, kwr_scene scene, const kwr_lane_desc *lane,
                                    const kwr_strip_desc *desc, kwr_lane *out);

/* Tracks. */

typedef struct kwr_item_desc {
    uint32_t size;
    int32_t kind; /* The game's own number. */
    kwr_coord distance, length;
    kwr_coord period; /* If not zero, it is queued again this much further each time it comes. */
    kwr_fixed across; /* Moves its position down, or right on an upright lane. */
    bool rare;
} kwr_item_desc;
#define KWR_ITEM_DESC \
    { \
        .size = sizeof(kwr_item_desc), .kind = 0, .distance = 0, .length = 0, .period = 0, \
        .across = 0, .rare = false \
    }

KWR_API kwr_status kwr_track_create(kwr_engine *engine, kwr_scene scene, const kwr_lane_desc *lane,
                                    kwr_lane *out);
/* Items may be added in any order. Each is handed out once, when the view's front reaches it, and
 * taken back when the view's rear has passed it. One that the view jumps over does both. */
KWR_API kwr_status kwr_track_add(kwr_engine *engine, kwr_lane track, const kwr_item_desc *item);
/* Takes a piece back early: a pick-up that was collected. */
KWR_API kwr_status kwr_track_take_back(kwr_engine *engine, kwr_lane track, uint32_t slot);
/* Takes all back, and empties the queue. */
KWR_API kwr_status kwr_track_clear(kwr_engine *engine, kwr_lane track);

#endif
