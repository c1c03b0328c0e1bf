// Hands the test data to the kernel.
#include "../@name@.h"
#include "harness.h"

const int harness_is_on_device = 1;
static @name@_device *harness_device;

const char *harness_open(const char *device) { return @name@_error(harness_device = @name@_open(device, 1)); }
const char *harness_device_name(void) { return @name@_device_name(harness_device); }
int harness_schedule(void) { return @schedule@; }
double harness_device_seconds(void) { return @name@_seconds(harness_device); }
void harness_close(void) { @name@_close(harness_device); }

const char *harness_pack(void **@all@) {
    @pack@;
    return @name@_error(harness_device);
}

const char *harness_run(void **@all@) {
    @name@_run(harness_device, @arguments@);
    return @name@_error(harness_device);
}

void harness_run_plainly(void **@all@) { @nest@(@arguments@); }
