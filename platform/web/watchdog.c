/* A watchdog with no thread, in place of platform/host/threads.c. Lua's interpreter calls it each
 * time that it has burnt its fuel (see script/vm/fuel.h), and it then looks at the clock. */
#include "platform/host/threads.h"
#include "platform/system/system.h"
#include "script/vm/fuel.h"

/* A full tank lasts some microseconds, of which the clock takes a few percent. It lasts far longer
 * in a loop of slow calls, so once a script is late it gets one call at a time. */
enum { FULL_TANK = 128 * KWR_VM_CALL_FUEL, LATE_TANK = KWR_VM_CALL_FUEL, LATE = 250000 };

int kwr_vm_fuel;

static struct {
    kwr_game *watched;
    kwr_time last_look, taken;
} dog;

static void watch(void *user, kwr_game *game) {
    (void)user;
    dog.watched = game;
    dog.last_look = kwr_system_now();
    dog.taken = 0;
}

void kwr_vm_refuel(void) {
    const kwr_time second = KWR_SECONDS(1), now = kwr_system_now(), before = dog.taken;

    /* No gap counts for more than a second, so a tab that was frozen is not taken for stuck. */
    dog.taken += now - dog.last_look < second ? now - dog.last_look : second;
    dog.last_look = now;
    kwr_vm_fuel = dog.taken < LATE ? FULL_TANK : LATE_TANK;
    if (dog.watched && dog.taken / second != before / second) kwr_game_interrupt(dog.watched);
}

kwr_host_threads *kwr_host_threads_start(kwr_machine_desc *desc) {
    desc->watch = watch;
    desc->parallel = NULL;
    desc->workers = 1;
    return NULL;
}

void kwr_host_threads_stop(kwr_host_threads *threads) { (void)threads; }
