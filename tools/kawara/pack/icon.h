/* A game's icon, at any size. */
#ifndef KWR_TOOLS_PACK_ICON_H
#define KWR_TOOLS_PACK_ICON_H

#include "tools/kawara/pack/game.h"

typedef struct game_icon {
    kwr_picture picture;
    int32_t side; /* Of the square around the picture's middle that shows. It may reach outside. */
} game_icon;

/* All of the mounted ROM's icon.png, or else the middle of the game's screen. Free `picture.pixels`
 * with kwr_free whatever the outcome. */
kwr_status load_icon(kwr_engine *engine, const packed_game *game, game_icon *out);
/* Writes blue, green, red and straight alpha for each pixel of row `y`, at `side` by `side`. */
void draw_icon_row(const game_icon *icon, int32_t side, int32_t y, uint8_t *out);

#endif
