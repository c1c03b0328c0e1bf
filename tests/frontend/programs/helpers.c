// Calls of helpers, of macros and of the standard library.
#include "harness.h"
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#define SWAP(a, b) do { float kept = a; a = b; b = kept; } while (0)
#define SQUARE(x) ((x) * (x))
#define LOOSE 2 + 1

static int calls;

static inline int at(int row, int column, int width) { return row * width + column; }
static inline int smaller(int a, int b) { return a < b ? a : b; }
static float relu(float x) { return x > 0 ? x : 0; }
static float counted(float x) { return x * ++calls; }

static int clamp(int x, int low, int high) {
  if (x < low) return low;
  if (x > high) return high;
  return x;
}

static uint8_t saturate(int x) { return clamp(x, 0, 255); }

static void exchange(float *a, float *b) {
  float t = *a;
  *a = *b;
  *b = t;
}

static float dot(const float *a, const float *b, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) sum += a[i] * b[i];
  return sum;
}

void small_helpers(int n, int m, const float *in, float *out) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < smaller(m, i + 4); j++) out[at(i, j, m)] = relu(in[at(i, j, m)]) + relu(-out[at(i, j, m)]);
}

void clamped_edges(int n, const uint8_t *in, uint8_t *out) {
  for (int i = 0; i < n; i++) out[i] = saturate(3 * in[i] - in[clamp(i - 1, 0, n - 1)] - in[clamp(i + 1, 0, n - 1)]);
}

void helper_with_a_loop(int n, int m, const float *A, const float *x, float *y) {
  for (int i = 0; i < n; i++) y[i] = dot(A + i * m, x, m) - dot(x, x, m);
}

void exchanges(int n, float *x, float *y) {
  for (int i = 0; i + 1 < n; i++) {
    if (x[i] > x[i + 1]) exchange(&x[i], x + i + 1);
    SWAP(y[i], y[i + 1]);
  }
}

void side_effects(int n, float *x, float *y) {
  for (int i = 0; i < n; i++) x[i] = y[i] = counted(x[i]);
}

void loose_macro(int n, float *x) {
  for (int i = 0; i < n * LOOSE; i++) x[i] = SQUARE(x[i] + 1) * LOOSE;
}

void softmax(int n, float *x) {
  float largest = -INFINITY, sum = FLT_MIN;
  for (int i = 0; i < n; i++) largest = fmaxf(largest, x[i]);
  for (int i = 0; i < n; i++) sum += x[i] = expf(x[i] - largest);
  for (int i = 0; i < n; i++) x[i] /= sum;
}

void mixed_precision(int n, const int *k, float *x) {
  for (int i = 0; i < n; i++) x[i] = sqrt(fabs(x[i])) * 0.1 + cos(2 * M_PI * i / n) + pow(x[i], 2) + abs(k[i] - 3);
}

int main(void) {
  RUN(small_helpers(n, m, F0, F1))
  RUN(clamped_edges(n, B0, B1))
  RUN(helper_with_a_loop(n, m, F0, F1, F2))
  RUN(exchanges(n, F0, F1))
  RUN(side_effects(n, F0, F1))
  RUN(loose_macro(n, F0))
  RUN(softmax(n, F0))
  RUN(mixed_precision(n, I0, F0))
}
