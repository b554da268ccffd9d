/* Compares eases and animated values with samples from Phaser's vertex shader. */
#include "tools/conformance/commands.h"
#include "tools/conformance/phaser_member.h"

#include <math.h>
#include <stdio.h>

typedef struct tally {
    int samples;
    double worst;
} tally;

static kwr_status count_sample(kwr_json *json, tally *so_far, const cJSON *sample, int64_t got,
                               double allowed) {
    double error = fabs((double)got / KWR_ONE - kwr_json_number(json, sample, NULL, 0));
    so_far->samples++;
    so_far->worst = fmax(so_far->worst, error);
    if (error <= allowed) return json->status;
    return kwr_json_fail(json, sample, "the engine gives %lld/65536", (long long)got);
}

static kwr_status check_curve(kwr_json *json, const cJSON *curve, tally *so_far) {
    const cJSON *samples = kwr_json_array(json, curve, "samples"), *sample = NULL;
    int last = kwr_max(cJSON_GetArraySize(samples) - 1, 1), i = 0;
    kwr_ease ease = KWR_EASE_LINEAR;
    if (!phaser_ease(kwr_json_text(json, curve, "name", ""), &ease))
        return kwr_json_fail(json, curve, "the engine has no such ease");
    cJSON_ArrayForEach(sample, samples)
        KWR_TRY(count_sample(json, so_far, sample,
                             kwr_ease_at(ease, (kwr_fixed)((int64_t)KWR_ONE * i++ / last)), 0.001));
    return KWR_OK;
}

/* The value becomes the x of the layer's one member. */
static kwr_status check_case(kwr_json *json, cJSON *given, kwr_layer layer, tally *so_far) {
    const cJSON *time = NULL;
    const cJSON *expected = kwr_json_array(json, given, "expected");
    cJSON_AddItemReferenceToObject(given, "x", cJSON_GetObjectItemCaseSensitive(given, "value"));
    phaser_member packed = phaser_pack(json, &(phaser_frames){0}, given, 0);
    kwr_member_desc member = phaser_unpack(&packed);
    member.frame.base = 0;
    KWR_TRY(kwr_members_add(json->engine, layer, &member, 1));
    int i = 0;
    cJSON_ArrayForEach(time, kwr_json_array(json, json->root, "timesMs")) {
        kwr_sprite_desc now = KWR_SPRITE_DESC;
        KWR_TRY(
            kwr_layer_set_time(json->engine, layer,
                               in_units(kwr_json_number(json, time, NULL, 0), 1000, KWR_TIME_MAX)));
        KWR_TRY(kwr_members_evaluate(json->engine, layer, 0, &now));
        KWR_TRY(
            count_sample(json, so_far, cJSON_GetArrayItem(expected, i++), now.position.x, 0.05));
    }
    return kwr_members_remove(json->engine, layer, 0, 1);
}

static kwr_status make_layer(kwr_json *json, kwr_layer *out) {
    static const kwr_color pixel = UINT32_MAX;
    kwr_image_desc image = KWR_IMAGE_DESC;
    kwr_tileset_desc tileset = KWR_TILESET_DESC;
    kwr_sprite_layer_desc layer = KWR_SPRITE_LAYER_DESC;
    kwr_scene scene;
    image.width = image.height = 1;
    image.pixels = &pixel;
    layer.gravity =
        (kwr_fixed)in_units(kwr_json_number(json, json->root, "gravity", 1024), KWR_ONE, INT32_MAX);
    KWR_TRY(kwr_image_create(json->engine, &image, &tileset.image));
    KWR_TRY(kwr_tileset_create(json->engine, &tileset, &layer.tileset));
    KWR_TRY(kwr_scene_create(json->engine, NULL, &scene));
    return kwr_sprite_layer_create(json->engine, scene, &layer, out);
}

static kwr_status check_all(kwr_json *json) {
    tally curves = {0}, cases = {0};
    kwr_layer layer;
    cJSON *item = NULL;
    if (!kwr_json_require(json, json->root, "eases cases timesMs")) return json->status;
    KWR_TRY(make_layer(json, &layer));
    cJSON_ArrayForEach(item, kwr_json_array(json, json->root, "eases"))
        KWR_TRY(check_curve(json, item, &curves));
    cJSON_ArrayForEach(item, kwr_json_array(json, json->root, "cases"))
        KWR_TRY(check_case(json, item, layer, &cases));
    printf("%d samples of eases, off by at most %.5f; %d animated values, by at most %.5f\n",
           curves.samples, curves.worst, cases.samples, cases.worst);
    return json->status;
}

kwr_status conformance_eases(kwr_engine *engine, char **argument) {
    kwr_json json;
    KWR_TRY(kwr_json_load(engine, argument[0], &json));
    kwr_status status = check_all(&json);
    kwr_json_free(&json);
    return status;
}
