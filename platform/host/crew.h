/* The threads that a host lends a machine: a watchdog, and workers that draw bands. */
#ifndef KWR_HOST_CREW_H
#define KWR_HOST_CREW_H

#include <kawara/machine.h>

#define KWR_CREW_MAX_WORKERS 16

typedef struct kwr_crew kwr_crew;

/* Sets the descriptor's `user`, `watch`, `parallel` and `workers`, and passes its log on to the
 * logger and user that it had. It needs its `kind`. Where threads cannot be had, the machine goes
 * without, and the result may be NULL. */
kwr_crew *kwr_crew_hire(kwr_machine_desc *desc);
/* After the machine is closed. NULL is allowed. */
void kwr_crew_dismiss(kwr_crew *crew);

#endif
