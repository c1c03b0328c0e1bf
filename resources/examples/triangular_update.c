// Adds A times its transpose to the lower triangle
// of a symmetric matrix, as BLAS's syrk does.
void triangular_update(int n, int p, float A[n][p],
                       float C[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++)
      for (int k = 0; k < p; k++)
        C[i][j] += A[i][k] * A[j][k];
}
