#include "audio/sound.h"

#include "audio/fields.h"
#include "base/import.h"
#include "base/io.h"

#include <kawara/exported.h>

static kwr_status check_sound(kwr_engine *engine, const kwr_sound_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_SOUND_FIELDS);
    KWR_TRY(kwr_check_range(engine, "loop_end", desc->loop_end, 0, desc->frame_count));
    return kwr_check_range(engine, "loop_start", desc->loop_start, 0,
                           (desc->loop_end ? desc->loop_end : desc->frame_count) - 1);
}

static size_t sample_count(const kwr_sound_desc *desc) {
    return (size_t)desc->frame_count * desc->channels;
}

static void release_sound(kwr_engine *engine, kwr_object *object) {
    kwr_sound_object *sound = (kwr_sound_object *)object;
    kwr_free(engine, sound->own_samples);
    if (sound->stream) sound->stream->release(engine, sound->stream);
}

static kwr_status share_sound(kwr_engine *engine, kwr_object *from, kwr_object *to) {
    (void)engine;
    const kwr_sound_object *original = (kwr_sound_object *)from;
    kwr_sound_object *copy = (kwr_sound_object *)to;
    copy->desc = original->desc;
    copy->own_samples = original->own_samples ? kwr_share(original->own_samples) : NULL;
    return KWR_OK;
}

static void transfer_samples(kwr_io *io, kwr_sound_object *sound) {
    kwr_sound_desc *desc = &sound->desc;
    desc->size = sizeof *desc;
    KWR_IO(io, desc->rate);
    KWR_IO_ENUM(io, desc->channels, 2);
    KWR_IO(io, desc->loop_start);
    KWR_IO(io, desc->loop_end);
    desc->frame_count = kwr_io_count(io, desc->frame_count, sizeof *desc->samples);
    if (kwr_io_restoring(io)) {
        if (!kwr_io_check(io, desc->loop_end && check_sound(io->engine, desc) == KWR_OK)) return;
        sound->own_samples = kwr_alloc(io->engine, sample_count(desc), sizeof *desc->samples);
        desc->samples = sound->own_samples;
        if (!kwr_io_allocated(io, desc->samples)) return;
    }
    kwr_io_integers(io, (void *)(uintptr_t)desc->samples, sample_count(desc),
                    sizeof *desc->samples);
}

static void transfer_sound(kwr_io *io, kwr_object *object) {
    bool in_baseline = io->baseline != NULL;
    kwr_io_bool(io, &in_baseline);
    if (!in_baseline) transfer_samples(io, (kwr_sound_object *)object);
    else if (kwr_io_check(io, io->baseline) && io->baseline && kwr_io_restoring(io))
        share_sound(io->engine, io->baseline, object);
}

const kwr_kind kwr_sound_kind = {
    .code = KWR_KIND_SOUND,
    .size = sizeof(kwr_sound_object),
    .transfer = KWR_TRANSFER(transfer_sound),
    .release = release_sound,
    .keep_baseline = share_sound,
};

kwr_status kwr_sound_adopt(kwr_engine *engine, kwr_sound_desc desc, int16_t *samples,
                           kwr_stream *stream, kwr_sound *out) {
    kwr_sound_object made = {.desc = desc, .own_samples = samples, .stream = stream};
    if (samples) made.desc.samples = samples;
    if (!desc.loop_end) made.desc.loop_end = desc.frame_count;
    kwr_status status = check_sound(engine, &desc);
    kwr_sound_object *sound =
        status == KWR_OK ? kwr_object_create(engine, &kwr_sound_kind, NULL) : NULL;
    if (!sound) {
        release_sound(engine, &made.object);
        return status == KWR_OK ? KWR_ERR_MEMORY : status;
    }
    made.object = sound->object;
    *sound = made;
    out->id = sound->object.id;
    return KWR_OK;
}

kwr_status kwr_sound_create(kwr_engine *engine, const kwr_sound_desc *desc, kwr_sound *out) {
    out->id = 0;
    kwr_sound_desc ours = KWR_SOUND_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_sound_desc"));
    KWR_TRY(check_sound(engine, &ours));
    if (!ours.samples) return kwr_fail(engine, KWR_ERR_ARGUMENT, "the sound has no samples");
    if (ours.borrow) return kwr_sound_adopt(engine, ours, NULL, NULL, out);
    int16_t *copy = kwr_duplicate(engine, ours.samples, sample_count(&ours), sizeof *copy);
    return copy ? kwr_sound_adopt(engine, ours, copy, NULL, out) : KWR_ERR_MEMORY;
}

static kwr_status build_imported(kwr_engine *engine, const kwr_asset_name *name, void *context,
                                 kwr_id *result) {
    (void)name;
    const kwr_exported_sound *from = context;
    kwr_sound sound = {0};
    KWR_TRY(kwr_sound_adopt(engine, from->desc, NULL, NULL, &sound));
    *result = sound.id;
    return KWR_OK;
}

kwr_status kwr_sound_import(kwr_engine *engine, const kwr_exported_sound *exported,
                            kwr_sound *out) {
    return kwr_import(engine, KWR_KIND_SOUND, exported, build_imported, &out->id);
}

kwr_status kwr_sound_get(kwr_engine *engine, kwr_sound sound, kwr_sound_desc *out) {
    const kwr_sound_object *found = kwr_object_find(engine, sound.id, KWR_KIND_SOUND);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_sound_desc") : KWR_ERR_HANDLE;
}
