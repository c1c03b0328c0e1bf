// The kernel may fuse or reorder arithmetic, so its results are held against the original's with a tolerance: a few
// roundings, and a multiple of how far the original itself moves when it rounds up or down.
#include "harness.h"

#include <fenv.h>
#include <math.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE = 4096, MARGIN_BYTE = 0x7e, ROUNDINGS = 32, NOISE_FACTOR = 64, NARROW_STEPS = 4 };
/// A difference above this share of a cell's size is no evidence, however noisy the cell.
static const double largest_share = 1e-3;

static const size_t cell_bytes[] = {1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 2, 2};

static void *allocated(void *memory) {
    if (memory) return memory;
    fputs("There is not enough memory.\n", stderr);
    exit(1);
}

static int is_floating(harness_type type) { return type >= HARNESS_F32; }
static int fraction_bits(harness_type narrow) { return narrow == HARNESS_F16 ? 10 : 7; }
static int least_exponent(harness_type narrow) { return narrow == HARNESS_F16 ? -14 : -126; }

/// The exponent of the last bit that a 16-bit type has for this number.
static int last_bit(harness_type narrow, double x) {
    const int own = x == 0 ? -1000 : ilogb(x);
    return (own > least_exponent(narrow) ? own : least_exponent(narrow)) - fraction_bits(narrow);
}

/// Towards zero, so that a number stays in its range.
static double fitted(harness_type type, double x) {
    if (type != HARNESS_F16 && type != HARNESS_BF16) return x;
    return ldexp(trunc(ldexp(x, -last_bit(type, x))), last_bit(type, x));
}

static uint16_t narrow_bits(harness_type narrow, double fitting) {
    if (isinf(fitting)) return (uint16_t)((fitting < 0 ? 0xffff : 0x7fff) >> fraction_bits(narrow) << fraction_bits(narrow));
    const int last = last_bit(narrow, fitting), above_least = last + fraction_bits(narrow) - least_exponent(narrow);
    return (uint16_t)((fitting < 0 ? 0x8000 : 0) | ((above_least << fraction_bits(narrow)) + (int)ldexp(fabs(fitting), -last)));
}

static double narrow_value(harness_type narrow, uint16_t bits) {
    const int digits = fraction_bits(narrow), exponent = (bits & 0x7fff) >> digits, fraction = bits & ((1 << digits) - 1);
    double size = ldexp(fraction + (exponent > 0 ? 1 << digits : 0), (exponent > 0 ? exponent - 1 : 0) + least_exponent(narrow) - digits);
    if (exponent == 0x7fff >> digits) size = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -size : size;
}

#define EACH_PLAIN_TYPE(DO) \
    DO(I8, int8_t) DO(U8, uint8_t) DO(I16, int16_t) DO(U16, uint16_t) DO(I32, int32_t) DO(U32, uint32_t) \
    DO(I64, int64_t) DO(U64, uint64_t) DO(F32, float) DO(F64, double)

static double get(const harness_array *array, size_t at) {
#define GET(name, type) case HARNESS_##name: return (double)((const type *)array->cells)[at];
    switch (array->type) {
        EACH_PLAIN_TYPE(GET)
    default: return narrow_value(array->type, ((const uint16_t *)array->cells)[at]);
    }
}

static void set(const harness_array *array, size_t at, double value) {
#define SET(name, type) case HARNESS_##name: ((type *)array->cells)[at] = (type)value; return;
    switch (array->type) {
        EACH_PLAIN_TYPE(SET)
    default: ((uint16_t *)array->cells)[at] = narrow_bits(array->type, value);
    }
}

static uint64_t scramble(uint64_t x) {
    for (int round = 0; round < 2; round++) {
        x = (x + 1) * 0x9e3779b97f4a7c15u;
        x ^= x >> 29;
    }
    return x;
}

