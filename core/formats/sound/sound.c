#include "formats/sound/sound.h"

#include "formats/identify.h"

#define MAX_FILE_BYTES ((size_t)256 << 20)

kwr_status kwr_recording_describe(kwr_engine *engine, kwr_recording *recording, uint32_t rate,
                                  uint32_t channels, uint64_t frame_count) {
    if (channels < 1 || channels > 2)
        return kwr_fail(engine, KWR_ERR_FORMAT, "has %u channels; save it as mono or stereo",
                        (unsigned)channels);
    if (rate < KWR_SOUND_MIN_RATE || rate > KWR_SOUND_MAX_RATE)
        return kwr_fail(engine, KWR_ERR_FORMAT, "has a rate of %u Hz, outside %d to %d",
                        (unsigned)rate, KWR_SOUND_MIN_RATE, KWR_SOUND_MAX_RATE);
    if (frame_count == 0) return kwr_fail(engine, KWR_ERR_FORMAT, "holds no samples");
    if (frame_count > KWR_SOUND_MAX_FRAMES)
        return kwr_fail(engine, KWR_ERR_LIMIT, "is past the limit of %d frames",
                        KWR_SOUND_MAX_FRAMES);
    recording->desc.rate = rate;
    recording->desc.channels = channels;
    recording->desc.frame_count = (uint32_t)frame_count;
    return KWR_OK;
}

static kwr_status decode(kwr_engine *engine, kwr_bytes file, kwr_recording *out) {
    const uint8_t *bytes = (const uint8_t *)file.data;
    kwr_file_type type = kwr_identify(bytes, file.size).type;
    /* Editors of tags put theirs in front of other formats too. */
    size_t tag = kwr_id3_size(bytes, file.size);
    if (tag && tag < file.size) {
        kwr_file_type behind = kwr_identify(bytes + tag, file.size - tag).type;
        if (behind == KWR_FILE_FOREIGN || behind == KWR_FILE_WAV || behind == KWR_FILE_OGG) {
            memmove(file.data, bytes + tag, file.size -= tag);
            type = behind;
        }
    }

    if (type == KWR_FILE_WAV) return kwr_wav_decode(engine, file, out);
    if (KWR_WITH_OGG && type == KWR_FILE_OGG) return kwr_ogg_decode(engine, file, out);
    /* One that was cut from a stream can start in the middle of a frame. */
    bool named_mp3 = type == KWR_FILE_UNKNOWN && file.size && kwr_path_ends_with(out->path, ".mp3");
    if (KWR_WITH_MP3 && (type == KWR_FILE_MP3 || named_mp3))
        return kwr_mp3_decode(engine, file, out);
    return kwr_refuse_format(engine, bytes, file.size, "a WAV, Ogg Vorbis or MP3 sound");
}

/* Editors leave loop points behind when a sound is cut shorter. */
static void fit_loop(kwr_engine *engine, kwr_recording *recording) {
    kwr_sound_desc *desc = &recording->desc;
    kwr_loop_tags tags = recording->tags;
    if (!desc->loop_end) {
        desc->loop_start = tags.start;
        desc->loop_end = tags.length ? tags.start + tags.length : tags.end;
    }
    if (!desc->loop_end || desc->loop_end > desc->frame_count) desc->loop_end = desc->frame_count;
    if (desc->loop_start < desc->loop_end) return;
    kwr_log(engine, KWR_LOG_WARNING, "%s: its loop starts after it ends, so all of it will repeat",
            recording->path);
    desc->loop_start = desc->loop_end = 0;
}

static kwr_status build_sound(kwr_engine *engine, const kwr_asset_name *name, void *context,
                              kwr_id *result) {
    (void)context;
    kwr_bytes file;
    KWR_TRY(kwr_file_read_all(engine, name->path, MAX_FILE_BYTES, &file));
    kwr_recording found = {.path = name->path, .desc = KWR_SOUND_DESC};
    kwr_status status = decode(engine, file, &found);
    kwr_free(engine, file.data);
    if (status != KWR_OK) {
        kwr_free(engine, found.samples);
        if (found.stream) found.stream->release(engine, found.stream);
        return kwr_fail(engine, status, "%s: %s", name->path, engine->message);
    }
    fit_loop(engine, &found);
    kwr_sound sound = {0};
    status = kwr_sound_adopt(engine, found.desc, found.samples, found.stream, &sound);
    *result = sound.id;
    return status;
}

kwr_status kwr_sound_load(kwr_engine *engine, const char *path, kwr_sound *out) {
    return kwr_file_asset_load(engine, KWR_KIND_SOUND, 0, path, build_sound, NULL, &out->id);
}
