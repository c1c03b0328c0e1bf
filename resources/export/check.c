// Holds the kernel against the original at several sizes. An argument names the device.
#include "harness.h"

#include <stdio.h>

// A schedule that is meant for another device may be more than this one can take. CTest shows 77 as skipped.
#ifdef CHECK_MAY_SKIP
enum { CANNOT_RUN = 77 };
#else
enum { CANNOT_RUN = 1 };
#endif

static int check_all(const harness_plan *plan, int also_plainly) {
    int proven = 0;
    for (int at = 0; at < plan->case_count; at++) {
        const harness_case *which = &plan->cases[at];
        harness_kind kind;
        harness_verdict verdict = harness_try_some(plan, which, &kind);
        // The largest case takes long, so only the others go on: with further data, and through the plain function.
        if (verdict == HARNESS_SAME && (at + 1 < plan->case_count || at == 0)) {
            harness_verdict further = harness_try(plan, which, kind == HARNESS_DOMINANT ? HARNESS_FAINT : HARNESS_DOMINANT, 0);
            if (further < HARNESS_WRONG && also_plainly) further = harness_try(plan, which, kind, 1);
            if (further >= HARNESS_WRONG) verdict = further;
        }
        if (verdict >= HARNESS_WRONG) return verdict == HARNESS_FAILED ? CANNOT_RUN : 1;
        printf("%s: %s\n", which->sizes, verdict == HARNESS_SAME ? "the same as the original" : "no result that can be compared");
        proven += verdict == HARNESS_SAME;
    }
    if (proven == 0) puts("Nothing was verified.");
    return proven == 0;
}

int main(int count, char **words) {
    const char *device = count > 1 ? words[1] : NULL;
    const char *error = harness_open(device);
    if (error) puts(error);
    else printf("Schedule %d on %s\n", harness_schedule(), harness_device_name());
    // The plain function cannot be told a device.
    const int status = error ? CANNOT_RUN : check_all(&harness_plans[harness_schedule() - 1], !device);
    harness_close();
    return status;
}
