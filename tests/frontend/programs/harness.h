// Lets a program call each of its kernels on fresh data at several sizes, and print a checksum of what they leave.
#include <stdio.h>

enum { CELLS = 8192 };
static float floats[3][CELLS];
static double doubles[2][CELLS];
static int indices[2][CELLS];
static unsigned char bytes[3][8 * CELLS] __attribute__((aligned(64)));
static float* rows[3][64];

// These convert to any pointer, in C.
#define F0 (void*)floats[0]
#define F1 (void*)floats[1]
#define F2 (void*)floats[2]
#define D0 (void*)doubles[0]
#define D1 (void*)doubles[1]
#define I0 (void*)indices[0]
#define I1 (void*)indices[1]
#define B0 (void*)bytes[0]
#define B1 (void*)bytes[1]
#define B2 (void*)bytes[2]

static void refill(int indexLimit) {
    unsigned state = 1;
#define NEXT ((state = state * 1664525u + 1013904223u) >> 16)
    for (int at = 0; at < 3 * CELLS; at++) {
        floats[at % 3][at / 3] = NEXT / 32768.0f - 1;
        doubles[at % 2][at / 3] = NEXT / 32768.0 - 1;
        indices[at % 2][at / 3] = NEXT % indexLimit;
    }
    for (int at = 0; at < 3 * 8 * CELLS; at++)
        bytes[at % 3][at / 3] = NEXT;
#undef NEXT
    // Backwards and with gaps, so that no code can take the rows for one block.
    for (int at = 0; at < 3 * 64; at++)
        rows[at % 3][at / 3] = floats[at % 3] + 100 * (63 - at / 3);
}

static unsigned checksum(const void* memory, size_t size) {
    unsigned sum = 0;
    for (size_t at = 0; at < size; at++)
        sum = sum * 31 + ((const unsigned char*)memory)[at];
    return sum;
}

static void report(const char* call, int n, int m) {
    printf("%s at %d, %d: %x %x %x %x\n", call, n, m, checksum(floats, sizeof floats),
           checksum(doubles, sizeof doubles), checksum(indices, sizeof indices), checksum(bytes, sizeof bytes));
}

static const int sizes[][2] = {{1, 1}, {2, 6}, {7, 3}, {19, 12}, {33, 32}};

#define RUN(...)                                                                                                       \
    for (int set = 0; set < 5; set++) {                                                                                \
        const int n = sizes[set][0], m = sizes[set][1];                                                                \
        refill(n);                                                                                                     \
        __VA_ARGS__;                                                                                                   \
        report(#__VA_ARGS__, n, m);                                                                                    \
    }
