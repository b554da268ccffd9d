/* A machine's lasting save in a folder on the disk, for hosts. Nothing that was stored is lost:
 * files are replaced atomically, two running copies merge their records, and whatever has to make
 * way is kept aside, where the player can bring it back. Failures leave their message in the
 * machine.
 */
#ifndef KAWARA_SAVES_H
#define KAWARA_SAVES_H

#include "machine.h"

typedef struct kwr_saves kwr_saves;

typedef struct kwr_saves_desc {
    uint32_t size;
    const char *folder; /* It is made when needed. With NULL, all stays in the save RAM. */
    /* For a libretro frontend, which stores the save RAM itself: the path that it loaded, or "" for
     * none. The files are then a second copy, for when the frontend's is stale or damaged. */
    const char *content;
    /* Follows each notice that progress was kept aside, and must outlive the machine. */
    const char *advice;
} kwr_saves_desc;
#define KWR_SAVES_DESC \
    { .size = sizeof(kwr_saves_desc), .folder = NULL, .content = NULL, .advice = NULL }

/* Before the game starts, and before anything asks for the save RAM, which this may enlarge. */
KWR_API kwr_status kwr_saves_open(kwr_machine *machine, const kwr_saves_desc *desc,
                                  kwr_saves **out);
/* Writes what is left, if it was ever read. Before the machine is closed. NULL is allowed. */
KWR_API kwr_status kwr_saves_close(kwr_saves *saves);
/* What the game's files in the folder are named, before ".save". A host should name its states so
 * too: it is the game's id, unless another game that has none came first. */
KWR_API const char *kwr_saves_name(const kwr_saves *saves);

/* Reads the stored progress, for the next reset; in a frontend, once it has filled the save RAM.
 * It may be called again. `changed`, which may be NULL, tells whether there was anything new. */
KWR_API kwr_status kwr_saves_read(kwr_saves *saves, bool *changed);
/* Writes what the game has changed, and takes in what another copy of it has. Call it in every
 * frame: it paces itself. The player is told of a failure, and it is tried again. */
KWR_API kwr_status kwr_saves_sync(kwr_saves *saves);
/* The same at once, for a host that may be ended without warning. */
KWR_API kwr_status kwr_saves_sync_now(kwr_saves *saves);
/* For a frontend that saves a state on its way out: whether the latest one could be made. See
 * KWR_RESTORE_RESUME. */
KWR_API void kwr_saves_note_state(kwr_saves *saves, bool made);

/* Files hold these numbers. */
typedef enum kwr_kept_reason {
    KWR_KEPT_REWOUND,  /* The game saved again after going back by a minute or less. */
    KWR_KEPT_REPLACED, /* By an older state's progress, another copy's, or one brought back. */
    KWR_KEPT_UNREAD    /* It could not be read then. */
} kwr_kept_reason;

/* Later versions add fields at the end. */
typedef struct kwr_earlier_save {
    kwr_kept_reason reason;
    int64_t date;        /* When it was kept aside: see kwr_date.seconds. Zero with no file. */
    const char *path;    /* Of its file, or NULL. */
    const char *records; /* The names of the records that it has, for people. */
} kwr_earlier_save;

/* Looks up what was kept aside and can be read, newest first, with small rewinds last. */
KWR_API kwr_status kwr_saves_find_earlier(kwr_saves *saves, uint32_t *count);
/* One of those, or NULL. It lasts until the next search. */
KWR_API const kwr_earlier_save *kwr_saves_earlier(const kwr_saves *saves, uint32_t index);
/* Stores its records again, and keeps aside those that they replace. Then reset the machine. */
KWR_API kwr_status kwr_saves_bring_back(kwr_saves *saves, uint32_t index);

#endif
