// Kernels and schedules whose addresses are also written out as plain loops, so that the engine's lowering has no part
// in the judge's figures. All arrays are n × n floats, one after another, each starting on a line.
#pragma once

#include "cache/hierarchy.h"
#include "support/plain_cache.h"

#include <functional>

namespace loopscope::test {

struct PlainTrace {
    /// Takes the array's place among the arguments, a row and a column.
    using Touch = std::function<void(int, int, int)>;
    const char* name;
    const char* source;
    const char* steps;
    void (*run)(int n, const Touch& touch);

    std::list<PlainCache> on(const CacheHierarchy& caches, int n) const {
        std::list<PlainCache> levels;
        for (const CacheLevel& cache : caches)
            levels.emplace_back(cache.bytes, cache.ways, cache.lineBytes);
        const std::int64_t line = caches.back().lineBytes;
        const std::int64_t arrayBytes = ((std::int64_t{4} * n * n) + line - 1) / line * line;
        run(n, [&](int array, int row, int column) {
            for (PlainCache& level : levels)
                if (!level.touch((array * arrayBytes) + (std::int64_t{4} * ((row * n) + column))))
                    break;
        });
        return levels;
    }
};

inline const char* const squareProduct =
    "void product(int n, float A[n][n], float B[n][n], float C[n][n]) {\n"
    "  for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) for (int k = 0; k < n; k++)\n"
    "    C[i][j] += A[i][k] * B[k][j];\n}\n";
inline const char* const squareTranspose =
    "void transpose(int n, float A[n][n], float T[n][n]) {\n"
    "  for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) T[j][i] = A[i][j];\n}\n";
inline const char* const squareStencil = "void smooth(int n, float A[n][n], float B[n][n]) {\n"
                                         "  for (int i = 1; i < n - 1; i++) for (int j = 1; j < n - 1; j++)\n"
                                         "    B[i][j] = A[i - 1][j] + A[i][j - 1] + A[i][j + 1] + A[i + 1][j];\n}\n";
inline const char* const triangularUpdate =
    "void update(int n, float A[n][n], float C[n][n]) {\n"
    "  for (int i = 0; i < n; i++) for (int j = 0; j <= i; j++) for (int k = 0; k < n; k++)\n"
    "    C[i][j] += A[i][k] * A[j][k];\n}\n";

inline void multiplyAdd(const PlainTrace::Touch& touch, int i, int j, int k) {
    touch(2, i, j), touch(0, i, k), touch(1, k, j), touch(2, i, j);
}

// clang-format off
inline const std::vector<PlainTrace> plainTraces{
    {"matmul", squareProduct, "", [](int n, const PlainTrace::Touch& touch) {
        for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) for (int k = 0; k < n; k++)
            multiplyAdd(touch, i, j, k);
    }},
    {"matmul", squareProduct, "reorder i k j", [](int n, const PlainTrace::Touch& touch) {
        for (int i = 0; i < n; i++) for (int k = 0; k < n; k++) for (int j = 0; j < n; j++)
            multiplyAdd(touch, i, j, k);
    }},
    {"matmul", squareProduct, "tile i=8 j=24", [](int n, const PlainTrace::Touch& touch) {
        for (int top = 0; top < n; top += 8) for (int left = 0; left < n; left += 24)
            for (int i = top; i < std::min(n, top + 8); i++) for (int j = left; j < std::min(n, left + 24); j++)
                for (int k = 0; k < n; k++)
                    multiplyAdd(touch, i, j, k);
    }},
    {"transpose", squareTranspose, "reverse j", [](int n, const PlainTrace::Touch& touch) {
        for (int i = 0; i < n; i++) for (int j = n - 1; j >= 0; j--)
            touch(0, i, j), touch(1, j, i);
    }},
    {"stencil", squareStencil, "reorder j i", [](int n, const PlainTrace::Touch& touch) {
        for (int j = 1; j < n - 1; j++) for (int i = 1; i < n - 1; i++)
            touch(0, i - 1, j), touch(0, i, j - 1), touch(0, i, j + 1), touch(0, i + 1, j), touch(1, i, j);
    }},
    {"triangle", triangularUpdate, "", [](int n, const PlainTrace::Touch& touch) {
        for (int i = 0; i < n; i++) for (int j = 0; j <= i; j++) for (int k = 0; k < n; k++)
            touch(1, i, j), touch(0, i, k), touch(0, j, k), touch(1, i, j);
    }},
};
// clang-format on

} // namespace loopscope::test
