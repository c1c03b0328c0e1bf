// Kernels from C text, for the suites that measure them.
#pragma once

#include "frontend/frontend.h"

namespace loopscope::test {

inline std::shared_ptr<const Kernel> kernelFrom(const std::string& parameters, const std::string& nest) {
    return *readKernel("nest.c", "#include <math.h>\nvoid nest(" + parameters + ") {\n" + nest + "\n}\n");
}

inline std::shared_ptr<const Kernel> matmulKernel() {
    return kernelFrom("int n, int m, int p, float A[n][p], float B[p][m], float C[n][m]",
                      "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) for (int k = 0; k < p; k++)"
                      "C[i][j] += A[i][k] * B[k][j];");
}

} // namespace loopscope::test
