// Seeded random kernels and steps.
#pragma once

#include "ir/program.h"

#include <random>

namespace loopscope::test {

/// Every kernel is a function `kernel` with these parameters. It stays within its arrays for sizes up to `largestSize`.
constexpr const char* randomParameters = "int n, int m, float A[64][64], float B[64][64], float V[64], double W[64], "
                                         "unsigned U[64], unsigned char H[64], int P[64]";
constexpr int largestSize = 19;

class RandomCase {
public:
    explicit RandomCase(unsigned seed) : random_(seed) {}

    std::string kernel();
    /// It names only what the program has, but may well be refused.
    std::string step(const Program& program);
    /// Likewise, but mostly one that shapes the work of a compute device.
    std::string gridStep(const Program& program);

private:
    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
    bool chance(int percent) { return below(100) < percent; }
    std::string number(int least, int most) { return std::to_string(least + below(most - least + 1)); }
    std::string oneOf(const std::vector<std::string>& choices) {
        return choices[below(static_cast<int>(choices.size()))];
    }

    std::string loop(int depth);
    std::string items(int depth);
    std::string statement();
    std::string subscript(std::size_t preferred);
    std::string cell(const std::string& array);
    std::string value(int depth);
    std::string condition();

    std::mt19937 random_;
    std::vector<std::string> counters_;
    std::vector<std::string> temporaries_;
    int declared_ = 0;
    int statements_ = 0;
    bool storesForCaller_ = false;
};

} // namespace loopscope::test
