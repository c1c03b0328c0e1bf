// Arrays, pointers and subscripts.
#include "harness.h"
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define N 12
typedef double real;
typedef float row_t[N];

static float grid[N][N];
float gain = 1.5f;

void leading_dimensions(int n, int m, const float *A, int lda, float *B, int ldb) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) B[i + j * ldb] += A[i * lda + j];
}

void flat_stencil(int n, int m, const real *restrict in, real *restrict out) {
  for (int y = 1; y < n - 1; y++)
    for (int x = 1; x < m - 1; x++) {
      int at = y * m + x;
      out[at] = in[at - 1] + in[at + 1] + in[at - m] + in[(y + 1) * m + x];
    }
}

void channels(int n, int m, const uint8_t *rgb, uint8_t *grey) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < m; x++) {
      const uint8_t *pixel = &rgb[(y * m + x) * 3];
      grey[y * m + x] = (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) >> 8;
    }
}

void three_axes(int n, int m, int depth, const float *in, float *out) {
  for (int c = 0; c < depth; c++)
    for (int y = 0; y < n; y++)
      for (int x = 0; x < m; x++) out[(y * m + x) * depth + c] = in[c * n * m + y * m + x];
}

void strided(int n, const float *x, int incx, float *y, int incy) {
  for (int i = 0; i < n; i++) y[i * incy] += x[i * incx];
}

void packed_triangle(int n, const float *L, float *y) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) y[i] += L[i * (i + 1) / 2 + j];
}

void row_pointers(int n, int m, float **A, float *const *B) {
  for (int i = 1; i < n; i++) {
    float *row = A[i];
    for (int j = 0; j < m; j++) row[j] = *(*(B + i) + j) + A[i - 1][j];
  }
}

void plane_pointers(int n, int m, float ***A) {
  for (int p = 0; p < 2; p++)
    for (int i = 0; i < n / 2; i++)
      for (int j = 0; j < m; j++) A[p][i][j] += p + i;
}

void optional(int n, int m, const float *bias, float *copy, float *y) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      y[i * m + j] += bias ? bias[j] : 1;
      if (copy != NULL && j > 0) copy[i * m + j] = y[i * m + j];
    }
}

void walking(int n, int m, const float *in, float *out) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int j = 0; j < m; j++) sum += *in++;
    *out++ = sum;
  }
}

void pointer_counter(int n, float *x) {
  for (float *p = x, *end = x + n; p != end; ++p) *p = -*p;
}

void count_down(int n, const short *from, short *to) {
  while (n--) *to++ = *from++ >> 1;
}

void same_memory(int n, float *x) {
  float *later = x + 1;
  for (int i = 0; i < n; i++) later[i] += x[i];
}

void cast_once(int n, int m, void *memory) {
  float(*A)[m] = memory;
  for (int i = 0; i < n; i++)
    for (int j = 1; j < m; j++) A[i][j] -= A[i][j - 1];
}

void globals(row_t *out) {
  for (int i = 0; i < N; i++)
    for (size_t j = 0; j < sizeof grid[0] / sizeof grid[0][0]; j++) out[i][j] = grid[j][i] += gain * out[i][j];
}

void local_arrays(int n, int m, float A[n][m]) {
  static const float weights[3] = {0.25f, 0.5f, 0.25f};
  for (int i = 0; i < n; i++) {
    float copy[m], sums[2] = {0}, signs[] = {1, -1};
    for (int j = 0; j < m; j++) sums[j % 2] += copy[j] = A[i][j];
    for (int j = 1; j < m - 1; j++)
      for (int k = 0; k < 3; k++) A[i][j] += weights[k] * copy[j + k - 1] * sums[j & 1] * signs[k / 2];
  }
}

void divided_subscripts(int n, const float *x, float *y) {
  for (int i = 0; i < n; i++) y[i] = x[i / 4] + x[(i + 3) % 8] + x[i >> 1] + x[(i - 2) & 7] + x[i << 1] + x[(i + 1) % n];
}

void nibbles(int n, int m, const uint8_t *packed, int8_t *out) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < m; k++) out[i * m + k] = (int8_t)((packed[(i * m + k) / 2] >> (k & 1) * 4 & 0xF) - 8);
}

void all_widths(int n, int8_t *a, uint16_t *b, uint64_t *c, double *d) {
  for (int i = 0; i < n; i++) {
    a[i] += (b[i] & 0x0ff0) >> 3;
    b[i] = ~b[i] * (uint32_t)a[i] % 1000;
    c[i] = c[i] << 7 | c[i] >> 57 | 1ULL << (b[i] & 63);
    d[i] += (float)(int16_t)b[i] / 3 + (c[i] > INT64_MAX) + 'a';
  }
}

void histogram(int n, const uint8_t *pixels, int *counts) {
  for (int i = 0; i < n; i++) counts[pixels[i]]++;
}

void gather_and_scatter(int n, int m, const int *from, const int *to, const float *x, float *y) {
  for (int i = 0; i < n; i++) {
    const float *row = x + from[i] * m;
    for (int j = 0; j < m; j++) y[to[i] * m + j] += row[j];
  }
}

void flags(int n, const float *x, bool *positive) {
  for (int i = 0; i < n; i++) {
    bool large = (int)(x[i] * 10) + 1;
    positive[i] = large && x[i] > 0;
  }
}

void clear_and_copy(int n, int m, float A[n][m], float B[n][m]) {
  for (int i = 0; i < n; i++) {
    memcpy(B[i], A[i], m * sizeof(float));
    memset(A[i], 0, m * sizeof A[0][0]);
  }
}

int main(void) {
  RUN(leading_dimensions(n, m, F0, m + 3, F1, n + 1))
  RUN(leading_dimensions(n, m, F0, m / 2, F1, n / 2))
  RUN(flat_stencil(n, m, D0, D1))
  RUN(channels(n, m, B0, B1))
  RUN(three_axes(n, m, 3, F0, F1))
  RUN(strided(n, F0, 2, F1, n % 3))
  RUN(packed_triangle(n, F0, F1))
  RUN(row_pointers(n, m, rows[0], rows[1]))
  RUN(plane_pointers(n, m, (float **[]){rows[2], rows[0]}))
  RUN(optional(n, m, n % 3 ? F0 : 0, m % 2 ? F1 : 0, F2))
  RUN(walking(n, m, F0, F1))
  RUN(pointer_counter(n, F0))
  RUN(count_down(n, B0, B1))
  RUN(same_memory(n, F0))
  RUN(cast_once(n, m, F0))
  RUN(globals(F0))
  RUN(local_arrays(n, m, F0))
  RUN(divided_subscripts(n, F0, F1))
  RUN(nibbles(n, m, B0, B1))
  RUN(all_widths(n, B0, B1, B2, D0))
  RUN(histogram(n, B0, I0))
  RUN(gather_and_scatter(n, m, I0, I1, F0, F1))
  RUN(flags(n, F0, B0))
  RUN(clear_and_copy(n, m, F0, F1))
}
