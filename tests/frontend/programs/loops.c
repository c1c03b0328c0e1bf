// Loops, branches and counters in the many ways that people write them.
#include "harness.h"
#include <stddef.h>
#include <stdint.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define BLOCK 8
#define FOR(i, n) for (int i = 0; i < (n); ++i)
enum { HALO = 2 };
static const int SIDE = 16;

void counters_outside(int n, int m, float A[n][m], float B[n][m]) {
  register int i, j;
  for (i = 0; i <= n - 1; ++i)
    for (j = 0; j != m; j = j + 1) B[i][j] = A[i][j] + i - j;
  for (i = 1; n > i; i += 1) B[i][0] += B[i - 1][0];
}

void downward(int n, int m, float A[n][m]) {
  for (int i = n - 1; i > 0; i--)
    for (int j = m - 1; j >= 0; j -= 3) A[i][j] += A[i - 1][j];
}

void unsigned_downward(size_t n, float *x) {
  for (size_t i = n; i-- > 1;) x[i] += x[i - 1];
  for (size_t i = n; i > 0; --i) x[i - 1] *= 2;
}

void unsigned_until_it_wraps(size_t n, float *x) {
  for (size_t i = n - 1; i < n; i--) x[i] += x[i + 1];
}

void unsigned_bound(unsigned n, float *x) {
  for (unsigned i = 0; i < n - 1; i++) x[i] = x[i + 1] - x[i];
}

void unsigned_test(int n, const float *x, float *y) {
  for (int i = 0; i < n; i++)
    for (int k = -2; k <= 2; k++)
      if ((unsigned)(i + k) < (unsigned)n) y[i] += x[i + k];
}

void unsigned_values(unsigned n, uint32_t *x) {
  for (unsigned i = 0; i < n; i++) x[i] = (i - 3) / 5 + (i * 2654435761u >> 7) + (i - n > 4);
}

void narrow_counters(float A[16][16]) {
  for (uint8_t i = 0; i < 16; i++)
    for (short j = 15; j >= i; j--) A[i][j] = A[j][i] * (j - i);
}

void long_counters(long n, int64_t *x) {
  for (long long i = 0; i < n; i += 2) x[i] ^= i << 40;
}

void hand_tiled(int n, int m, float A[n][m], float T[m][n]) {
  for (int ii = 0; ii < n; ii += BLOCK)
    for (int jj = 0; jj < m; jj += BLOCK) {
      const int end = MIN(ii + BLOCK, n);
      for (int i = ii; i < end; i++)
        for (int j = jj; j < jj + BLOCK && j < m; j++) T[j][i] = A[i][j];
    }
}

void guarded_tiles(int n, float *x) {
  for (int i = 0; i < 1e2; i += 4)
    for (int j = 0; j < 4; j++) {
      if (i + j >= n) break;
      static const float turn[4] = {1, -1, 2, -2};
      __builtin_prefetch(&x[i + 16]);
      x[i + j] *= turn[j];
    }
}

void band(int n, const float *x, float *y) {
  FOR(i, n)
    for (int j = MAX(0, i - HALO); j <= MIN(n - 1, i + HALO); j++) y[i] += x[j];
}

void constants(float A[][16]) {
  const int step = 2;
  for (int i = HALO; i < SIDE - HALO; i += step)
    for (int j = 0; j < SIDE / 2; j++) A[i][j] = A[i][SIDE - 1 - j];
}

void derived(int n, int m, const float *x, float *y) {
  int k = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) y[k++] = x[j] * x[i];
}

void two_counters(int n, float *x) {
  for (int i = 0, j = n - 1; i < j; i++, j--) {
    float t = x[i];
    x[i] = x[j];
    x[j] = t;
  }
}

void one_behind(int n, const float *x, float *y) {
  int before = n - 1;
  for (int i = 0; i < n; i++) {
    y[i] = x[i] + x[before];
    before = i;
  }
}

void with_while(int n, float *x) {
  int i = 0;
  while (i < n) {
    x[i] *= 3;
    i += 2;
  }
}

void main_and_rest(int n, const float *x, float *y) {
  int i;
  for (i = 0; i + 1 < n; i += 2) {
    y[i] += x[i];
    y[i + 1] -= x[i + 1];
  }
  for (; i < n; i++) y[i] = 0;
}

void over_a_product(int n, int m, float *x) {
  for (int i = 0; i < n * m; i++) x[i] = x[i] > 0 ? x[i] : 0;
}

