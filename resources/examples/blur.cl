// A plain OpenCL kernel becomes loops, so every step
// works on it. With no steps, it runs as written.
__constant float weights[3] = {0.25f, 0.5f, 0.25f};

// loopscope: global = w, h; local = 16, 8
__kernel void blur(int w, int h,
                   __global const float *In,
                   __global float *Out) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  if (x >= w || y >= h)
    return;
  float sum = 0;
  for (int r = 0; r < 3; r++)
    for (int c = 0; c < 3; c++)
      sum += weights[r] * weights[c]
           * In[(y + r) * (w + 2) + x + c];
  Out[y * w + x] = sum;
}
