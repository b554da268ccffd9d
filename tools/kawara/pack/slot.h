/* A one-file game is the `kawara` program for its system with more bytes after its end. The program
 * has an empty slot among its data, which packing fills with where those bytes are, and a program
 * that finds its slot filled is that game and nothing else. As no place is counted from the end,
 * the file may still be signed. Numbers are little-endian. */
#ifndef KWR_TOOLS_PACK_SLOT_H
#define KWR_TOOLS_PACK_SLOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In the order in which they follow the program. The ROM is last, so that unzip can read it. */
typedef enum slot_part { PART_LICENCES, PART_ICON, PART_ROM, PART_COUNT } slot_part;

typedef struct game_slot {
    char mark[32]; /* What it is found by. */
    uint8_t version[4];
    uint8_t start[PART_COUNT][4], size[PART_COUNT][4];
    char name[256]; /* Of the ROM's folder, which names the saves of a game with no id. */
} game_slot;

/* That of the program which is running. */
game_slot own_slot(void);
/* In the bytes of a program. NULL if it has none. */
game_slot *find_slot(char *program, size_t size);

/* Whether this program is a game, and its main function if so. */
bool is_one_file_game(void);
int play_one_file_game(int argc, char **argv);

#endif