void branches(int n, int m, float A[n][m], float B[n][m]) {
  for (int i = 0; i < n; i++) {
    if (i % 3 == 1) continue;
    for (int j = 0; j < m; j++) {
      if (A[i][j] < -0.5f) continue;
      if (j == 0 || j == m - 1)
        B[i][j] = 0;
      else if (A[i][j] > A[i][j - 1])
        B[i][j] = A[i][j + 1];
      else
        B[i][j] = i > 0 ? A[i - 1][j] : -1;
    }
  }
}

void cases(int n, const int *kind, float *x) {
  for (int i = 0; i < n; i++) {
    switch (kind[i] % 6) {
    case 0:
    case 1: x[i] += 1; // falls through
    default: x[i] *= 2; break;
    case 2: continue;
    case 3: {
      const float t = x[i];
      x[i] = t * t;
      break;
    }
    case 4: x[i] = 4;
    }
    x[i] -= 3;
  }
}

void clamped_first(int n, int first, int last, float *x) {
  if (first < 0) first = 0;
  if (last >= n) last = n - 1;
  for (int i = first; i <= last; i++) x[i] += last;
}

void data_around_a_loop(int n, int m, float A[n][m], int twice) {
  for (int i = 0; i < n; i++)
    if (A[i][0] > 0)
      for (int j = 0; j < m; j++) A[i][j] = twice ? -2 * A[i][j] : -A[i][j];
}

float live_after(int n, const float *x, int *where) {
  float best = x[0], last = 0;
  int at = 0;
  for (int i = 1; i < n; i++) {
    last = x[i];
    if (last > best) {
      best = last;
      at = i;
    }
  }
  *where = at;
  return best + last;
}

int compact(int n, const float *x, float *y) {
  int count = 0;
  for (int i = 0; i < n; i++)
    if (x[i] > 0) y[count++] = x[i];
  return count;
}

void shadows(int n, float *x, float t) {
  for (int i = 0; i < n; i++) {
    x[i] += t;
    float t = x[i] * 2;
    for (int i = 0; i < 3; i++) {
      float n = t + i;
      x[i] -= n;
    }
  }
}

void pragmas(int n, int m, float A[n][m], float *total) {
  float sum = 0;
#ifdef _OPENMP
#pragma omp parallel for schedule(static)
#endif
  for (int i = 0; i < n; i++)
#pragma GCC unroll 4
    for (int j = 0; j < m; j++) A[i][j] *= 2;
each_row:
  for (int i = 0; i < n; i++) sum += A[i][0];
  *total = sum;
}

void inside_a_timing_loop(int n, float *x) {
  for (int round = 0; round < 3; round++) {
    for (int i = 1; i < n; i++) x[i] += x[i - 1];
    fflush(stdout);
  }
}

void steps_of_time(int n, float *x) {
  for (float t = 0; t < 1; t += 0.3f) // no braces;
    for (int i = 1; i < n; i++) x[i] += t * x[i - 1];
}

void until_it_settles(int n, float *x) {
  float change;
  do {
    change = 0;
    for (int i = 0; i < n; i++) {
      change += x[i] * x[i];
      x[i] /= 2;
    }
  } while (change > 0.01f);
}

int main(void) {
  RUN(counters_outside(n, m, F0, F1))
  RUN(downward(n, m, F0))
  RUN(unsigned_downward(n - 1, F0))
  RUN(unsigned_until_it_wraps(n - 1, F0))
  RUN(unsigned_bound(n, F0))
  RUN(unsigned_test(n, F0, F1))
  RUN(unsigned_values(n, B0))
  RUN(narrow_counters(F0))
  RUN(long_counters(n, B0))
  RUN(hand_tiled(n, m, F0, F1))
  RUN(guarded_tiles(n, F0))
  RUN(band(n, F0, F1))
  RUN(constants(F0))
  RUN(derived(n, m, F0, F1))
  RUN(two_counters(n, F0))
  RUN(one_behind(n, F0, F1))
  RUN(with_while(n, F0))
  RUN(main_and_rest(n, F0, F1))
  RUN(over_a_product(n, m, F0))
  RUN(branches(n, m, F0, F1))
  RUN(cases(n, I0, F0))
  RUN(clamped_first(n, m - 5, m, F0))
  RUN(data_around_a_loop(n, m, F0, n % 2))
  RUN(floats[1][0] = live_after(n, F0, I0))
  RUN(indices[0][0] = compact(n, F0, F1))
  RUN(shadows(n, F0, 0.5f))
  RUN(pragmas(n, m, F0, F1))
  RUN(inside_a_timing_loop(n, F0))
  RUN(steps_of_time(n, F0))
  RUN(until_it_settles(n, F0))
}
