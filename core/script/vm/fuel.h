/* For a build with no threads (KWR_NO_THREADS), where no watchdog can run beside a script. The
 * interpreter burns fuel as it goes, and calls the host each time that runs out. The host looks at
 * its clock, calls kwr_game_interrupt if it is time to, and fills the tank again. */
#ifndef KWR_SCRIPT_VM_FUEL_H
#define KWR_SCRIPT_VM_FUEL_H

/* A call costs more, as it may be to C and take long. */
enum { KWR_VM_JUMP_FUEL = 1, KWR_VM_CALL_FUEL = 16 };

#ifdef KWR_NO_THREADS
/* The host defines these two. */
extern int kwr_vm_fuel;
void kwr_vm_refuel(void);

static inline void kwr_vm_burn(int fuel) {
    if (__builtin_expect((kwr_vm_fuel -= fuel) < 0, 0)) kwr_vm_refuel();
}
#else
static inline void kwr_vm_burn(int fuel) { (void)fuel; }
#endif

#endif
