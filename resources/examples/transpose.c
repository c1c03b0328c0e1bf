// Whichever loop is inside, one of the arrays
// is walked down a column. Tiles help both.
void transpose(int n, int m,
               float A[n][m], float T[m][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      T[j][i] = A[i][j];
}
