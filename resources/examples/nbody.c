// The pull of n bodies on one another. A little
// softening keeps close pairs finite.
#include <math.h>

void nbody(int n, float mass[n],
           float x[n], float y[n], float z[n],
           float ax[n], float ay[n], float az[n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float dx = x[j] - x[i];
      float dy = y[j] - y[i];
      float dz = z[j] - z[i];
      float r2 = dx * dx + dy * dy + dz * dz + 0.01f;
      float pull = mass[j] / (r2 * sqrtf(r2));
      ax[i] += pull * dx;
      ay[i] += pull * dy;
      az[i] += pull * dz;
    }
}
