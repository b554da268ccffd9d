/* A ROM as a PortMaster port. */
#ifndef KWR_TOOLS_PACK_PORT_H
#define KWR_TOOLS_PACK_PORT_H

#include "tools/kawara/pack/game.h"

/* What the launch script and the listings say of a game. */
typedef struct port_names {
    char port[80];   /* Its folder and zip: lower case, digits, '.' and '_'. */
    char script[96]; /* Safe on FAT, with no ending. */
    const char *title, *description, *author;
    const char *architectures[3];
    int architecture_count;
} port_names;

typedef KWR_ARRAY(char) port_text;

/* Fills `port` and `script`. */
void name_port(const char *id, port_names *names);
/* Each adds to the text, and gives false when out of memory. */
bool write_launcher(kwr_engine *engine, const port_names *names, port_text *out);
bool write_port_json(kwr_engine *engine, const port_names *names, port_text *out);
bool write_game_info(kwr_engine *engine, const port_names *names, port_text *out);
bool write_read_me(kwr_engine *engine, const port_names *names, port_text *out);

/* As find_players, for a folder with the player of at least one of PortMaster's CPUs. */
bool find_port_players(kwr_engine *engine, const char *given, kwr_path *out);

/* Writes a zip to install or, if `output` does not end in .zip, the folder that PortMaster's
 * repository takes. `output` may be NULL. The game must be mounted, and afterwards is not. */
kwr_status pack_port(kwr_engine *engine, const packed_game *game, const char *players,
                     const char *output);

#endif
