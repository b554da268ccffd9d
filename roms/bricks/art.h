#ifndef BRICKS_ART_H
#define BRICKS_ART_H

#include <kawara/kawara.h>

enum { BRICK_WIDTH = 16, BRICK_HEIGHT = 8, BRICK_COLORS = 6, BALL_SIZE = 6 };
enum { TILE_BRICK, TILE_STONE = BRICK_COLORS, TILE_BAT, TILE_BALL, TILE_COUNT };
enum { CELL_BRICK = TILE_BRICK + 1, CELL_STONE = TILE_STONE + 1 };

kwr_status make_tiles(kwr_engine *engine, kwr_tileset *out);

#endif
