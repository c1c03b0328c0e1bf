// C += A B, as a textbook has it.
void matmul(int n, int m, int p,
            float A[n][p], float B[p][m],
            float C[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < p; k++)
        C[i][j] += A[i][k] * B[k][j];
}
