// C += L B, where L is lower triangular, so each
// row has a longer sum than the last.
void triangular_product(int n, int m, float L[n][n],
                        float B[n][m],
                        float C[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k <= i; k++)
        C[i][j] += L[i][k] * B[k][j];
}
