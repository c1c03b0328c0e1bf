// 16-bit floating types. The suite narrow_types reads this with __bf16 too.
#include "harness.h"
#include <stdint.h>
#include <string.h>

typedef _Float16 half;
typedef struct { half scale; int8_t packed[6]; } Block;
typedef struct { int count; half *data; half gain; } Signal;

static half halved(half x) { return x * 0.51f; }
static half polynomial(float x) {
  half y = x;
  y *= x;
  y += 0.3f;
  y *= x;
  y -= 0.7f;
  return y * 1.1f;
}

static float by_union(uint16_t bits) {
  union { uint32_t whole; float number; } both = {(uint32_t)bits << 16};
  return both.number;
}

static float by_copy(uint16_t bits) {
  uint32_t whole = bits;
  float number;
  whole <<= 16;
  memcpy(&number, &whole, sizeof number);
  return number;
}

void product(int n, int m, const half A[n][m], const half *B, half C[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int k = 0; k < m; k++) sum += (float)A[i][k] * (float)B[k * n + j];
      C[i][j] = (half)sum;
    }
}

void updates(int n, half alpha, const half *x, half *y) {
  for (int i = 0; i < n; i++) y[i] += alpha * x[i] * x[i];
}

void casts(int n, const float *x, float *y) {
  for (int i = 0; i < n; i++) y[i] = x[i] > 0 ? (float)(half)(x[i] * 3) * 0.7f : (float)(half)x[i];
}

void through_helpers(int n, const float *x, float *y) {
  for (int i = 0; i < n; i++) y[i] = (float)halved(x[i]) + (float)polynomial(x[i]);
}

void temporaries(int n, const float *x, float *y) {
  half kept[n];
  for (int i = 0; i < n; i++) kept[i] = x[i] * 0.3f;
  for (int i = 0; i < n; i++) {
    half t = (float)kept[n - 1 - i] + x[i];
    y[i] = t;
  }
}

half running_total(int n, const half *x) {
  half total = 0;
  for (int i = 0; i < n; i++) total += x[i];
  return total;
}

void copy_and_clear(int n, int m, half A[n][m], half B[n][m]) {
  for (int i = 0; i < n; i++) {
    memcpy(B[i], A[i], m * sizeof(half));
    memset(A[i], 0, m * sizeof(half));
  }
}

void blocks(int n, const Block *b, float y[n][6]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 6; j++) y[i][j] = (float)b[i].scale * b[i].packed[j];
}

void fields(Signal *s) {
  for (int i = 0; i < s->count; i++) s->data[i] *= s->gain;
}

void bits_in_integers(int n, int m, const uint16_t A[n][m], const uint16_t *x, float *y) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) y[i] += by_union(A[i][j]) * by_copy(x[j]);
}

// These bits are numbers below 2 in either type.
#define RUN16(...) RUN(for (int at = 1; at < 3 * 8 * CELLS; at += 2) \
                         bytes[at / (8 * CELLS)][at % (8 * CELLS)] = (bytes[at / (8 * CELLS)][at % (8 * CELLS)] & 0x87) | 0x38; \
                       __VA_ARGS__)

int main(void) {
  RUN16(product(n, m, B0, B1, B2))
  RUN16(updates(n, *(half *)B2, B0, B1))
  RUN16(casts(n, F0, F1))
  RUN16(through_helpers(n, F0, F1))
  RUN16(temporaries(n, F0, F1))
  RUN16(*(half *)B1 = running_total(n, B0))
  RUN16(copy_and_clear(n, m, B0, B1))
  RUN16(blocks(n, B0, F0))
  RUN16(fields(&(Signal){n, B0, *(half *)B1}))
  RUN16(bits_in_integers(n, m, B0, B1, F0))
}
