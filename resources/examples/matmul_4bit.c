// Y += X W, as a language model does for a prompt.
// A weight has 4 bits, and 32 in a column share a
// scale. A byte holds the weights of two rows.
#include <stdint.h>

void matmul_4bit(int n, int m, int groups,
                 const float X[n][32 * groups],
                 const uint8_t W[16 * groups][m],
                 const float scale[groups][m],
                 float Y[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < 32 * groups; k++) {
        int bits = (W[k / 2][j] >> k % 2 * 4) & 15;
        Y[i][j] += X[i][k]
                   * ((bits - 8) * scale[k / 32][j]);
      }
}

// The default sizes start from those of this call.
void layer(const float X[128][512],
           const uint8_t W[256][1024],
           const float scale[16][1024],
           float Y[128][1024]) {
  matmul_4bit(128, 1024, 16, X, W, scale, Y);
}
