#include "render/drawing.h"

#include "render/backdrop.h"
#include "render/sprites/members.h"

static kwr_status add_image(kwr_pass *pass, kwr_layer_object *layer, kwr_layer_scratch *scratch,
                            kwr_cover *cover) {
    (void)scratch;
    return kwr_pass_add_image(pass, (const kwr_image_layer *)layer, cover);
}

static kwr_status add_members(kwr_pass *pass, kwr_layer_object *layer, kwr_layer_scratch *scratch,
                              kwr_cover *cover) {
    (void)scratch, (void)cover;
    kwr_pass_add_members(pass, (kwr_sprite_layer *)layer);
    return KWR_OK;
}

const kwr_drawing kwr_tile_layer_drawing = {.add_layer = kwr_pass_add_tile_layer};
const kwr_drawing kwr_batch_layer_drawing = {.add_layer = kwr_pass_add_batch_layer};
const kwr_drawing kwr_image_layer_drawing = {.add_layer = add_image};
const kwr_drawing kwr_sprite_layer_drawing = {.add_layer = add_members};

const kwr_effect_steps kwr_steps_of_effects = {kwr_effects_plan, kwr_effects_fill, kwr_effects_draw,
                                               kwr_effects_free};

const kwr_drawing kwr_filter_drawing = {
    .effects = &kwr_steps_of_effects,
    .prepare_stage = kwr_stage_prepare,
};

const kwr_drawing kwr_lines_drawing = {
    .effects = &kwr_steps_of_effects,
    .plan_lines = kwr_plan_lines,
    .draw_affine_lines = kwr_draw_affine_lines,
};
