/* Draws a page of the menu. With no memory for a part, that part is left out. */
#include "platform/host/macros.h"
#include "platform/host/menu/view.h"

#include <kawara/shapes.h>
#include <kawara/text.h>
#include <stdio.h>
#include <string.h>

static const kwr_color VEIL = 0xa0070912, EDGE = 0xff56608f, GROUND = 0xff1b1f35, BAND = 0xff2b3154,
                       INK = 0xffeef1fb, FAINT = 0xff939cc2, DIM = 0xff555d82, ACCENT = 0xffffc857,
                       ON_ACCENT = 0xff1b1f35, FAINT_ON_ACCENT = 0xff75561c,
                       DIM_ON_ACCENT = 0xffd19c36;

enum { LINE = 11, GAP = 4, ARROW_WIDTH = 3 };

static kwr_point point_at(const kwr_menu_canvas *canvas, int32_t x, int32_t y) {
    return (kwr_point){KWR_PIXELS(x * canvas->scale), KWR_PIXELS(y * canvas->scale)};
}

static void fill(const kwr_menu_canvas *canvas, kwr_rect rect, kwr_color color) {
    const kwr_point corner = point_at(canvas, rect.x, rect.y);
    const kwr_point size = point_at(canvas, rect.width, rect.height);
    kwr_shape_desc shape = KWR_SHAPE_DESC;
    shape.color = color;
    if (rect.width > 0 && rect.height > 0)
        kwr_batch_rectangle(canvas->engine, canvas->layer,
                            (kwr_box){corner.x, corner.y, size.x, size.y}, &shape);
}

static void fill_rounded(const kwr_menu_canvas *canvas, kwr_rect rect, kwr_color color) {
    fill(canvas, (kwr_rect){rect.x + 1, rect.y, rect.width - 2, rect.height}, color);
    fill(canvas, (kwr_rect){rect.x, rect.y + 1, rect.width, rect.height - 2}, color);
}

/* `way` is -1 for left and 1 for right. */
static void draw_arrow(const kwr_menu_canvas *canvas, int32_t x, int32_t middle, int way,
                       kwr_color color) {
    for (int32_t i = 0; i < ARROW_WIDTH; i++) {
        int32_t reach = way < 0 ? i : ARROW_WIDTH - 1 - i;
        fill(canvas, (kwr_rect){x + i, middle - reach, 1, 2 * reach + 1}, color);
    }
}

static int32_t width_of(const kwr_menu_canvas *canvas, const char *text) {
    kwr_box box = {0};
    kwr_text_measure(canvas->engine, text, &(kwr_text_desc)KWR_TEXT_DESC, &box);
    return (int32_t)(box.width / KWR_ONE);
}

static void draw_wrapped(const kwr_menu_canvas *canvas, const char *text, int32_t x, int32_t y,
                         int32_t width, kwr_color color) {
    kwr_text_desc words = KWR_TEXT_DESC;
    words.position = point_at(canvas, x, y);
    words.scale = canvas->scale * KWR_ONE;
    words.width = KWR_MAX(width, 0) * canvas->scale * KWR_ONE;
    words.color = color;
    kwr_batch_text(canvas->engine, canvas->layer, text, &words);
}

/* One line about `middle`, which ends in dots if it is wider than `room`. Gives its width. */
static int32_t draw_line(const kwr_menu_canvas *canvas, const char *text, int32_t x, int32_t middle,
                         int32_t room, kwr_color color) {
    char line[128];
    size_t length = strcspn(text, "\n");
    snprintf(line, sizeof line, "%.*s", (int)length, text);
    while (length && width_of(canvas, line) > room) {
        do length--;
        while (length && (text[length] & 0xc0) == 0x80);
        snprintf(line, sizeof line, "%.*s...", (int)length, text);
    }
    draw_wrapped(canvas, line, x, middle - LINE / 2, 0, color);
    return width_of(canvas, line);
}

static int32_t middle_of(kwr_rect rect) { return rect.y + (rect.height - 1) / 2; }

