/* Telling what a file is by its first bytes, whatever its name. */
#ifndef KWR_FORMATS_IDENTIFY_H
#define KWR_FORMATS_IDENTIFY_H

#include "formats/files.h"

/* A build can leave each of these readers out, by defining its macro as 0. */
#ifndef KWR_WITH_LDTK
#define KWR_WITH_LDTK 1
#endif
#ifndef KWR_WITH_ASEPRITE
#define KWR_WITH_ASEPRITE 1
#endif
#ifndef KWR_WITH_JPEG
#define KWR_WITH_JPEG 1
#endif
#ifndef KWR_WITH_GIF
#define KWR_WITH_GIF 1
#endif
#ifndef KWR_WITH_BMP
#define KWR_WITH_BMP 1
#endif
#ifndef KWR_WITH_TRUETYPE
#define KWR_WITH_TRUETYPE 1
#endif
#ifndef KWR_WITH_OGG
#define KWR_WITH_OGG 1
#endif
#ifndef KWR_WITH_MP3
#define KWR_WITH_MP3 1
#endif

typedef enum kwr_file_type {
    KWR_FILE_UNKNOWN,
    KWR_FILE_FOREIGN, /* Known, and not read. */
    KWR_FILE_PNG,
    KWR_FILE_JPEG,
    KWR_FILE_GIF,
    KWR_FILE_BMP,
    KWR_FILE_ASEPRITE,
    KWR_FILE_WAV,
    KWR_FILE_OGG,
    KWR_FILE_MP3,
    KWR_FILE_TRUETYPE,
    KWR_FILE_BMFONT,
    KWR_FILE_ZIP,
    KWR_FILE_XML,
    KWR_FILE_JSON
} kwr_file_type;

typedef struct kwr_identity {
    kwr_file_type type;
    const char *name;   /* With its article: "a PNG image". */
    const char *advice; /* For a foreign one: what to export instead. */
    bool left_out;      /* Of this build. */
} kwr_identity;

/* As many bytes as it takes to tell any format. */
#define KWR_HEAD_SIZE 2048

kwr_identity kwr_identify(const void *bytes, size_t size);

typedef struct kwr_head {
    uint8_t bytes[KWR_HEAD_SIZE];
    size_t size;
    kwr_identity identity;
} kwr_head;

/* Reads only the start of a file, and identifies it. */
kwr_status kwr_file_head(kwr_engine *engine, const char *path, kwr_head *out);

/* Fails with what these bytes are, where `wanted` was expected: "a PNG or JPEG image". The message
 * leaves out the path. */
kwr_status kwr_refuse_format(kwr_engine *engine, const void *bytes, size_t size,
                             const char *wanted);

#endif
