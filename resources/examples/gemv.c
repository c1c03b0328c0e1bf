// y += A x. Each addition waits for the last,
// unless several rows are summed side by side.
void gemv(int n, int m, float A[n][m],
          float x[m], float y[n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      y[i] += A[i][j] * x[j];
}