static void draw_picture(const kwr_menu_canvas *canvas, kwr_tileset picture, kwr_rect place) {
    fill(canvas, place, BAND);
    if (!picture.id) return;
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.tileset = picture;
    sprite.position = point_at(canvas, place.x, place.y);
    sprite.extent =
        (kwr_vec){place.width * canvas->scale * KWR_ONE, place.height * canvas->scale * KWR_ONE};
    kwr_batch_add(canvas->engine, canvas->layer, &sprite, 1);
}

typedef struct row_colors {
    kwr_color label, value, lit, unlit;
} row_colors;

static row_colors colors_of(const kwr_menu_row *row, bool is_selected) {
    if (is_selected && row->is_disabled)
        return (row_colors){FAINT_ON_ACCENT, FAINT_ON_ACCENT, FAINT_ON_ACCENT, DIM_ON_ACCENT};
    if (is_selected) return (row_colors){ON_ACCENT, FAINT_ON_ACCENT, ON_ACCENT, DIM_ON_ACCENT};
    return row->is_disabled ? (row_colors){DIM, DIM, DIM, BAND}
                            : (row_colors){INK, FAINT, ACCENT, DIM};
}

/* What a plain row has on its right, up to `right`. Gives where that begins. */
static int32_t draw_value(const kwr_menu_canvas *canvas, const kwr_menu_layout *layout,
                          const kwr_menu_row *row, int32_t right, int32_t middle,
                          row_colors colors) {
    if (row->kind == KWR_ROW_SLIDER) {
        const int32_t pitch = layout->slider.width / row->most;
        for (int32_t i = 0; i < row->most; i++)
            fill(canvas, (kwr_rect){layout->slider.x + 1 + i * pitch, middle - 3, pitch - 1, 7},
                 i < *row->setting ? colors.lit : colors.unlit);
        return layout->slider.x;
    }

    if (row->kind != KWR_ROW_ACTION) {
        draw_arrow(canvas, right - ARROW_WIDTH, middle, 1, colors.value);
        right -= ARROW_WIDTH + GAP - 1;
    }
    const int32_t width = KWR_MIN(width_of(canvas, row->value), layout->list.width / 2);
    draw_line(canvas, row->value, right - width, middle, width, colors.value);
    if (row->kind != KWR_ROW_CHOICE) return right - width;

    const int32_t left = right - width - GAP - ARROW_WIDTH;
    draw_arrow(canvas, left, middle, -1, colors.value);
    return left;
}

static void draw_row(const kwr_menu_canvas *canvas, const kwr_menu_view *view,
                     const kwr_menu_layout *layout, int index) {
    const kwr_menu_row *row = &view->rows[index];
    const kwr_rect list = layout->list;
    const kwr_rect place = {list.x + 3, list.y + index * layout->row_height, list.width - 6,
                            layout->row_height};
    const bool is_selected = view->first + index == view->selected;
    const row_colors colors = colors_of(row, is_selected);
    if (is_selected) fill_rounded(canvas, place, ACCENT);

    int32_t left = list.x + KWR_MENU_INSET, right = list.x + list.width - KWR_MENU_INSET;
    const int32_t middle = middle_of(place);
    if (view->style == KWR_LIST_PLAIN || view->style == KWR_LIST_STRIP) {
        right = draw_value(canvas, layout, row, right, middle, colors);
        draw_line(canvas, row->label, left, middle, right - left - 2, colors.label);
        return;
    }

    if (view->style == KWR_LIST_PICTURES) {
        kwr_rect picture = layout->picture_size;
        picture.x = place.x + 2;
        picture.y = place.y + (place.height - picture.height) / 2;
        draw_picture(canvas, row->picture, picture);
        left = picture.x + picture.width + GAP;
    }
    draw_line(canvas, row->label, left, middle - 5, right - left, colors.label);
    draw_line(canvas, row->value, left, middle + 6, right - left, colors.value);
}

