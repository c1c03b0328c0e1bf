// With local memory and barriers, a kernel runs only
// as written. Sweep its tile: -D TILE={4,8,16}
#ifndef TILE
#define TILE 16
#endif

// loopscope: global = n, n; local = TILE, TILE
// loopscope: A = n * n; B = n * n; C = n * n
__kernel void tiled_matmul(int n,
                           __global const float *A,
                           __global const float *B,
                           __global float *C) {
  __local float a[TILE][TILE], b[TILE][TILE];
  int x = get_local_id(0), column = get_global_id(0);
  int y = get_local_id(1), row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    a[y][x] = row < n && start + x < n
                  ? A[row * n + start + x] : 0;
    b[y][x] = column < n && start + y < n
                  ? B[(start + y) * n + column] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++)
      sum += a[y][k] * b[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < n && column < n)
    C[row * n + column] = sum;
}
