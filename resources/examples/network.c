// A small network. Each layer has four operators,
// and on a device each of them is a dispatch.
#include <math.h>

void network(int layers, int n, int d,
             float W[layers][d][d], float bias[layers][d],
             float X[n][d], float dense[n][d],
             float relu[n][d], float norm[n]) {
  for (int l = 0; l < layers; l++) {
    for (int i = 0; i < n; i++)
      for (int j = 0; j < d; j++) {
        float sum = 0;
        for (int k = 0; k < d; k++)
          sum += X[i][k] * W[l][j][k];
        dense[i][j] = sum;
      }
    for (int i = 0; i < n; i++)
      for (int j = 0; j < d; j++)
        relu[i][j] = fmaxf(dense[i][j] + bias[l][j], 0);
    for (int i = 0; i < n; i++) {
      float sum = 0;
      for (int j = 0; j < d; j++)
        sum += relu[i][j] * relu[i][j];
      norm[i] = sqrtf(sum / d + 1);
    }
    for (int i = 0; i < n; i++)
      for (int j = 0; j < d; j++)
        X[i][j] = relu[i][j] / norm[i];
  }
}
