/* How the renderer reaches the code for each kind of object: through the kind, and never by name.
 * A linker that drops what nothing refers to then keeps only what draws the kinds that a program
 * makes. `make bare-metal` checks that it can. */
#ifndef KWR_RENDER_DRAWING_H
#define KWR_RENDER_DRAWING_H

#include "render/effects/plan.h"

/* The functions of effects.h that a frame calls. */
typedef struct kwr_effect_steps {
    kwr_status (*plan)(kwr_engine *engine, kwr_effects *effects, const kwr_lineup *lineup,
                       const kwr_frame_desc *frame, kwr_shortcuts *shortcuts);
    kwr_status (*fill)(kwr_effects *effects, kwr_tile_cache *cache, kwr_layer_scratch *scratch,
                       kwr_changes *changes, bool follows_on);
    void (*draw)(const kwr_effect_tools *tools, uint32_t entry, const kwr_pixel_surface *surface,
                 kwr_format format);
    void (*release)(kwr_engine *engine, kwr_effects *effects);
} kwr_effect_steps;

extern const kwr_effect_steps kwr_steps_of_effects;

struct kwr_drawing {
    /* Of a layer: see kwr_pass_add_layer. */
    kwr_status (*add_layer)(kwr_pass *pass, kwr_layer_object *layer, kwr_layer_scratch *scratch,
                            kwr_cover *cover);

    /* Of whatever turns the layer or camera that owns it into nodes. */
    const kwr_effect_steps *effects;

    /* Of a filter. */
    bool (*prepare_stage)(const kwr_engine *engine, const kwr_filter_desc *desc,
                          const kwr_filter_space *space, kwr_stage *out);

    /* Of a line table. */
    kwr_status (*plan_lines)(const kwr_plan_site *site, kwr_layer_object *layer,
                             const kwr_lines_object *table, kwr_blend blend);
    void (*draw_affine_lines)(const kwr_engine *engine, const kwr_effect_node *node,
                              const kwr_kernels *kernels, const kwr_pixel_surface *surface,
                              kwr_format format);
};

#endif
