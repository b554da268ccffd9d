#include "trial.h"

#include <criterion/criterion.h>

Test(light_kernels, match_the_scalar_ones) {
    const char *fault = compare_lights_with_scalar(4000);
    cr_assert(!fault, "%s", fault);
}
