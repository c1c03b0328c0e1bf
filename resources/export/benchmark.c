// Checks and then times the kernel at the size at which it was measured before the export. An argument names the device.
#define _POSIX_C_SOURCE 200809L
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef _OPENMP
#include <omp.h>
#endif

enum { FEWEST_RUNS = 5, MOST_RUNS = 100000 };
static const double budget_seconds = 1;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/// Gives the median.
static double report(const char *title, double *seconds, int runs) {
    qsort(seconds, (size_t)runs, sizeof *seconds, ascending);
    const double median = (seconds[(runs - 1) / 2] + seconds[runs / 2]) / 2;
    printf("%s: %.4g ms (median of %d, fastest %.4g ms)\n", title, 1e3 * median, runs, 1e3 * seconds[0]);
    return median;
}

static const char *time_kernel(const harness_plan *plan, const harness_data *inputs, const harness_data *data) {
    static double whole[MOST_RUNS], on_device[MOST_RUNS];
    const char *error = harness_pack(data->arguments);
    int runs = -1; // The first warms up.
    for (const double start = now(); !error && runs < MOST_RUNS && (runs < FEWEST_RUNS || now() - start < budget_seconds); runs++) {
        // Results that were fed back in would drift to infinities or denormals, which take other times.
        for (int at = 0; at < data->count; at++)
            if (plan->arguments[at].is_written) memcpy(data->arrays[at].cells, inputs->arrays[at].cells, data->arrays[at].bytes);
        const double before = now();
        error = harness_run(data->arguments);
        whole[runs < 0 ? 0 : runs] = now() - before;
        on_device[runs < 0 ? 0 : runs] = harness_device_seconds();
    }
    if (error) return error;
    double median = report(harness_is_on_device ? "With copies and conversions" : "Kernel", whole, runs);
    if (harness_is_on_device) median = on_device[0] > 0 ? report("Kernel", on_device, runs) : 0;
    if (median > 0 && median < 1e-6) puts("That is too short for the clock to tell well.");
    if (plan->seconds > 0) printf("Before the export: %.4g ms on %s\n", 1e3 * plan->seconds, harness_measured_on);
    if (plan->seconds > 0 && median > 0) printf("Ratio: %.3f\n", median / plan->seconds);
    return NULL;
}

static int benchmark(const harness_plan *plan) {
#ifdef _OPENMP
    if (!getenv("OMP_NUM_THREADS")) omp_set_num_threads(plan->threads);
#endif
    const harness_case *timed = &plan->cases[plan->case_count - 1];
    printf("Schedule %d on %s, at %s\n", harness_schedule(), harness_device_name(), timed->sizes);
    harness_kind kind;
    if (harness_try_some(plan, timed, &kind) != HARNESS_SAME) {
        puts("The result is not verified, so there is no time.");
        return 1;
    }
    harness_data inputs = harness_make(plan, timed, kind, 0), data = harness_make(plan, timed, kind, 0);
    const char *error = time_kernel(plan, &inputs, &data);
    if (error) puts(error);
    harness_free(&inputs);
    harness_free(&data);
    return error != NULL;
}

int main(int count, char **words) {
    setenv("POCL_AFFINITY", "1", 0); // PoCL's threads were pinned when it was measured.
    const char *error = harness_open(count > 1 ? words[1] : NULL);
    if (error) puts(error);
    const int status = error ? 1 : benchmark(&harness_plans[harness_schedule() - 1]);
    harness_close();
    return status;
}
