#include "formats/identify.h"

typedef struct signature {
    uint16_t at;
    uint8_t length;
    const char *bytes;
    kwr_identity identity;
} signature;

#define READ(at, bytes, type, name, with) \
    { \
        at, sizeof(bytes) - 1, bytes, { KWR_FILE_##type, name, NULL, !(with) } \
    }
#define FOREIGN(at, bytes, name, advice) \
    { \
        at, sizeof(bytes) - 1, bytes, { KWR_FILE_FOREIGN, name, advice, false } \
    }

#define AS_IMAGE "export it as PNG"
#define AS_SOUND "export it as Ogg Vorbis, MP3 or WAV"
#define AS_FONT "use its TTF or OTF file, or export it as BMFont"
#define AS_ATLAS "export it as JSON (Hash)"
#define AS_ARCHIVE "pack it as a zip"
#define TRACKER(at, bytes) FOREIGN(at, bytes, "a tracker module", AS_SOUND)
#define FONT(bytes) READ(0, bytes, TRUETYPE, "a TrueType or OpenType font", KWR_WITH_TRUETYPE)

/* The first that matches counts, so the short and the far ones come last. */
static const signature signatures[] = {
    READ(0, "\x89PNG", PNG, "a PNG image", true),
    READ(0, "\xff\xd8\xff", JPEG, "a JPEG image", KWR_WITH_JPEG),
    READ(0, "GIF8", GIF, "a GIF image", KWR_WITH_GIF),
    READ(4, "\xe0\xa5", ASEPRITE, "an Aseprite file", KWR_WITH_ASEPRITE),
    FOREIGN(0, "RF64", "an RF64 sound", AS_SOUND),
    READ(8, "WAVE", WAV, "a WAV sound", true),
    FOREIGN(28, "OpusHead", "an Opus sound", AS_SOUND),
    FOREIGN(28, "\177FLAC", "a FLAC sound", AS_SOUND),
    FOREIGN(28, "Speex   ", "a Speex sound", AS_SOUND),
    READ(0, "OggS", OGG, "an Ogg Vorbis sound", KWR_WITH_OGG),
    FONT("\0\1\0\0\0"),
    FONT("OTTO\0"),
    FONT("true\0"),
    FONT("ttcf\0"),
    READ(0, "BMF", BMFONT, "a BMFont file", true),
    READ(0, "PK\3\4", ZIP, "a zip archive", true),

    FOREIGN(8, "WEBP", "a WebP image", AS_IMAGE),
    FOREIGN(4, "ftypavif", "an AVIF image", AS_IMAGE),
    FOREIGN(4, "ftypheic", "a HEIC image", AS_IMAGE),
    FOREIGN(0, "qoif", "a QOI image", AS_IMAGE),
    FOREIGN(0, "II*\0", "a TIFF image", AS_IMAGE),
    FOREIGN(0, "MM\0*", "a TIFF image", AS_IMAGE),
    FOREIGN(0, "DDS |", "a DDS texture", AS_IMAGE),
    FOREIGN(0, "\xabKTX", "a KTX texture", AS_IMAGE),
    FOREIGN(0, "8BPS", "a Photoshop file", AS_IMAGE),
    FOREIGN(0, "gimp xcf", "a GIMP file", AS_IMAGE),
    FOREIGN(0, "fLaC", "a FLAC sound", AS_SOUND),
    FOREIGN(8, "AIFF", "an AIFF sound", AS_SOUND),
    FOREIGN(8, "AIFC", "an AIFF sound", AS_SOUND),
    FOREIGN(4, "ftyp", "an MP4 or M4A file", AS_SOUND),
    FOREIGN(0, "\x1a\x45\xdf\xa3", "a WebM or Matroska file", AS_SOUND),
    FOREIGN(0, "\xff\xf1", "an AAC sound", AS_SOUND),
    FOREIGN(0, "\xff\xf9", "an AAC sound", AS_SOUND),
    FOREIGN(0, "MThd", "a MIDI file", AS_SOUND),
    FOREIGN(0, "NESM\x1a", "an NSF tune", AS_SOUND),
    TRACKER(0, "Extended Module: "),
    TRACKER(0, "IMPM"),
    FOREIGN(0, "wOFF", "a WOFF font", AS_FONT),
    FOREIGN(0, "wOF2", "a WOFF2 font", AS_FONT),
    FOREIGN(0, "STARTFONT", "a BDF font", AS_FONT),
    FOREIGN(0, "\1fcp", "a PCF font", AS_FONT),
    FOREIGN(0, "7z\xbc\xaf", "a 7-Zip archive", AS_ARCHIVE),
    FOREIGN(0, "Rar!", "a RAR archive", AS_ARCHIVE),
    FOREIGN(0, "version https://git-lfs", "a Git LFS pointer", "run \"git lfs pull\" for the file"),

    READ(0, "BM", BMP, "a BMP image", KWR_WITH_BMP),
    TRACKER(44, "SCRM"),
    TRACKER(1080, "M.K."),
    TRACKER(1080, "M!K!"),
    TRACKER(1080, "FLT4"),
    TRACKER(1081, "CHN"),
};

static bool has_at(const uint8_t *bytes, size_t size, size_t at, const char *wanted,
                   size_t length) {
    return at <= size && length <= size - at && memcmp(bytes + at, wanted, length) == 0;
}

static bool holds(const uint8_t *bytes, size_t size, const char *text) {
    for (size_t at = 0; at < size; at++)
        if (has_at(bytes, size, at, text, strlen(text))) return true;
    return false;
}

/* A tag or a frame of MPEG audio, after any zeros that an editor of tags left. */
static bool starts_like_mp3(const uint8_t *bytes, size_t size) {
    size_t at = 0;
    while (at < size && !bytes[at]) at++;
    if (size - at < 4) return false;
    const uint8_t *frame = bytes + at;
    if (has_at(frame, 4, 0, "ID3", 3)) return frame[3] < 5;
    /* FF FE is UTF-16's byte order mark, and would be layer 1. */
    return frame[0] == 0xff && frame[1] >= 0xe2 && (frame[1] & 6) != 0 && (frame[1] & 6) != 6;
}

static kwr_identity foreign(const char *name, const char *advice) {
    return (kwr_identity){KWR_FILE_FOREIGN, name, advice, false};
}

static kwr_identity identify_text(const uint8_t *bytes, size_t size) {
    size_t at = has_at(bytes, size, 0, "\xef\xbb\xbf", 3) ? 3 : 0;
    while (at < size && bytes[at] && bytes[at] <= ' ') at++;
    bytes += at, size -= at;

    if (has_at(bytes, size, 0, "<", 1)) {
        if (holds(bytes, size, "<svg")) return foreign("an SVG drawing", AS_IMAGE);
        if (holds(bytes, size, "<TextureAtlas")) return foreign("an XML atlas", AS_ATLAS);
        if (holds(bytes, size, "<plist")) return foreign("a plist atlas", AS_ATLAS);
        if (holds(bytes, size, "<font>") && holds(bytes, size, "<common"))
            return (kwr_identity){.type = KWR_FILE_BMFONT, .name = "a BMFont file"};
        return (kwr_identity){.type = KWR_FILE_XML, .name = "XML"};
    }
    if (has_at(bytes, size, 0, "{", 1) || has_at(bytes, size, 0, "[", 1))
        return (kwr_identity){.type = KWR_FILE_JSON, .name = "JSON"};
    if ((has_at(bytes, size, 0, "info ", 5) || has_at(bytes, size, 0, "common ", 7)) &&
        holds(bytes, size, "lineHeight"))
        return (kwr_identity){.type = KWR_FILE_BMFONT, .name = "a BMFont file"};
    if ((holds(bytes, size, "size:") || holds(bytes, size, "format:")) &&
        (holds(bytes, size, " xy:") || holds(bytes, size, "bounds:")))
        return foreign("a libGDX atlas", AS_ATLAS);
    return (kwr_identity){.type = KWR_FILE_UNKNOWN};
}

kwr_identity kwr_identify(const void *bytes, size_t size) {
    if (size > KWR_HEAD_SIZE) size = KWR_HEAD_SIZE;
    kwr_identity text = identify_text(bytes, size);
    for (const signature *known = signatures; known < signatures + KWR_COUNT(signatures); known++) {
        /* Far into a text, a few letters are chance. */
        if (known->at > 4 && text.type != KWR_FILE_UNKNOWN) continue;
        if (has_at(bytes, size, known->at, known->bytes, known->length)) return known->identity;
    }
    if (!starts_like_mp3(bytes, size)) return text;
    return (kwr_identity){KWR_FILE_MP3, "an MP3 sound", NULL, !KWR_WITH_MP3};
}

kwr_status kwr_file_head(kwr_engine *engine, const char *path, kwr_head *out) {
    kwr_file file;
    KWR_TRY(kwr_file_open(engine, path, &file));
    kwr_status status = kwr_file_read(&file, out->bytes, sizeof out->bytes, &out->size);
    kwr_file_close(&file);
    out->identity = kwr_identify(out->bytes, out->size);
    return status;
}

kwr_status kwr_refuse_format(kwr_engine *engine, const void *bytes, size_t size,
                             const char *wanted) {
    kwr_identity is = kwr_identify(bytes, size);
    if (size == 0) kwr_set_message(engine, "is empty");
    else if (is.advice)
        kwr_set_message(engine, "is %s, which Kawara does not read; %s", is.name, is.advice);
    else if (is.left_out)
        kwr_set_message(engine, "is %s, and this build of Kawara leaves that reader out", is.name);
    else if (is.name) kwr_set_message(engine, "not %s; it is %s", wanted, is.name);
    else kwr_set_message(engine, "not %s", wanted);
    return KWR_ERR_FORMAT;
}
