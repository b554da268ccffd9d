/* Light layers. The CPU traces each light's table, as it does for itself. The GPU adds the tables
 * up on a spare canvas, in one draw call, and multiplies the surface by that in a second. */
#include "render/lights/lights.h"

#include "platform/gl/renderer.h"

enum { BIAS_WORDS = sizeof((kwr_light_table *)0)->biases / sizeof(uint32_t) };

/* Each light's biases, and then its memory. Gives the address of the first. */
static kwr_status upload_tables(kwr_gl *gl, const kwr_lighting *lighting, kwr_id layer,
                                uint32_t *address) {
    const kwr_traced_light *first = lighting->lights.items, *end = first + lighting->shown;
    kwr_gl_copy *copy = kwr_gl_copy_of(gl, layer);
    if (!copy) return KWR_ERR_MEMORY;
    uint64_t words = 0, hash = 0;
    for (const kwr_traced_light *light = first; light < end; light++) {
        words += BIAS_WORDS + light->memory.count;
        hash = kwr_mix(hash + light->key);
    }

    if (hash != copy->table_hash || words != copy->colors.size) {
        KWR_TRY(kwr_gl_resize_block(gl, KWR_GL_WORDS, &copy->colors, words));
        uint32_t at = copy->colors.address;
        for (const kwr_traced_light *light = first; light < end; light++) {
            kwr_gl_write(gl, KWR_GL_WORDS, at, light->table.biases, BIAS_WORDS);
            kwr_gl_write(gl, KWR_GL_WORDS, at + BIAS_WORDS, light->memory.items,
                         light->memory.count);
            at += BIAS_WORDS + light->memory.count;
        }
        copy->table_hash = hash;
    }
    *address = copy->colors.address;
    return KWR_OK;
}

static uint32_t address_of(const kwr_traced_light *light, uint32_t biases, const void *part) {
    return biases + BIAS_WORDS + (uint32_t)((const uint32_t *)part - light->memory.items);
}

static kwr_status add_lights(kwr_gl *gl, const kwr_gl_surface *sum, const kwr_lighting *lighting,
                             kwr_id layer) {
    if (!lighting->shown) return KWR_OK;
    uint32_t at = 0;
    KWR_TRY(upload_tables(gl, lighting, layer, &at));

    for (uint32_t i = 0; i < lighting->shown; i++) {
        const kwr_traced_light *light = &lighting->lights.items[i];
        const kwr_light_table *table = &light->table;
        const kwr_texel_mapping place =
            kwr_gl_shifted(light->bounds, -light->bounds.left, -light->bounds.top);
        kwr_gl_quad *quad = kwr_gl_add_quad(gl, &place);
        if (!quad) return KWR_ERR_MEMORY;

        quad->picture = (kwr_gl_record){
            address_of(light, at, table->shadow), (uint32_t)table->shadow_pitch / 4,
            address_of(light, at, table->columns), address_of(light, at, table->rows)};
        quad->colors[0] = kwr_gl_halves(table->factors[2], table->factors[1]);
        quad->colors[1] = kwr_gl_halves(table->factors[0], table->gain);
        quad->colors[2] = kwr_gl_halves(table->scale, table->steps);
        quad->colors[3] = at;
        at += BIAS_WORDS + light->memory.count;
    }
    KWR_TRY(kwr_gl_begin(gl, sum, KWR_GL_LIGHTS, KWR_BLEND_ADD));
    return kwr_gl_flush(gl);
}

static kwr_status fill(kwr_gl *gl, const kwr_gl_surface *sum, uint32_t color, kwr_blend blend) {
    KWR_TRY(kwr_gl_add_fill(gl, (kwr_fill){sum->clip, color}));
    return kwr_gl_flush_pictures(gl, sum, blend);
}

/* The layer's tint and alpha, as core/render/lights/draw.c applies them. */
static kwr_status fade_light(kwr_gl *gl, const kwr_gl_surface *sum, const kwr_pass *pass) {
    const uint32_t lost = ~pass->color >> 24;
    if (pass->blend != KWR_BLEND_MULTIPLY) {
        KWR_TRY(fill(gl, sum, pass->color | ~KWR_WHITE, KWR_BLEND_MULTIPLY));
        return fill(gl, sum, lost << 24, KWR_BLEND_ERASE);
    }
    KWR_TRY(fill(gl, sum, kwr_tint_factors(pass->color) | ~KWR_WHITE, KWR_BLEND_MULTIPLY));
    return fill(gl, sum, lost * 0x010101, KWR_BLEND_ADD);
}

/* Multiplying by light keeps the surface's alpha, and adding light leaves clear parts clear. */
static kwr_status blend_sum(kwr_gl *gl, kwr_gl_surface surface, const kwr_gl_surface *sum,
                            kwr_blend blend) {
    const bool multiplies = blend == KWR_BLEND_MULTIPLY;
    const int mode = blend == KWR_BLEND_ADD && !surface.opaque ? KWR_GL_ADD_TO_DRAWN : (int)blend;
    surface.opaque |= multiplies;
    KWR_TRY(kwr_gl_add_copy(gl, sum, kwr_gl_shifted(sum->clip, 0, 0)));
    gl->api.ColorMask(true, true, true, !multiplies);
    kwr_status status = kwr_gl_flush_copies(gl, &surface, sum, mode);
    gl->api.ColorMask(true, true, true, true);
    return status;
}

kwr_status kwr_gl_draw_lights(kwr_gl *gl, const kwr_gl_surface *surface, kwr_layer_object *layer) {
    kwr_pass *pass = &gl->mirror->pass;
    KWR_TRY(kwr_pass_add_layer(pass, layer, &gl->mirror->scratch, NULL));
    const kwr_bounds clip = kwr_bounds_intersect(surface->clip, pass->view.clip);
    if (!pass->part_draws || kwr_bounds_empty(clip)) return KWR_OK;

    const kwr_lighting *lighting = (const kwr_lighting *)pass->part;
    kwr_gl_surface sum;
    KWR_TRY(kwr_gl_borrow_surface(gl, kwr_rect_of_bounds(clip), &sum));
    sum.opaque = true;
    kwr_gl_clear(gl, &sum, lighting->ambient);
    KWR_TRY(add_lights(gl, &sum, lighting, layer->object.id));
    if (pass->color != UINT32_MAX) KWR_TRY(fade_light(gl, &sum, pass));

    kwr_gl_return_surface(&sum);
    return blend_sum(gl, *surface, &sum, pass->blend);
}
