/* resume ROM STEPS: restores the state on standard input, plays on, and writes the new state. */
#include <kawara/lua.h>
#include <kawara/machine.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    static uint8_t state[1 << 20];
    size_t size = fread(state, 1, sizeof state, stdin);
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_lua_kind();
    desc.path = argv[1];
    desc.seed = 99;
    kwr_machine *machine = NULL;
    if (argc != 3 || kwr_machine_open(&desc, &machine) != KWR_OK) return 2;
    kwr_status status = kwr_machine_restore_state(machine, state, size);
    for (long left = strtol(argv[2], NULL, 10); left && status == KWR_OK; left--)
        status = kwr_machine_step(machine, NULL);
    if (status == KWR_OK) status = kwr_machine_save_state(machine, state, sizeof state, &size);
    if (status == KWR_OK) fwrite(state, 1, size, stdout);
    else fprintf(stderr, "%s\n", kwr_machine_error_message(machine));
    kwr_machine_close(machine);
    return status != KWR_OK;
}
