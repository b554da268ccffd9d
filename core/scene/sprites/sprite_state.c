/* Sprites in a state. They come in thousands that are much alike, as the tile objects of a map or
 * the letters of a text are, so each holds only its place, its tile, and the fields in which it
 * differs from the one before it. Moving and animating change no lengths, which keeps the
 * differences between states small for rewind. */
#include "scene/sprites/sprite_state.h"

#include "scene/sprites/batch.h"

static const kwr_saved_field saved_fields[] = KWR_SAVED_FIELDS(kwr_sprite_desc, KWR_SPRITE_FIELDS);
static const kwr_sprite_desc plain_sprite = KWR_SPRITE_DESC;

_Static_assert(KWR_COUNT(saved_fields) < 64, "a sprite's mask has a bit for each row");

/* The rows for the tile and the position, which every sprite has. The bit of the second says that
 * the position needs all of its 16 bytes. */
enum { TILE_BIT = 1 << 0, FAR_BIT = 1 << 2 };

/* A bit for each row of the table. */
static uint64_t differences(const kwr_sprite_desc *a, const kwr_sprite_desc *b) {
    uint64_t mask = 0;
    int row = 0;
#define COMPARE(T, member, ...) \
    mask |= (uint64_t)kwr_fields_differ(&a->member, &b->member, sizeof a->member) << row++;
    KWR_SPRITE_FIELDS(COMPARE, kwr_sprite_desc)
#undef COMPARE
    return mask;
}

void kwr_sprite_transfer(kwr_io *io, kwr_sprite_desc *sprite, const kwr_sprite_desc *before) {
    bool restoring = kwr_io_restoring(io);
    if (!kwr_io_has(io, 2)) {
        *sprite = plain_sprite;
        kwr_io_fields(io, sprite, saved_fields);
        KWR_IO_CHECK(io, kwr_check_sprite_numbers(io->engine, sprite));
        return;
    }

    if (!before) before = &plain_sprite;
    if (restoring) *sprite = *before;
    kwr_vec near = {(kwr_fixed)sprite->position.x, (kwr_fixed)sprite->position.y};
    uint64_t mask = differences(sprite, before) & ~(uint64_t)(TILE_BIT | FAR_BIT);
    if (near.x != sprite->position.x || near.y != sprite->position.y) mask |= FAR_BIT;

    kwr_io_number(io, &mask);
    KWR_IO(io, sprite->tile);
    if (!(mask & FAR_BIT)) {
        kwr_io_vec(io, &near);
        if (restoring) sprite->position = (kwr_point){near.x, near.y};
    }
    if (mask) kwr_io_some_fields(io, sprite, saved_fields, mask);
    KWR_IO_CHECK(io, kwr_check_sprite_numbers(io->engine, sprite));
}
