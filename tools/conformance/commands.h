/* The subcommands of build/conformance: a line here, and a file that defines conformance_NAME. */
#ifndef TOOLS_CONFORMANCE_COMMANDS_H
#define TOOLS_CONFORMANCE_COMMANDS_H

#include <kawara/kawara.h>

/* X(name, how many arguments it takes, their names, what it prints) */
#define CONFORMANCE_COMMANDS(X) \
    X(paths, 2, "FILE.map FILE.scen", "the length of each shortest path, or -1 if there is none") \
    X(physics, 1, "TRACES.json", "the trace and the events of each scenario, as JSON") \
    X(sprites, 2, "SCENE.json OUT.png", "nothing: it draws a scene of sprite layers") \
    X(compare_sprites, 1, "SCENE.json", "how far that drawing is from the scene's picture") \
    X(map, 3, "MAP TILED.png TOLERANCE", \
      "the kernel sets that draw the map and its views as given") \
    X(save, 2, "MAP OUT.json", "nothing: it saves the map") \
    X(eases, 1, "EASES.json", "how far eases and animated values are from Phaser's samples")

/* Each gets a new engine. When it fails, the engine's message is printed: see kwr_fail. */
#define DECLARE_COMMAND(name, count, arguments, summary) \
    kwr_status conformance_##name(kwr_engine *engine, char **argument);
CONFORMANCE_COMMANDS(DECLARE_COMMAND)
#undef DECLARE_COMMAND

/* As kwr_render, with the renderer that the command line chose. */
kwr_status conformance_render(kwr_engine *engine, const kwr_target *target);

#endif
