/* The threads that a host lends a machine: a watchdog, and workers that draw bands. */
#ifndef KWR_HOST_THREADS_H
#define KWR_HOST_THREADS_H

#include <kawara/machine.h>

#define KWR_MAX_WORKERS 16

typedef struct kwr_host_threads kwr_host_threads;

/* Sets the descriptor's `user`, `watch`, `parallel` and `workers`, and passes its log on to the
 * logger and user that it had. It needs its `kind`. Where threads cannot be had, the machine goes
 * without, and the result may be NULL. */
kwr_host_threads *kwr_host_threads_start(kwr_machine_desc *desc);
/* After the machine is closed. NULL is allowed. */
void kwr_host_threads_stop(kwr_host_threads *threads);

#endif
