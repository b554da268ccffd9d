#include "scene/text/text_object.h"

#include "base/io.h"
#include "scene/text/fields.h"
#include "scene/text/text_layout.h"

static const kwr_layer_desc *layer_of(const kwr_text_object *text) {
    return &((const kwr_layer_object *)text->object.owner)->desc;
}

/* After a failure it has no glyphs, and is laid out again when it is next drawn. */
static kwr_status lay_out(kwr_engine *engine, kwr_text_object *text, const char *string,
                          const kwr_text_desc *desc) {
    kwr_batch *glyphs = &text->glyphs;
    glyphs->sprites.count = glyphs->models.count = 0;
    glyphs->layer.desc.sort = layer_of(text)->sort;
    kwr_status status = kwr_text_append(engine, glyphs, string, desc);
    text->art_stamp = status == KWR_OK ? engine->art_stamp : 0;
    return status;
}

/* A text whose font was removed shows nothing, as a sprite does without its art. */
static kwr_status refresh(kwr_engine *engine, kwr_text_object *text) {
    if (text->art_stamp && text->art_stamp == engine->art_stamp &&
        text->glyphs.layer.desc.sort == layer_of(text)->sort)
        return KWR_OK;
    return lay_out(engine, text, text->string, &text->desc) == KWR_ERR_MEMORY ? KWR_ERR_MEMORY
                                                                              : KWR_OK;
}

static kwr_status check_numbers(kwr_engine *engine, const kwr_text_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_TEXT_FIELDS);
    return KWR_OK;
}

static void transfer_text(kwr_io *io, kwr_object *object) {
    kwr_text_object *text = (kwr_text_object *)object;
    KWR_IO_DESC(io, &text->desc, kwr_text_desc, KWR_TEXT_FIELDS, KWR_TEXT_DESC, check_numbers);
    kwr_io_text(io, &text->string);
    if (kwr_io_restoring(io) && kwr_io_check(io, text->string != NULL)) text->refresh = refresh;
}

static void release_text(kwr_engine *engine, kwr_object *object) {
    kwr_text_object *text = (kwr_text_object *)object;
    kwr_free(engine, text->string);
    kwr_batch_release(engine, &text->glyphs.layer.object);
}

static kwr_point locate_text(const kwr_object *object) {
    const kwr_text_object *text = (const kwr_text_object *)object;
    const kwr_point offset = layer_of(text)->offset;
    return (kwr_point){text->desc.position.x + offset.x, text->desc.position.y + offset.y};
}

const kwr_kind kwr_text_kind = {
    .code = KWR_KIND_TEXT,
    .size = sizeof(kwr_text_object),
    .owners = KWR_ANY_BATCH,
    .transfer = KWR_TRANSFER(transfer_text),
    .release = release_text,
    .locate = locate_text,
};

/* It is laid out at once, since that loads the pages of a font, and states list what is loaded.
 * `string` and `desc` are NULL to keep what it has. */
static kwr_status change(kwr_engine *engine, kwr_text_object *text, const char *string,
                         const kwr_text_desc *desc) {
    kwr_text_desc ours = text->desc;
    if (desc) KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_text_desc"));
    KWR_TRY(lay_out(engine, text, string ? string : text->string, &ours));

    if (string) {
        char *copy = kwr_text_copy(engine, string);
        if (!copy) text->art_stamp = 0;
        if (!copy) return KWR_ERR_MEMORY;
        kwr_free(engine, text->string);
        text->string = copy;
    }
    text->desc = ours;
    kwr_touch(engine, &text->object);
    kwr_touch(engine, text->object.owner);
    return KWR_OK;
}

static kwr_status check_given(kwr_engine *engine, const char *string) {
    return string ? KWR_OK : kwr_fail(engine, KWR_ERR_ARGUMENT, "no text was given");
}

kwr_status kwr_text_create(kwr_engine *engine, kwr_layer layer, const char *string,
                           const kwr_text_desc *desc, kwr_text *out) {
    out->id = 0;
    kwr_batch *batch = kwr_batch_find(engine, layer);
    if (!batch) return KWR_ERR_HANDLE;
    KWR_TRY(check_given(engine, string));
    kwr_text_object *text = kwr_object_create(engine, &kwr_text_kind, &batch->layer.object);
    if (!text) return KWR_ERR_MEMORY;

    text->desc = (kwr_text_desc)KWR_TEXT_DESC;
    text->refresh = refresh;
    kwr_status status = change(engine, text, string, desc);
    if (status == KWR_OK) out->id = text->object.id;
    else kwr_object_discard(engine, &text->object);
    return status;
}

kwr_status kwr_text_get(kwr_engine *engine, kwr_text text, kwr_text_desc *out) {
    const kwr_text_object *found = kwr_object_find(engine, text.id, KWR_KIND_TEXT);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_text_desc") : KWR_ERR_HANDLE;
}

kwr_status kwr_text_set(kwr_engine *engine, kwr_text text, const kwr_text_desc *desc) {
    kwr_text_object *found = kwr_object_find(engine, text.id, KWR_KIND_TEXT);
    if (!found) return KWR_ERR_HANDLE;
    return desc ? change(engine, found, NULL, desc)
                : kwr_fail(engine, KWR_ERR_ARGUMENT, "no kwr_text_desc was given");
}

kwr_status kwr_text_string(kwr_engine *engine, kwr_text text, const char **out) {
    const kwr_text_object *found = kwr_object_find(engine, text.id, KWR_KIND_TEXT);
    if (!found) return KWR_ERR_HANDLE;
    *out = found->string;
    return KWR_OK;
}

kwr_status kwr_text_set_string(kwr_engine *engine, kwr_text text, const char *string) {
    kwr_text_object *found = kwr_object_find(engine, text.id, KWR_KIND_TEXT);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(check_given(engine, string));

    /* Games set a score's text in every step. */
    return kwr_text_compare(string, found->string) ? change(engine, found, string, NULL) : KWR_OK;
}
