// What the host code for OpenCL and for Vulkan have in common. After an error, every call does nothing until the next
// host_begin, so a launch reads straight through and is checked once, by host_end.
#pragma once

#include "device_name.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *name;
    size_t group[3]; // All 0 leaves it to the driver.
    unsigned axes;
    long long local_bytes;
    int converts;      // It only converts an array, and is no part of the kernel's time.
    const void *spirv; // For Vulkan.
    size_t spirv_bytes;
} host_kernel;

typedef struct {
    const host_kernel *kernels;
    int kernel_count;
    int is_strict;      // Its results depend on every rounding.
    const char *source; // For OpenCL.
    size_t source_bytes;
} host_schedule;

typedef enum { HOST_IS_VALUE, HOST_IS_BUFFER, HOST_IS_READ_IMAGE, HOST_IS_WRITTEN_IMAGE, HOST_IS_LOCAL } host_kind;
typedef enum { HOST_I8, HOST_U8, HOST_I16, HOST_U16, HOST_I32, HOST_U32, HOST_F16, HOST_F32 } host_channel;

typedef struct {
    host_kind kind;
    const char *memory;
    const void *value;
    size_t bytes;
} host_argument;

#define HOST_VALUE(type, x) {HOST_IS_VALUE, NULL, &(type){(type)(x)}, sizeof(type)}
#define HOST_BITS(x) {HOST_IS_VALUE, NULL, &(x), sizeof(x)}
#define HOST_BUFFER(name) {HOST_IS_BUFFER, name, NULL, 0}
#define HOST_READ_IMAGE(name) {HOST_IS_READ_IMAGE, name, NULL, 0}
#define HOST_WRITTEN_IMAGE(name) {HOST_IS_WRITTEN_IMAGE, name, NULL, 0}
#define HOST_LOCAL(bytes) {HOST_IS_LOCAL, NULL, NULL, (size_t)host_max(bytes, 1)}

/// The first member of a host.
typedef struct {
    char name[768];
    char error[4096];
    int is_open;
    int schedule; // From 1.
    const host_schedule *code;
    int is_timed;
    double seconds;
} host_state;

typedef struct host host;

/// A buffer of that name and size. It keeps its contents if it has that size already.
static inline void host_buffer(host *h, const char *name, long long bytes);
static inline void host_write(host *h, const char *name, const void *data, long long bytes);
static inline void host_read(host *h, const char *name, void *data, long long bytes);

static inline long long host_min(long long a, long long b) { return a < b ? a : b; }
static inline long long host_max(long long a, long long b) { return a > b ? a : b; }
static inline long long host_floor_div(long long a, long long b) { return (a - (a < 0 ? b - 1 : 0)) / b; }
static inline long long host_count(long long extent) { return host_max(extent, 0); }

static inline float host_from_bf16(const void *bits) {
    uint16_t narrow;
    float x;
    memcpy(&narrow, bits, 2);
    memcpy(&x, &(uint32_t){(uint32_t)narrow << 16}, 4);
    return x;
}

static inline float host_from_f16(const void *bits) {
    uint16_t narrow;
    memcpy(&narrow, bits, 2);
    const uint32_t exponent = narrow & 0x7c00u;
    float x = (float)(narrow & 0x3ff) / 16777216.0f;
    if (exponent) memcpy(&x, &(uint32_t){((narrow & 0x7fffu) << 13) + (exponent == 0x7c00 ? 0x70000000u : 0x38000000u)}, 4);
    return narrow & 0x8000 ? -x : x;
}

static inline int host_failed(const host *h) { return ((const host_state *)h)->error[0] != '\0'; }

/// Only the first error counts.
__attribute__((format(printf, 2, 3))) static inline void host_fail(host *h, const char *format, ...) {
    host_state *state = (host_state *)h;
    va_list values;
    va_start(values, format);
    if (!host_failed(h)) vsnprintf(state->error, sizeof state->error, format, values);
    va_end(values);
}

/// Forgets the last error, unless the device could not be opened.
static inline void host_begin(host *h) {
    host_state *state = (host_state *)h;
    if (state->is_open) state->error[0] = '\0';
    state->seconds = 0;
}

static inline int host_has_work(const host *h, long long x, long long y, long long z) {
    return !host_failed(h) && x > 0 && y > 0 && z > 0;
}

/// Copies between one block and the rows that `levels` tables of pointers lead to. Gives the end of what it copied.
static inline char *host_copy_rows(char *block, void *table, int levels, const long long *extents, size_t row, int in) {
    if (levels == 0) {
        if (table) in ? memcpy(block, table, row) : memcpy(table, block, row);
        return block + row;
    }
    for (long long at = 0; at < extents[0]; at++)
        block = host_copy_rows(block, ((void **)table)[at], levels - 1, extents + 1, row, in);
    return block;
}

/// Writes or reads an array that has a pointer to each row.
static inline void host_move_rows(host *h, const char *name, void *table, int levels, const long long *extents,
                                  long long row_bytes, int writes) {
    long long bytes = row_bytes;
    for (int level = 0; level < levels; level++) bytes *= host_count(extents[level]);
    if (host_failed(h) || !table || bytes <= 0) return;
    char *block = calloc(1, (size_t)bytes);
    if (!block) host_fail(h, "There is no memory for a copy of %s.", name);
    if (!writes) host_read(h, name, block, bytes);
    if (!host_failed(h)) host_copy_rows(block, table, levels, extents, (size_t)row_bytes, writes);
    if (writes) host_write(h, name, block, bytes);
    free(block);
}
