/* The commands, a file for each. One gets the arguments from its own name on, and gives the exit
 * code. main.c lists them. */
#ifndef KWR_TOOLS_COMMANDS_H
#define KWR_TOOLS_COMMANDS_H

#include "base/engine.h"
#include "platform/host/arguments.h"

int command_check(int argc, char **argv);
int command_new(int argc, char **argv);
int command_pack(int argc, char **argv);
int command_profile(int argc, char **argv);
int command_render(int argc, char **argv);
int command_saves(int argc, char **argv);
int command_info(int argc, char **argv);
int command_export_c(int argc, char **argv);

/* An engine that reads the disk and logs to the terminal. NULL after saying why. */
kwr_engine *open_engine(kwr_kernel_set kernels);
/* Prints the engine's message if the status is a failure, destroys it, and gives the exit code. */
int close_engine(kwr_engine *engine, kwr_status status);

#endif
