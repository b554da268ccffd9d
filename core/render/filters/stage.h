/* A stage is a filter made ready for one frame. Its result at a pixel depends only on that pixel's
 * place and on the input within its reach, so any rectangles add up to the same picture. */
#ifndef KWR_RENDER_FILTERS_STAGE_H
#define KWR_RENDER_FILTERS_STAGE_H

#include "raster/filtering.h"
#include "raster/sampling.h"
#include "scene/art/image.h"
#include "scene/effects/filter.h"
#include "scene/effects/lines.h"

/* Premultiplied ARGB. */
typedef struct kwr_canvas {
    uint32_t *pixels; /* The area's top left pixel. Rows are packed. */
    kwr_rect area;
} kwr_canvas;

static inline uint32_t *kwr_canvas_at(const kwr_canvas *canvas, int32_t x, int32_t y) {
    return canvas->pixels + (ptrdiff_t)(y - canvas->area.y) * canvas->area.width +
           (x - canvas->area.x);
}

/* A blur works on this many rows or columns at once. */
enum { KWR_BLUR_LANES = 8 };

/* Both canvases have the same area. A stage may swap them. */
typedef struct kwr_filter_work {
    kwr_canvas picture, spare;
    uint32_t *lanes;                /* KWR_BLUR_LANES times the canvases' longer side. */
    const kwr_filter_kernels *simd; /* Or NULL. Without KWR_SHORTCUTS, always. */
    bool opaque;                    /* A promise that all of the picture is. */
} kwr_filter_work;

/* How many of a row's pixels the SIMD kernels take. The plain loops go on from there. */
static inline int32_t kwr_simd_share(const kwr_filter_work *work, int32_t count) {
    return KWR_SHORTCUTS && work->simd ? count & -KWR_FILTER_BLOCK : 0;
}

/* Where the coordinates that a filter works in lie on its canvas. */
typedef struct kwr_filter_space {
    kwr_rect view;
    int64_t origin_x, origin_y;
    kwr_fixed scale; /* Of lengths: at most 1. */
} kwr_filter_space;

typedef struct kwr_stage kwr_stage;

/* Filters `area` of the picture, which is valid as far as the stage's reach beyond that. */
typedef void kwr_stage_function(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area);

struct kwr_stage {
    kwr_stage_function *run;
    kwr_reach reach;
    bool uses_spare;
    bool paints_clear; /* It may give colour to a picture that has none. */
    bool keeps_opaque; /* An opaque picture stays so. */
    kwr_id filter;
    kwr_filter_desc desc; /* With its lengths and its area as they are on the canvas. */
    kwr_rect view;
    int32_t grid_x, grid_y; /* A corner of a block, or of the dither's pattern. */
    const kwr_image_object *image;
    const kwr_lines_object *columns;
    uint32_t table[256];

    /* Which kernels of raster/filtering.h a filter of colours goes through, and what they take. */
    enum {
        KWR_FORM_MATRIX,
        KWR_FORM_WIDE_MATRIX,
        KWR_FORM_GRADIENT,
        KWR_FORM_CURVE,
        KWR_FORM_STEPS,
        KWR_FORM_STEPS_AND_CURVE
    } form;
    kwr_quantizer quantizer;
    union {
        kwr_channel_matrix matrix;
        kwr_curve curve;
    } as;

    /* A vignette's strength at each pixel of `strengths_area`, if they are kept. */
    const uint8_t *strengths;
    kwr_rect strengths_area;
};

/* Runs a stage, and keeps the work's promise true. */
static inline void kwr_stage_run(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    stage->run(stage, work, area);
    work->opaque &= stage->keeps_opaque;
}

/* False if the filter would change nothing. A mask by a layer expects that in the spare canvas. */
bool kwr_stage_prepare(const kwr_engine *engine, const kwr_filter_desc *desc,
                       const kwr_filter_space *space, kwr_stage *out);
bool kwr_stage_prepare_columns(const kwr_lines_object *table, kwr_rect view, kwr_stage *out);

/* Whether a filter treats each colour alike wherever it is, so that the space does not matter. */
bool kwr_filter_is_placeless(const kwr_filter_desc *desc);

/* For kwr_stage_prepare: each fills in the table, and gives the function to run. */
kwr_stage_function *kwr_prepare_color_matrix(kwr_stage *stage);
kwr_stage_function *kwr_prepare_gradient_map(kwr_stage *stage);
kwr_stage_function *kwr_prepare_quantize(kwr_stage *stage);
kwr_stage_function *kwr_prepare_threshold(kwr_stage *stage);
kwr_stage_function *kwr_prepare_shadow(kwr_stage *stage);
kwr_stage_function *kwr_prepare_displacement(kwr_stage *stage);
kwr_stage_function *kwr_prepare_vignette(kwr_stage *stage);
kwr_stage_function kwr_run_blur, kwr_run_pixelate, kwr_run_columns, kwr_run_image_mask,
    kwr_run_layer_mask, kwr_run_wipe;

/* The texel under a pixel's centre is (pixel * step + step / 2) / 2^32, ties going down. */
static inline uint64_t kwr_texel_step(int32_t texels, int32_t pixels) {
    return (((uint64_t)texels << 32) - 1) / (uint32_t)pixels;
}

kwr_vignette_ramp kwr_vignette_ramp_of(const kwr_filter_desc *desc);
/* Writes a vignette's strength for each pixel of an area, in packed rows. The work gives only its
 * lanes and its kernels. */
void kwr_vignette_strengths(const kwr_stage *stage, const kwr_filter_work *work, kwr_rect area,
                            uint8_t *out);

/* Scales a row of pixels by a byte each, or by its inverse. */
void kwr_mask_row(const kwr_filter_work *work, uint32_t *row, const uint8_t *covers, int32_t count,
                  bool invert);
void kwr_extract_alphas(const kwr_filter_work *work, uint8_t *to, const uint32_t *from,
                        int32_t count);

static inline kwr_rect kwr_rect_reaching(kwr_rect rect, kwr_reach reach) {
    return (kwr_rect){rect.x - reach.x, rect.y - reach.y, rect.width + 2 * reach.x,
                      rect.height + 2 * reach.y};
}

/* Gives `from` at a share of 0, and `to` at 256. */
static inline uint32_t kwr_color_mix(uint32_t from, uint32_t to, uint32_t share) {
    uint32_t even = (from & 0xff00ff) * (256 - share) + (to & 0xff00ff) * share + 0x800080;
    uint32_t odd = (from >> 8 & 0xff00ff) * (256 - share) + (to >> 8 & 0xff00ff) * share + 0x800080;
    return (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

/* The straight colour of a premultiplied one. */
kwr_color kwr_unpremultiply_soft(uint32_t pixel);
static inline kwr_color kwr_straighten(uint32_t pixel) {
    return pixel >= 0xff000000 ? pixel : kwr_unpremultiply_soft(pixel);
}

#endif
