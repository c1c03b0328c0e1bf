// Heat spreads over a plate. Each step goes from
// U to V and back.
void heat2d(int steps, int h, int w,
            float U[h][w], float V[h][w]) {
  for (int t = 0; t < steps; t++) {
    for (int y = 1; y < h - 1; y++)
      for (int x = 1; x < w - 1; x++)
        V[y][x] = 0.5f * U[y][x] + 0.125f *
            (U[y - 1][x] + U[y + 1][x] +
             U[y][x - 1] + U[y][x + 1]);
    for (int y = 1; y < h - 1; y++)
      for (int x = 1; x < w - 1; x++)
        U[y][x] = 0.5f * V[y][x] + 0.125f *
            (V[y - 1][x] + V[y + 1][x] +
             V[y][x - 1] + V[y][x + 1]);
  }
}
