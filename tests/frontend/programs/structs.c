// Arrays of structs, structs that hold sizes and pointers, and structs as values.
#include "harness.h"
#include <stdint.h>

typedef struct { float x, y, z; } Vec;
typedef struct { float re, im; } Complex;
struct Particle { Vec at, speed; float mass; };
struct Body { double at[3], speed[3]; };
typedef struct { uint8_t r, g, b; } Pixel;
typedef struct { float scale; uint8_t packed[16]; } Block;
typedef struct { int rows, columns; float *data; } Matrix;
typedef struct { struct { int count; } shape; Vec *points; float bias[4], total; } Cloud;

static struct { float value; int hits; } table[16];
static Vec gravity = {0, -9.8f, 0};

static Complex multiply(Complex a, Complex b) { return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }
static float length2(const Vec *v) { return v->x * v->x + v->y * v->y + v->z * v->z; }
static float get(Matrix a, int i, int j) { return a.data[i * a.columns + j]; }
static void set(Matrix *a, int i, int j, float value) { a->data[i * a->columns + j] = value; }

static Complex add(Complex a, Complex b) {
  a.re += b.re;
  a.im += b.im;
  return a;
}

static void mirror(Complex from, Complex *to) {
  to->re = from.im;
  to->im = from.re;
}

void move(int n, struct Particle *p, float dt) {
  for (int i = 0; i < n; i++) {
    struct Particle *own = &p[i];
    own->speed.y += gravity.y * dt;
    p[i].at.x += p[i].speed.x * dt;
    p[i].at.y += own->speed.y * dt / (1 + length2(&own->at));
  }
}

void array_fields(int n, struct Body bodies[n]) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 3; k++) bodies[i].at[k] += bodies[i].speed[k];
}

void flat_image(int n, int m, const Pixel *in, Pixel *out) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < m; x++) {
      Pixel p = in[y * m + x];
      p.g = (p.r + p.b) / 2;
      out[x * n + y] = p;
    }
}

void rows_of_structs(int n, int m, Complex **A) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) A[i][j].im = -A[i][j].re;
}

void mixed_fields(int n, const void *memory, float *y) {
  const Block *blocks = memory;
  for (int b = 0; b < n; b++) {
    const uint8_t *q = blocks[b].packed;
    for (int j = 0; j < 16; j++) {
      y[32 * b + j] = ((q[j] & 15) - 8) * blocks[b].scale;
      y[32 * b + j + 16] = ((blocks[b].packed[j] >> 4) - 8) * blocks[b].scale;
    }
  }
}

void values(int n, const Complex *a, Complex *b) {
  Complex sum;
  for (int i = 0; i < n; i++) {
    sum = (Complex){.im = 1};
    for (int k = 0; k < 2; k++) sum = add(sum, add(multiply(a[i], b[i]), multiply(a[k], a[k])));
    b[i] = sum;
    mirror(b[i], &b[i]);
  }
}

void exchange_whole(int n, struct Body *b) {
  for (int i = 0; i < n / 2; i++) {
    struct Body kept = b[i];
    b[i] = b[n - 1 - i];
    b[n - 1 - i] = kept;
  }
}

void walk(int n, Vec *v) {
  for (Vec *end = v + n; v < end; v++) v->z = v->x * v->y;
}

void handles(const Matrix *a, Matrix b, Matrix *c) {
  for (int i = 0; i < a->rows; i++)
    for (int j = 0; j < b.columns; j++) {
      float sum = 0;
      for (int k = 0; k < a->columns; k++) sum += a->data[i * a->columns + k] * get(b, k, j);
      set(c, i, j, sum);
    }
}

void nested(Cloud *cloud) {
  for (int i = 0; i < cloud->shape.count; i++) {
    cloud->points[i].x += cloud->bias[i % 4];
    cloud->total += cloud->points[i].z;
  }
}

Vec centre(int n, const Vec *v) {
  Vec sum = {0};
  for (int i = 0; i < n; i++) {
    sum.x += v[i].x;
    sum.z += v[i].z;
  }
  return sum;
}

void unnamed(int n, const int *key, float *x) {
  for (int i = 0; i < n; i++) {
    table[key[i] & 15].hits++;
    x[i] = table[key[i] & 15].value += x[i] * table[i % 16].hits;
  }
}

int main(void) {
  RUN(move(n, F0, 0.1f))
  RUN(array_fields(n, D0))
  RUN(flat_image(n, m, B0, B1))
  RUN(rows_of_structs(n, m, (Complex **)rows[0]))
  RUN(mixed_fields(n, F0, F1))
  RUN(values(n, F0, F1))
  RUN(exchange_whole(n, D0))
  RUN(walk(n, F0))
  RUN(handles(&(Matrix){n, m, F0}, (Matrix){m, 5, F1}, &(Matrix){n, 5, F2}))
  RUN(Cloud cloud = {{n}, F0, {1, 2, 3, 4}, 5}; nested(&cloud); floats[1][0] = cloud.total)
  RUN(*(Vec *)F1 = centre(n, F0))
  RUN(unnamed(n, I0, F0))
}
