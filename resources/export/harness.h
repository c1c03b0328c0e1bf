// What the self-check and the benchmark share: test data, and the comparison with the original.
#pragma once

#include <stddef.h>

enum { HARNESS_MOST_AXES = 12 };

typedef enum {
    HARNESS_I8, HARNESS_U8, HARNESS_I16, HARNESS_U16, HARNESS_I32, HARNESS_U32, HARNESS_I64, HARNESS_U64,
    HARNESS_F32, HARNESS_F64, HARNESS_F16, HARNESS_BF16
} harness_type;

typedef struct {
    const char *name;
    harness_type type;      // As the original takes it.
    harness_type stored;    // As the kernel takes it.
    harness_type precision; // Its values fit this type.
    int is_array, is_written, is_positive;
    int axes;
    int tables;           // The levels of pointers to its rows.
    const void *contents; // If it is a table of the source's.
} harness_argument;

/// One argument in one case.
typedef struct {
    long long shape[HARNESS_MOST_AXES];
    int has_value, has_range;
    double value;
    long long low, high; // For data that ends up in subscripts.
} harness_setting;

typedef struct {
    const char *sizes;
    const harness_setting *settings;
} harness_case;

/// How one schedule is checked.
typedef struct {
    void (*original)(void **arguments);
    const harness_argument *arguments;
    int argument_count;
    const harness_case *cases; // The last is the one that was timed.
    int case_count;
    int needs_tame_data;   // It divides by its data, or takes roots or logarithms.
    double narrow_epsilon; // If results are rounded to 16 bits, the step of that type.
    int threads;
    double seconds; // As measured before the export; 0 if there was no time.
} harness_plan;

// These are in cases.c.
extern const harness_plan harness_plans[];
extern const char harness_measured_on[];

// These are in calls.c. Those that give a text give null, or else an error.
extern const int harness_is_on_device;
const char *harness_open(const char *device);
const char *harness_device_name(void);
int harness_schedule(void);
const char *harness_pack(void **arguments);
const char *harness_run(void **arguments);
/// Calls the function that has the original's parameters.
void harness_run_plainly(void **arguments);
/// Of the last run, on a compute device's own clock; 0 if there is none.
double harness_device_seconds(void);
void harness_close(void);

// These are in harness.c.
typedef enum { HARNESS_COARSE, HARNESS_DOMINANT, HARNESS_FAINT, HARNESS_KINDS } harness_kind;

typedef struct {
    harness_type type;
    size_t count, bytes;
    unsigned char *block, *cells;
    void **rows;
} harness_array;

typedef struct {
    int count;
    harness_array *arrays;
    void **arguments;
} harness_data;

harness_data harness_make(const harness_plan *plan, const harness_case *which, harness_kind kind, int for_original);
void harness_free(harness_data *data);

typedef enum { HARNESS_SAME, HARNESS_NO_EVIDENCE, HARNESS_WRONG, HARNESS_FAILED } harness_verdict;

/// Runs the original and the kernel on one kind of data, and prints what is wrong.
harness_verdict harness_try(const harness_plan *plan, const harness_case *which, harness_kind kind, int plainly);
/// The same on one kind after another until there is evidence, which `kind` then tells.
harness_verdict harness_try_some(const harness_plan *plan, const harness_case *which, harness_kind *kind);
