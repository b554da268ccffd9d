/* The tiles are worked out here, so that the game needs no files. */
#include "art.h"

static kwr_color block_pixel(kwr_rgb color, int x, int y) {
    kwr_rgb half = color >> 1 & 0x7f7f7f;
    if (x == BRICK_WIDTH - 1 || y == BRICK_HEIGHT - 1) return 0xff000000 | half;
    return 0xff000000 | (y == 0 || (x == 0 && y < 3) ? half + 0x808080 : color);
}

static kwr_color ball_pixel(int x, int y) {
    int across = 2 * x + 1 - BRICK_WIDTH, down = 2 * y + 1 - BRICK_HEIGHT;
    if (across * across + down * down > BALL_SIZE * BALL_SIZE) return 0;
    return across + down > 2 ? 0xff94b0c2 : 0xffffffff;
}

kwr_status make_tiles(kwr_engine *engine, kwr_tileset *out) {
    static const kwr_rgb colors[TILE_COUNT] = {0xd04660, 0xef7d57, 0xf4c04c, 0x58b868,
                                               0x41a6f6, 0x8a60d0, 0x4a5a78, 0x73e0e7};
    kwr_color pixels[TILE_COUNT][BRICK_HEIGHT][BRICK_WIDTH];
    for (int tile = 0; tile < TILE_COUNT; tile++)
        for (int y = 0; y < BRICK_HEIGHT; y++)
            for (int x = 0; x < BRICK_WIDTH; x++)
                pixels[tile][y][x] =
                    tile == TILE_BALL ? ball_pixel(x, y) : block_pixel(colors[tile], x, y);

    kwr_image_desc image = KWR_IMAGE_DESC;
    image.width = BRICK_WIDTH;
    image.height = BRICK_HEIGHT * TILE_COUNT;
    image.pixels = pixels;
    kwr_tileset_desc tiles = KWR_TILESET_DESC;
    tiles.tile_width = BRICK_WIDTH;
    tiles.tile_height = BRICK_HEIGHT;
    kwr_status status = kwr_image_create(engine, &image, &tiles.image);
    return status == KWR_OK ? kwr_tileset_create(engine, &tiles, out) : status;
}
