// Hands the test data to the kernel.
#include "../@name@.h"
#include "harness.h"

const int harness_is_on_device = 0;
@state@
const char *harness_open(const char *device) { return device ? "This kernel is for the CPU, and takes no device." : NULL; }
const char *harness_device_name(void) { return "the CPU"; }
int harness_schedule(void) { return @schedule@; }
double harness_device_seconds(void) { return 0; }
void harness_close(void) {@close@}

const char *harness_pack(void **@all@) {
    @pack@;
    return NULL;
}

const char *harness_run(void **@all@) {
    @run@;
    return NULL;
}

void harness_run_plainly(void **@all@) { @nest@(@arguments@); }
