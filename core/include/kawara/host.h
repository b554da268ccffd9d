/* Small things that most hosts need around a machine: telling what a path is, files of their own,
 * screenshots, and messages over the picture. */
#ifndef KAWARA_HOST_H
#define KAWARA_HOST_H

#include "history.h"
#include "saves.h"

#define KWR_PATH_SIZE 2048

/* The callbacks that read the disk, for a host that replaces only some of them. */
KWR_API kwr_files_desc kwr_disk_files(void);

/* Whether it ends as a packed ROM's does. */
KWR_API bool kwr_path_is_archive(const char *path);
/* Whether a path names a ROM and not a single file. It goes by the name, and else asks `files`
 * (NULL for the disk) whether it is a folder. */
KWR_API bool kwr_path_is_rom(const char *path, const kwr_files_desc *files);
/* The folder or archive that a machine would read for that path on the disk. False if there is
 * none. */
KWR_API bool kwr_rom_root(const char *path, char root[KWR_PATH_SIZE]);

/* Replaces a file on the disk whole, or not at all. Gives NULL, or the system's words for why it
 * failed. */
KWR_API const char *kwr_host_write_file(const char *path, const void *bytes, size_t size);
/* When a file was last written: see kwr_date.seconds. Zero if there is none. */
KWR_API int64_t kwr_host_file_date(const char *path);

/* Writes the machine's screen as a PNG. A failure leaves its message in the machine. */
KWR_API kwr_status kwr_machine_screenshot(kwr_machine *machine, const char *path,
                                          kwr_format format);

/* What a host draws over a game. It has an engine of its own, so that the game's states and frames
 * know nothing of it. */
typedef struct kwr_overlay kwr_overlay;

/* In microseconds. */
typedef struct kwr_frame_time {
    uint32_t step, draw;
} kwr_frame_time;

typedef struct kwr_overlay_desc {
    uint32_t size;
    int32_t width, height;       /* Of the screen. */
    const char *top, *bottom;    /* Texts on panels, wrapped to fit. Either may be NULL. */
    kwr_engine *outlines_of;     /* Shows this engine's bodies and walls. It is only read. */
    const kwr_frame_time *times; /* For a graph, oldest first. */
    uint32_t time_count;
} kwr_overlay_desc;
#define KWR_OVERLAY_DESC \
    { \
        .size = sizeof(kwr_overlay_desc), .width = 0, .height = 0, .top = NULL, .bottom = NULL, \
        .outlines_of = NULL, .times = NULL, .time_count = 0 \
    }

/* NULL when out of memory. */
KWR_API kwr_overlay *kwr_overlay_create(void);
KWR_API void kwr_overlay_destroy(kwr_overlay *overlay); /* NULL is allowed. */
/* Gives the engine whose scenes show all that, to be drawn with kwr_frame_desc.overlay, or NULL
 * when out of memory. It lasts until the next call. */
KWR_API kwr_engine *kwr_overlay_compose(kwr_overlay *overlay, const kwr_overlay_desc *desc);
/* The same, and draws it over the target, which is the whole screen. */
KWR_API kwr_status kwr_overlay_draw(kwr_overlay *overlay, const kwr_overlay_desc *desc,
                                    const kwr_target *target);

#endif
