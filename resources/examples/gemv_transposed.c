// y += x A, one column of A after another.
void gemv_transposed(int n, int m, float A[n][m],
                     float x[n], float y[m]) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      y[j] += x[i] * A[i][j];
}
