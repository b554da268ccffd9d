/* The bytes of a lasting save: save RAM in a libretro frontend, and a file elsewhere. The layout is
 * in docs/formats.md. */
#ifndef KWR_GAME_SAVES_BLOCK_H
#define KWR_GAME_SAVES_BLOCK_H

#include "game/saves/records.h"

#include <kawara/saves.h>

#define KWR_SAVE_HEADER_SIZE 20

/* A save that was put aside: a block of its own, or whatever could not be read as one. */
typedef struct kwr_kept {
    kwr_kept_reason reason;
    kwr_span block; /* Shared. */
} kwr_kept;

typedef KWR_ARRAY(kwr_kept) kwr_kept_list;

/* Says that save states may lag behind this save: it was written at this step of the run with this
 * seed, and that run was not seen to end with a state. */
typedef struct kwr_save_mark {
    bool is_set;
    uint64_t seed, step;
} kwr_save_mark;

/* Empty when zeroed. */
typedef struct kwr_save {
    kwr_records records;
    kwr_kept_list kept; /* Oldest first. They wait here until a host gives them files. */
    kwr_save_mark mark;
} kwr_save;

void kwr_save_free(kwr_engine *engine, kwr_save *save);
/* Copies the bytes, unless the list has them already. False when out of memory. */
bool kwr_kept_add(kwr_engine *engine, kwr_kept_list *list, kwr_kept_reason reason, kwr_span block);
/* The same for some records. None add nothing. */
bool kwr_kept_add_records(kwr_engine *engine, kwr_kept_list *list, kwr_kept_reason reason,
                          const kwr_records *records);
void kwr_kept_drop(kwr_engine *engine, kwr_kept_list *list, uint32_t index);

/* How much of a game's save_bytes they take. */
size_t kwr_records_size(const kwr_records *records);
/* The same if one of them were written with `size` bytes. */
size_t kwr_records_size_with(const kwr_records *records, const char *name, size_t size);

/* Whether it was never written: all zeros, or all ones as some frontends have it. */
bool kwr_block_is_blank(kwr_span block);
/* The size that its header claims, or zero if it has none. */
size_t kwr_block_size(kwr_span block);
/* KWR_ERR_FORMAT leaves the reason as the engine's message: "it is damaged". */
kwr_status kwr_block_read(kwr_engine *engine, kwr_span block, kwr_save *out);
/* Gives the size of the block, and writes it if that is at most `capacity`. */
size_t kwr_block_write(const kwr_save *save, void *block, size_t capacity);
/* Free its bytes with kwr_free. They are NULL when out of memory. */
kwr_span kwr_block_make(kwr_engine *engine, const kwr_save *save);

#endif
