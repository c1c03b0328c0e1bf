// A wave in a box. Each half of a step overwrites
// the older of the two fields.
void wave3d(int steps, int d, int h, int w,
            float P[d][h][w], float Q[d][h][w]) {
  for (int t = 0; t < steps; t++) {
    for (int z = 1; z < d - 1; z++)
      for (int y = 1; y < h - 1; y++)
        for (int x = 1; x < w - 1; x++)
          Q[z][y][x] = 0.5f * P[z][y][x]
              - Q[z][y][x] + 0.25f *
              (P[z - 1][y][x] + P[z + 1][y][x] +
               P[z][y - 1][x] + P[z][y + 1][x] +
               P[z][y][x - 1] + P[z][y][x + 1]);
    for (int z = 1; z < d - 1; z++)
      for (int y = 1; y < h - 1; y++)
        for (int x = 1; x < w - 1; x++)
          P[z][y][x] = 0.5f * Q[z][y][x]
              - P[z][y][x] + 0.25f *
              (Q[z - 1][y][x] + Q[z + 1][y][x] +
               Q[z][y - 1][x] + Q[z][y + 1][x] +
               Q[z][y][x - 1] + Q[z][y][x + 1]);
  }
}
