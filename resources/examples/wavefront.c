// Each cell needs its upper right neighbour.
// Drag c above r to see why that is refused.
void wavefront(int n, int m, float A[n][m]) {
  for (int r = 1; r < n; r++)
    for (int c = 0; c < m - 1; c++)
      A[r][c] = 0.5f * (A[r - 1][c + 1] + A[r][c]);
}
