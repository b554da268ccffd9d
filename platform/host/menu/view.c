#include "platform/host/menu/view.h"

#include "platform/host/macros.h"

#include <kawara/camera.h>
#include <kawara/scene.h>
#include <kawara/text.h>

/* In units. */
enum { ROOMY_HEIGHT = 200, LEAST_HEIGHT_FOR_HINTS = 100, PANEL_WIDTH = 204, PADDING = 1 };

bool kwr_menu_canvas_open(kwr_menu_canvas *canvas, int32_t width, int32_t height) {
    const int32_t scale = KWR_MAX(KWR_MIN(width / 320, height / 180), 1);
    *canvas = (kwr_menu_canvas){.screen_width = width,
                                .screen_height = height,
                                .scale = scale,
                                .width = width / scale,
                                .height = height / scale};

    kwr_engine_desc engine = KWR_ENGINE_DESC;
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    kwr_scene scene;
    engine.cache_bytes = 0;
    camera.viewport = (kwr_rect){0, 0, width, height};
    return kwr_engine_create(&engine, &canvas->engine) == KWR_OK &&
           kwr_scene_create(canvas->engine, NULL, &scene) == KWR_OK &&
           kwr_camera_create(canvas->engine, scene, &camera, &(kwr_camera){0}) == KWR_OK &&
           kwr_batch_layer_create(canvas->engine, scene, NULL, &canvas->layer) == KWR_OK;
}

void kwr_menu_canvas_close(kwr_menu_canvas *canvas) {
    kwr_engine_destroy(canvas->engine);
    *canvas = (kwr_menu_canvas){0};
}

static int32_t height_of_note(const kwr_menu_canvas *canvas, const char *note, int32_t width) {
    kwr_text_desc words = KWR_TEXT_DESC;
    kwr_box box = {0};
    words.width = KWR_MAX(width, 1) * KWR_ONE;
    if (!note[0] || kwr_text_measure(canvas->engine, note, &words, &box) != KWR_OK) return 0;
    return (int32_t)(box.height / KWR_ONE) + 6;
}

/* The screen's shape, in a box that leaves room for a date beside it. */
static kwr_rect size_of_picture(const kwr_menu_canvas *canvas, int32_t most_height) {
    const int32_t most_width = most_height * 16 / 9;
    const int32_t width = most_height * canvas->screen_width / canvas->screen_height;
    const int32_t height = most_width * canvas->screen_height / canvas->screen_width;
    return (kwr_rect){0, 0, KWR_MAX(KWR_MIN(width, most_width), 1),
                      KWR_MAX(KWR_MIN(height, most_height), 1)};
}

kwr_menu_layout kwr_menu_lay_out(const kwr_menu_canvas *canvas, const kwr_menu_view *view) {
    const bool is_roomy = canvas->height >= ROOMY_HEIGHT, is_strip = view->style == KWR_LIST_STRIP;
    const int32_t margin = is_roomy ? 8 : 2, line = is_roomy ? 15 : 12, card = is_roomy ? 36 : 28;
    const int32_t width = KWR_MIN(canvas->width - 2 * margin, PANEL_WIDTH);
    const int32_t header = line + 4;
    const int32_t note = height_of_note(canvas, view->note, width - 2 * KWR_MENU_INSET);
    const int32_t footer = canvas->height >= LEAST_HEIGHT_FOR_HINTS && view->count ? line + 1 : 0;
    const int32_t all_but_rows = header + note + footer + 2 * PADDING;

    kwr_menu_layout out = {.picture_size = size_of_picture(canvas, card - 4)};
    out.row_height = view->style == KWR_LIST_PICTURES    ? card
                     : view->style == KWR_LIST_TWO_LINES ? line + 11
                                                         : line;
    const int fitting = KWR_MAX((canvas->height - 2 * margin - all_but_rows) / out.row_height, 1);
    out.shown = KWR_MIN(KWR_MIN(fitting, KWR_MENU_MOST_SHOWN), view->count);

    /* On a screen too small for all of it, the rows are what must show. */
    const int32_t rows = out.shown * out.row_height, height = all_but_rows + rows;
    const int32_t spare = canvas->height - height;
    const int32_t x = (canvas->width - width) / 2;
    const int32_t y = spare < 0 ? spare : is_strip ? spare - margin : spare / 2;
    out.panel = (kwr_rect){x, y, width, height};
    out.header = (kwr_rect){x, y, width, header};
    out.note = (kwr_rect){x, y + header, width, note};
    out.list = (kwr_rect){x, y + header + note + PADDING, width, rows};
    out.footer = (kwr_rect){x, y + height - footer, width, footer};

    const int32_t slider = width >= 150 ? 60 : 30;
    out.slider = (kwr_rect){x + width - KWR_MENU_INSET - slider, out.list.y, slider, line};
    return out;
}
