// oneDNN's matrix products and convolutions, as the line that a tuned kernel is held against.
#pragma once

#include "runner/arrays.h"

namespace loopscope::runner {

struct LibraryCall {
    LibraryTime facts;          ///< All but the times.
    std::vector<Message> notes; ///< What its time includes, and what was run in place of the kernel's types.
    /// Without VNNI, oneDNN adds pairs of 8-bit products in 16 bits, which saturate.
    bool saturatesPairs = false;
    /// Has been done once, and may be repeated. Null if the weights are used as they are.
    std::function<void()> reorderWeights;
    /// A result in 16 bits is a copy of the array's floats. These give it its first contents again, and widen it.
    std::function<void()> resetResult, fetchResult;
    std::function<void()> run;
};

/// Prepares Job::library on these arrays, with as many threads as OpenMP has been given. Fails with Kind::Device if
/// oneDNN is missing or declines. The ISA cap of the first call holds for the whole process.
LibraryCall prepareOneDnn(const Job& job, const Arrays& arrays);

} // namespace loopscope::runner