/// Small enough that long sums of products do not overflow an int.
static double integer_value(const harness_argument *argument, harness_kind kind, uint64_t bits) {
    const int is_unsigned = argument->type % 2 == 1;
    const int top = kind == HARNESS_FAINT ? 2 : cell_bytes[argument->type] > 1 ? 30 : is_unsigned ? 255 : 127;
    const int size = 1 + (int)(bits % (unsigned)top);
    return is_unsigned || argument->is_positive || kind == HARNESS_DOMINANT || bits >> 63 ? size : -size;
}

/// Sixteenths, whose products are exact. Tame data is positive, and its matrices are symmetric with a strong diagonal.
static double real_value(const harness_argument *argument, const long long *shape, harness_kind kind, uint64_t seed, size_t at) {
    const size_t columns = argument->axes > 0 ? (size_t)shape[argument->axes - 1] : 1;
    const size_t rows = argument->axes > 1 ? (size_t)shape[argument->axes - 2] : 1;
    if (kind == HARNESS_COARSE) return (double)(1 + scramble(seed + at) % 16) / (scramble(seed + at) >> 63 ? 16 : -16);
    const size_t row = at / columns % rows, column = at % columns, low = row < column ? row : column;
    const double value = (double)(1 + scramble(seed + at - row * columns - column + ((uint64_t)low << 32) + row + column - low) % 16) / 16;
    const double small = ldexp(0.125, -ilogb((double)(rows > columns ? rows : columns)));
    if (argument->axes > 1) return row == column ? 1 + value : 2 * small * value;
    return kind == HARNESS_FAINT ? small * value : value * 15 / 16;
}

static void fill(const harness_array *array, const harness_argument *argument, const harness_setting *setting, int position, harness_kind kind) {
    const uint64_t seed = scramble((uint64_t)position * HARNESS_KINDS + kind);
    const harness_array given = {.type = argument->type, .cells = (unsigned char *)argument->contents};
    const long long low = argument->is_positive && setting->low < 1 ? 1 : setting->low;
    const int width = 8 * (int)cell_bytes[argument->type] - (argument->type % 2 == 0);
    const long long high = width < 32 && setting->high >> width > 0 ? (1ll << width) - 1 : setting->high;
    for (size_t at = 0; at < array->count; at++) {
        double value;
        if (argument->contents) value = get(&given, at);
        else if (setting->has_value) value = setting->value;
        else if (setting->has_range) value = (double)(low + (high > low ? (long long)(scramble(seed + at) % (uint64_t)(high - low + 1)) : 0));
        else if (!argument->is_array) value = is_floating(argument->type) ? (3 + position * 3 % 7) / 16.0 : 2 + position * 3 % 7;
        else if (is_floating(argument->type)) value = real_value(argument, setting->shape, kind, seed, at);
        else value = integer_value(argument, kind, scramble(seed + at));
        set(array, at, isfinite(value) ? fitted(argument->precision, value) : value);
    }
}

/// One block holds the pointers of all levels, outermost first.
static void **row_tables(const harness_array *array, int levels, const long long *shape) {
    size_t total = 1, rows = 1;
    for (int level = 0; level < levels; level++) total += rows *= (size_t)shape[level];
    void **block = allocated(calloc(total, sizeof *block)), **table = block;
    rows = 1;
    for (int level = 0; level < levels; level++, table += rows) {
        rows *= (size_t)shape[level];
        for (size_t row = 0; row < rows; row++)
            table[row] = level + 1 < levels ? (void *)(table + rows + row * (size_t)shape[level + 1]) : array->cells + row * (array->bytes / rows);
    }
    return block;
}

static size_t rounded_up(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }
static size_t block_bytes(const harness_array *array) { return rounded_up(array->bytes, PAGE) + 2 * PAGE; }

