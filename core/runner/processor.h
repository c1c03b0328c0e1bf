// The processor that this program runs on.
#pragma once

#include "ir/block_product.h"

#include <string>
#include <vector>

namespace loopscope::runner {

/// Whether the device with this id is the processor itself.
inline bool isProcessor(const std::string& device) {
    return device == "cpu" || device == "amx";
}

std::string processorName();
int widestVectorBytes();
DotSupport dotSupport();

struct Cores {
    /// The logical processors that this process may use, in the order in which threads should take them: one of each
    /// core before any second one, and fast cores first.
    std::vector<int> order;
    /// How many threads can run side by side on cores of their own.
    int count = 1;
};

Cores usableCores();

/// Keeps the calling thread on one logical processor. False if the system refuses.
bool pinThread(int processor);

} // namespace loopscope::runner
