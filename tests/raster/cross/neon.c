/* NEON against the scalar kernels, as a plain program: Criterion does not run under qemu-user.
 * With an argument it checks instead that a CPU without NEON is given the scalar kernels. */
#include "../trial.h"

#include <stdio.h>

int main(int argc, char **argv) {
    (void)argv;
    kwr_kernels kernels;
    const char *fault;
    if (argc == 1) fault = compare_with_scalar(KWR_KERNELS_NEON, 12000);
    else if (kwr_kernels_for(KWR_KERNELS_NEON, KWR_RGB565, &kernels)) fault = "NEON was offered";
    else fault = compare_with_scalar(KWR_KERNELS_BEST, 200);
    if (!fault) fault = compare_lights_with_scalar(2000);
    if (fault) fprintf(stderr, "%s\n", fault);
    return fault != NULL;
}
