// The squared distance from each of n points to
// each of m centres, as k-means needs it.
void distances(int n, int m, int d, float P[n][d],
               float C[m][d], float D[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      D[i][j] = 0;
      for (int k = 0; k < d; k++) {
        float gap = P[i][k] - C[j][k];
        D[i][j] += gap * gap;
      }
    }
}
