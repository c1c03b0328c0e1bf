// A 3x3 convolution layer with channels first.
// The input already has its border.
void conv2d(int out, int in, int h, int w,
            float X[in][h + 2][w + 2],
            float W[out][in][3][3],
            float Y[out][h][w]) {
  for (int o = 0; o < out; o++)
    for (int y = 0; y < h; y++)
      for (int x = 0; x < w; x++)
        for (int c = 0; c < in; c++)
          for (int r = 0; r < 3; r++)
            for (int s = 0; s < 3; s++)
              Y[o][y][x] += X[c][y + r][x + s]
                            * W[o][c][r][s];
}
