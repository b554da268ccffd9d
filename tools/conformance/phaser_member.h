/* A member as Phaser's SpriteGPULayer packs it: 42 words, which a scene's patches name by number.
 * Phaser's leniency, such as unknown names and floored speeds, is played out here. */
#ifndef TOOLS_CONFORMANCE_PHASER_MEMBER_H
#define TOOLS_CONFORMANCE_PHASER_MEMBER_H

#include "formats/json.h"

#include <kawara/sprite_layer.h>

#define PHASER_WORDS 42

typedef struct phaser_member {
    double words[PHASER_WORDS];
} phaser_member;

/* Phaser's frame table holds the whole image, the atlas's frames, then each animation's. */
typedef struct phaser_frames {
    const cJSON *atlas_frames, *animations;
} phaser_frames;

/* The place of an atlas frame in that table. An unknown name gives the first frame. */
int phaser_frame_number(kwr_json *json, const phaser_frames *frames, const char *name);
/* False for Gravity and for unknown names. */
bool phaser_ease(const char *name, kwr_ease *out);

phaser_member phaser_pack(kwr_json *json, const phaser_frames *frames, const cJSON *config,
                          double now);
kwr_member_desc phaser_unpack(const phaser_member *member);
/* Adds the fields that a word bears on. */
void phaser_mask_word(kwr_member_mask *mask, int word);

/* `value` times `unit`, rounded, and at most `limit` either way. */
int64_t in_units(double value, double unit, int64_t limit);
#define RADIAN (KWR_TURN / 6.283185307179586)

#endif
