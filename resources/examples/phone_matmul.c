// A matrix product for a phone's GPU.
// Unrolled by 64, its code is too large
// for some drivers. A sweep shows how
// little unrolling is enough.
void matmul(int n, const float A[n][n],
            const float B[n][n],
            float C[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        C[i][j] += A[i][k] * B[k][j];
}
