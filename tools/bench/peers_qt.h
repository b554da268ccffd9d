/* Qt's QPainter as a peer, behind plain C. Pictures are premultiplied ARGB, and are copied. */
#ifndef BENCH_PEERS_QT_H
#define BENCH_PEERS_QT_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

void qt_open(void *screen, int width, int height, int pitch, bool rgb565);
void qt_set_tile(int tile, const uint32_t *pixels, int side, bool solid);
void qt_set_baked(int layer, const uint32_t *pixels, int width, int height, bool solid);

/* The tint must be white. */
void qt_put_tile(int tile, int x, int y, uint32_t tint);
void qt_put_baked(int layer, int scroll);

/* QPainter has no tint. Each of these makes a tinted copy of the tile the first time that it sees
 * a `copy`, and draws that from then on: so Qt does less than the others, and more memory is its
 * only cost. */
void qt_put_tinted(int copy, int tile, uint32_t tint, int x, int y);
void qt_put_turned(int copy, int tile, uint32_t tint, int x, int y, float radians, float scale);
void qt_stop_turning(void);

#ifdef __cplusplus
}
#endif

#endif
