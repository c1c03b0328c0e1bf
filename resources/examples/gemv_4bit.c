// y = W x, as a language model does for each token.
// A weight has 4 bits, and 32 of them share a scale.
// A byte holds weights j and j + 16 of its group.
#include <stdint.h>

void gemv_4bit(int rows, int groups,
               const uint8_t W[rows][groups][16],
               const float scale[rows][groups],
               const float x[groups][32],
               float y[rows]) {
  for (int r = 0; r < rows; r++) {
    float sum = 0;
    for (int g = 0; g < groups; g++)
      for (int j = 0; j < 16; j++) {
        int low = (W[r][g][j] & 15) - 8;
        int high = (W[r][g][j] >> 4) - 8;
        sum += scale[r][g]
               * (low * x[g][j] + high * x[g][j + 16]);
      }
    y[r] = sum;
  }
}
