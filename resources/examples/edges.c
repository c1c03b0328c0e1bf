// An image pipeline: blur along the rows, blur down
// the columns, and square the gradient. Fused, it
// needs only a few rows of each temporary.
void edges(int h, int w, float In[h + 4][w + 4],
           float Out[h][w]) {
  float Rows[h + 4][w + 2];
  float Blur[h + 2][w + 2];
  for (int y = 0; y < h + 4; y++)
    for (int x = 0; x < w + 2; x++)
      Rows[y][x] = In[y][x] + 2 * In[y][x + 1]
                   + In[y][x + 2];
  for (int y = 0; y < h + 2; y++)
    for (int x = 0; x < w + 2; x++)
      Blur[y][x] = (Rows[y][x] + 2 * Rows[y + 1][x]
                    + Rows[y + 2][x]) / 16;
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      float dx = Blur[y + 1][x + 2] - Blur[y + 1][x];
      float dy = Blur[y + 2][x + 1] - Blur[y][x + 1];
      Out[y][x] = dx * dx + dy * dy;
    }
}
