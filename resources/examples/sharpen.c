// Two passes over an image. Drop i@2 on i to fuse
// them, so that a row is still cached when it is
// read again.
void sharpen(int h, int w, float In[h][w],
             float Blur[h][w], float Out[h][w]) {
  for (int i = 0; i < h; i++)
    for (int j = 1; j < w - 1; j++)
      Blur[i][j] = (In[i][j - 1] + In[i][j]
                    + In[i][j + 1]) / 3;
  for (int i = 0; i < h; i++)
    for (int j = 0; j < w; j++)
      Out[i][j] = 2 * In[i][j] - Blur[i][j];
}
