/* Writes a picture of the game in C that it is linked with, for the site: still STEPS FILE.png */
#include "platform/host/arguments.h"

#include <kawara/host.h>

int main(int argc, char **argv) {
    uint64_t steps = 0;
    if (argc != 3 || !kwr_read_count("STEPS", argv[1], 0, UINT32_MAX, &steps))
        return KWR_EXIT_USAGE;

    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_game_kind_for(NULL);
    desc.logger = kwr_log_to_terminal;
    kwr_machine *machine = NULL;
    if (kwr_machine_open(&desc, &machine) != KWR_OK) return KWR_EXIT_FAILED;

    /* A tap of B gets past a title. */
    kwr_input input = KWR_INPUT;
    kwr_status status = KWR_OK;
    for (uint64_t step = 0; step < steps && status == KWR_OK; step++) {
        input.pads[0].buttons = step == 1 ? KWR_BUTTON_B : 0;
        status = kwr_machine_step(machine, &input);
    }
    if (status == KWR_OK) status = kwr_machine_screenshot(machine, argv[2], KWR_XRGB8888);
    if (status != KWR_OK) kwr_complain("%s", kwr_machine_error_message(machine));
    kwr_machine_close(machine);
    return status == KWR_OK ? KWR_EXIT_OK : KWR_EXIT_FAILED;
}
