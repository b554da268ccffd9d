/* Puts a game's picture on a panel: turned, scaled by nearest pixel, and centred. */
#ifndef KWR_CONSOLE_SCALER_H
#define KWR_CONSOLE_SCALER_H

#include "platform/console/shuffle.h"
#include "platform/host/options.h"

typedef struct kwr_panel {
    int32_t width, height;
    kwr_format format; /* RGB565 or XRGB8888. Pictures for it are drawn in the same. */
    bool blue_first;   /* XBGR8888 instead. */
    int quarter_turns; /* Clockwise, that a picture needs to look upright. */
} kwr_panel;

typedef struct kwr_scaler {
    kwr_panel panel;
    kwr_target picture; /* Draw here. */
    kwr_rect place;     /* On the panel. */

    const kwr_shuffle_kernels *kernels;
    uint8_t *transposed, *line;
    int32_t *columns, *rows; /* For each of the place's, that of the picture or its transpose. */
    kwr_shuffle *plan;       /* NULL where the kernels cannot make a line. */
} kwr_scaler;

/* False when out of
 * memory; close it either way. */
bool kwr_scaler_open(kwr_scaler *scaler, const kwr_panel *panel, int32_t width, int32_t height,
                     kwr_scaling scaling, bool use_kernels);
void kwr_scaler_close(kwr_scaler *scaler);

/* Writes only `place`, and never reads the panel's memory, which may be uncached. The top byte of
 * 32-bit pixels becomes 255, as some panels take it for alpha. */
void kwr_scaler_run(const kwr_scaler *scaler, uint8_t *pixels, ptrdiff_t pitch);

#endif
