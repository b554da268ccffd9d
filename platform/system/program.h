/* What only the main function of a desktop program needs of its system. */
#ifndef KWR_SYSTEM_PROGRAM_H
#define KWR_SYSTEM_PROGRAM_H

#include <stdbool.h>

/* Call it first. After it the arguments and the standard streams are UTF-8, and windows are
 * measured in the screen's own pixels. */
void kwr_program_start(int *argc, char ***argv);

/* Shows why the program ends in a message box, if nobody would see its standard error stream: on
 * Windows, when it was not started from a terminal. */
void kwr_program_alert(const char *text);

/* Lets whoever may read a file run it. Windows goes by the name, and has nothing to do. */
void kwr_program_make_runnable(const char *path);

#endif