harness_data harness_make(const harness_plan *plan, const harness_case *which, harness_kind kind, int for_original) {
    const size_t count = (size_t)plan->argument_count;
    const harness_data data = {plan->argument_count, allocated(calloc(count, sizeof(harness_array))), allocated(calloc(count, sizeof(void *)))};
    for (int at = 0; at < data.count; at++) {
        const harness_argument *argument = &plan->arguments[at];
        const harness_setting *setting = &which->settings[at];
        harness_array *array = &data.arrays[at];
        array->type = for_original ? argument->type : argument->stored;
        array->count = 1;
        for (int axis = 0; axis < argument->axes; axis++) array->count *= (size_t)setting->shape[axis];
        array->bytes = array->count * cell_bytes[array->type];
        // It ends near the end of a page, as it did when it was measured.
        array->block = memset(allocated(aligned_alloc(PAGE, block_bytes(array))), MARGIN_BYTE, block_bytes(array));
        array->cells = array->block + block_bytes(array) - PAGE - rounded_up(array->bytes, 64);
        fill(array, argument, setting, at, kind);
        if (argument->tables > 0 && !for_original) array->rows = row_tables(array, argument->tables, setting->shape);
        data.arguments[at] = array->rows ? (void *)array->rows : array->cells;
    }
    return data;
}

void harness_free(harness_data *data) {
    for (int at = 0; at < data->count; at++) {
        free(data->arrays[at].block);
        free(data->arrays[at].rows);
    }
    free(data->arrays);
    free(data->arguments);
    *data = (harness_data){0, NULL, NULL};
}

typedef struct {
    const harness_plan *plan;
    harness_data data;
    int rounding;
} original_call;

static void *call_original(void *argument) {
    const original_call *call = argument;
    fesetround(call->rounding);
    call->plan->original(call->data.arguments);
    return NULL;
}

/// On a thread with the largest stack to be had, as the original may keep large local arrays there.
static harness_data run_original(const harness_plan *plan, const harness_case *which, harness_kind kind, int rounding) {
    original_call call = {plan, harness_make(plan, which, kind, 1), rounding};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    for (size_t bytes = (size_t)1 << (sizeof bytes > 4 ? 32 : 30);; bytes /= 2) {
        if (bytes < (size_t)1 << 20) allocated(NULL);
        if (pthread_attr_setstacksize(&attributes, bytes) == 0 && pthread_create(&thread, &attributes, call_original, &call) == 0) break;
    }
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    return call.data;
}

typedef struct {
    const harness_plan *plan;
    const harness_case *which;
    harness_kind kind;
    harness_data inputs, got, wanted;
    harness_data up, down; // The original with other roundings, once they are needed.
} trial;

/// Results that are not finite, or that only repeat the inputs, would pass too easily.
static int has_evidence(const trial *t) {
    int changed = 0;
    for (int at = 0; at < t->wanted.count; at++) {
        for (size_t cell = 0; t->plan->arguments[at].is_written && cell < t->wanted.arrays[at].count; cell++) {
            const double value = get(&t->wanted.arrays[at], cell);
            if (!isfinite(value)) return 0;
            changed |= value != get(&t->inputs.arrays[at], cell);
        }
    }
    return changed;
}

static double noise_of(const trial *t, int at, size_t cell) {
    const double wanted = get(&t->wanted.arrays[at], cell);
    const double noise = fmax(fabs(get(&t->up.arrays[at], cell) - wanted), fabs(get(&t->down.arrays[at], cell) - wanted));
    return isnan(noise) ? INFINITY : noise;
}