static void draw_scroll_bar(const kwr_menu_canvas *canvas, const kwr_menu_view *view,
                            const kwr_menu_layout *layout) {
    if (layout->shown == view->count) return;
    const kwr_rect list = layout->list;
    const int32_t length = KWR_MAX(list.height * layout->shown / view->count, 4);
    const int32_t top = (list.height - length) * view->first / (view->count - layout->shown);
    fill(canvas, (kwr_rect){list.x + list.width - 2, list.y + top, 2, length}, FAINT);
}

/* The mark on its right is what a mouse or a finger goes back by. */
static void draw_header(const kwr_menu_canvas *canvas, const kwr_menu_view *view, kwr_rect header) {
    const int32_t middle = middle_of(header), mark = header.x + header.width - KWR_MENU_INSET - 5;
    const int32_t left = header.x + KWR_MENU_INSET;
    fill(canvas, header, BAND);
    draw_line(canvas, view->title, left, middle, mark - left - GAP, ACCENT);

    if (!view->is_top) {
        draw_arrow(canvas, mark - 2, middle, -1, FAINT);
        fill(canvas, (kwr_rect){mark, middle, 5, 1}, FAINT);
    }
    for (int32_t i = 0; view->is_top && i < 5; i++) {
        fill(canvas, (kwr_rect){mark + i, middle - 2 + i, 1, 1}, FAINT);
        fill(canvas, (kwr_rect){mark + i, middle + 2 - i, 1, 1}, FAINT);
    }
}

/* Pads disagree on their letters, so this shows the place of the button. Gives its width. */
static int32_t draw_face_buttons(const kwr_menu_canvas *canvas, int32_t x, int32_t middle,
                                 bool is_right) {
    fill(canvas, (kwr_rect){x + 3, middle - 4, 3, 3}, DIM);
    fill(canvas, (kwr_rect){x, middle - 1, 3, 3}, DIM);
    fill(canvas, (kwr_rect){x + 6, middle - 1, 3, 3}, is_right ? INK : DIM);
    fill(canvas, (kwr_rect){x + 3, middle + 2, 3, 3}, is_right ? DIM : INK);
    return 9;
}

static void draw_hints(const kwr_menu_canvas *canvas, const kwr_menu_view *view, kwr_rect footer) {
    const int32_t middle = footer.y + footer.height / 2;
    const int32_t right = footer.x + footer.width - KWR_MENU_INSET;
    int32_t x = footer.x + KWR_MENU_INSET;
    fill(canvas, footer, BAND);
    if (view->device == KWR_DEVICE_TOUCH) {
        draw_line(canvas, "Tap to choose", x, middle, right - x, FAINT);
        return;
    }

    for (int goes_back = 0; goes_back < 2; goes_back++) {
        if (view->device == KWR_DEVICE_PAD)
            x += draw_face_buttons(canvas, x, middle, view->right_chooses != goes_back);
        else x += draw_line(canvas, goes_back ? "Esc" : "Enter", x, middle, right - x, INK);
        x += GAP;
        x += draw_line(canvas, goes_back ? "Back" : "OK", x, middle, right - x, FAINT) + 2 * GAP;
    }
}

void kwr_menu_paint(const kwr_menu_canvas *canvas, const kwr_menu_view *view) {
    const kwr_menu_layout layout = kwr_menu_lay_out(canvas, view);
    const kwr_rect panel = layout.panel;
    kwr_batch_clear(canvas->engine, canvas->layer);
    if (view->style != KWR_LIST_STRIP)
        fill(canvas, (kwr_rect){0, 0, canvas->width + 1, canvas->height + 1}, VEIL);
    fill_rounded(canvas, (kwr_rect){panel.x - 1, panel.y - 1, panel.width + 2, panel.height + 2},
                 EDGE);
    fill(canvas, panel, GROUND);

    draw_header(canvas, view, layout.header);
    draw_wrapped(canvas, view->note, panel.x + KWR_MENU_INSET, layout.note.y + 4,
                 panel.width - 2 * KWR_MENU_INSET, INK);
    for (int index = 0; index < layout.shown; index++) draw_row(canvas, view, &layout, index);
    draw_scroll_bar(canvas, view, &layout);
    if (layout.footer.height) draw_hints(canvas, view, layout.footer);
}
