// A layer of a network: a matrix product with a
// bias and a ReLU.
void dense_layer(int n, int m, int p,
                 float X[n][p], float W[p][m],
                 float bias[m], float Y[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      float sum = 0;
      for (int k = 0; k < p; k++)
        sum += X[i][k] * W[k][j];
      sum += bias[j];
      Y[i][j] = sum > 0 ? sum : 0;
    }
}
