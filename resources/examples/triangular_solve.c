// Solves L X = B by forward substitution, for each
// of the m columns. X takes the place of B.
void triangular_solve(int n, int m, double L[n][n],
                      double B[n][m]) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      for (int k = 0; k < i; k++)
        B[i][j] -= L[i][k] * B[k][j];
      B[i][j] /= L[i][i];
    }
}
