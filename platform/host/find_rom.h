/* Finding ROMs by name: those that came with the program, and those beside another ROM. */
#ifndef KWR_HOST_FIND_ROM_H
#define KWR_HOST_FIND_ROM_H

#include <kawara/host.h>

/* What to open for a command line's path: the bundled ROM of that name if there is no such file,
 * the bundled menu for NULL, and otherwise `path` itself. The result may lie in `room`. */
const char *kwr_find_rom(const char *path, char room[KWR_PATH_SIZE]);
/* Finds NAME/ or NAME.kawara in the folder that holds the ROM at `rom`, an absolute path, or else
 * in that folder's roms/. For "NAME/PATH" it gives the path of that file in it, which may not
 * exist. */
bool kwr_find_rom_beside(const char *rom, const char *name, char out[KWR_PATH_SIZE]);

#endif
