/* Paths as text: nothing here touches a file. */
#ifndef KWR_FORMATS_PATH_H
#define KWR_FORMATS_PATH_H

#include "base/engine.h"

#include <kawara/host.h>

/* Normal: forward slashes, no `.`, and `..` only at the start. The current folder is "". */
typedef struct kwr_path {
    char text[KWR_PATH_SIZE];
} kwr_path;

/* The inputs of these three may lie in `out`. */
kwr_status kwr_path_normalize(kwr_engine *engine, const char *path, kwr_path *out);
/* `path` inside `folder`, unless it is absolute. */
kwr_status kwr_path_join(kwr_engine *engine, const char *folder, const char *path, kwr_path *out);
/* What `path` means when the file `file` names it. Give "." for that file's folder. */
kwr_status kwr_path_beside(kwr_engine *engine, const char *file, const char *path, kwr_path *out);

/* The way from one absolute, normal path to another; `path` itself if they share no start. */
kwr_status kwr_path_from(kwr_engine *engine, const char *folder, const char *path, kwr_path *out);

/* "world.ldtk#Cave" and "hero.aseprite#2" name a part of a file. This gives the file, and returns
 * what follows the mark, or NULL. In other paths, # is a letter like any. */
const char *kwr_path_split_part(const char *path, kwr_path *file);

/* Two paths as one name, for an asset that is made of both. `second` may be NULL, which makes
 * `second_at` zero. */
kwr_status kwr_path_pair(kwr_engine *engine, const char *first, const char *second, kwr_path *out,
                         uint32_t *second_at);
/* The way back. It returns the second, or NULL. */
const char *kwr_path_unpair(const char *both, uint32_t second_at, kwr_path *first);

/* Also "C:/" and "scheme://", on every system. */
bool kwr_path_is_absolute(const char *path);
/* Whether a normal path is absolute or starts with `..`. */
bool kwr_path_leaves(const char *path);
/* What follows the last slash or backslash. */
const char *kwr_path_name(const char *path);
/* In either letter case: kwr_path_ends_with(path, ".tmx"). */
bool kwr_path_ends_with(const char *path, const char *ending);

/* Whether it names something in an LDtk project: "world.ldtk#Cave". */
bool kwr_path_is_level(const char *path);
/* Whether `length` bytes are equal but for the case of Latin, Greek and Cyrillic letters. */
bool kwr_same_but_for_case(const char *a, const char *b, size_t length);

#endif