static harness_verdict compare(trial *t, int at) {
    const harness_array *got = &t->got.arrays[at], *wanted = &t->wanted.arrays[at];
    const size_t bytes = cell_bytes[got->type];
    const int is_real = is_floating(got->type);
    const double narrow = NARROW_STEPS * t->plan->narrow_epsilon;
    const double epsilon = ROUNDINGS * (got->type == HARNESS_F64 ? 0x1p-52 : 0x1p-23) + narrow;
    double mean_size = 0, mean_noise = -1;
    harness_verdict verdict = HARNESS_SAME;
    for (size_t cell = 0; cell < got->count; cell++) mean_size += fabs(get(wanted, cell)) / (double)got->count;
    for (size_t cell = 0; cell < got->count; cell++) {
        const double distance = fabs(get(got, cell) - get(wanted, cell)), size = fmax(mean_size, fabs(get(wanted, cell)));
        if (is_real ? distance <= epsilon * size + 0x1p-126 : memcmp(got->cells + cell * bytes, wanted->cells + cell * bytes, bytes) == 0)
            continue;
        if (t->up.count == 0) {
            t->up = run_original(t->plan, t->which, t->kind, FE_UPWARD);
            t->down = run_original(t->plan, t->which, t->kind, FE_DOWNWARD);
        }
        if (mean_noise < 0) {
            mean_noise = 0;
            for (size_t each = 0; each < got->count; each++) mean_noise += noise_of(t, at, each) / (double)got->count;
        }
        const double noise = is_real ? fmax(mean_noise, noise_of(t, at, cell)) : noise_of(t, at, cell);
        const int is_unstable = is_real && noise > largest_share * size;
        if (noise == 0 || !(distance <= NOISE_FACTOR * noise + (is_real ? epsilon * size : 0) || (is_unstable && !isfinite(distance)))) {
            printf("At %s, cell %zu of %s is %.9g where the original gives %.9g.\n", t->which->sizes, cell,
                   t->plan->arguments[at].name, get(got, cell), get(wanted, cell));
            return HARNESS_WRONG;
        }
        if (is_real && !(distance <= fmax(largest_share, narrow) * size)) verdict = HARNESS_NO_EVIDENCE;
    }
    return verdict;
}

/// Whether all bytes that the kernel has no business with are as they were.
static int keeps_to_itself(const trial *t, int at) {
    const harness_array *after = &t->got.arrays[at], *before = &t->inputs.arrays[at];
    const size_t start = (size_t)(after->cells - after->block), end = start + (t->plan->arguments[at].is_written ? after->bytes : 0);
    if (memcmp(after->block, before->block, start) == 0 && memcmp(after->block + end, before->block + end, block_bytes(after) - end) == 0)
        return 1;
    printf("At %s, the kernel wrote in or near %s where the original does not.\n", t->which->sizes, t->plan->arguments[at].name);
    return 0;
}

harness_verdict harness_try(const harness_plan *plan, const harness_case *which, harness_kind kind, int plainly) {
    trial t = {.plan = plan, .which = which, .kind = kind, .inputs = harness_make(plan, which, kind, 0),
               .got = harness_make(plan, which, kind, 0), .wanted = run_original(plan, which, kind, FE_TONEAREST)};
    const char *error = plainly ? NULL : harness_pack(t.got.arguments);
    if (plainly) harness_run_plainly(t.got.arguments);
    else if (!error) error = harness_run(t.got.arguments);
    if (error) printf("At %s: %s\n", which->sizes, error);
    const int is_evident = has_evidence(&t);
    harness_verdict verdict = error ? HARNESS_FAILED : is_evident ? HARNESS_SAME : HARNESS_NO_EVIDENCE;
    for (int at = 0; at < plan->argument_count && verdict < HARNESS_WRONG; at++) {
        const harness_verdict own = !keeps_to_itself(&t, at) ? HARNESS_WRONG
                                    : is_evident && plan->arguments[at].is_written ? compare(&t, at) : HARNESS_SAME;
        if (own > verdict) verdict = own;
    }
    harness_data *all[] = {&t.inputs, &t.got, &t.wanted, &t.up, &t.down};
    for (size_t each = 0; each < sizeof all / sizeof *all; each++) harness_free(all[each]);
    return verdict;
}

harness_verdict harness_try_some(const harness_plan *plan, const harness_case *which, harness_kind *kind) {
    harness_verdict verdict = HARNESS_NO_EVIDENCE;
    for (int each = 0; each < HARNESS_KINDS && verdict == HARNESS_NO_EVIDENCE; each++) {
        *kind = (harness_kind)((each + plan->needs_tame_data) % HARNESS_KINDS);
        verdict = harness_try(plan, which, *kind, 0);
    }
    return verdict;
}
