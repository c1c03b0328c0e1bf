// oneDNN's f32 matrix product, as the line that a tuned kernel is held against.
#pragma once

#include "runner/arrays.h"

namespace loopscope::runner {

struct LibraryCall {
    std::string implementation; ///< "oneDNN 2.6.3 gemm:jit"
    std::function<void()> run;
};

/// Prepares the product on these arrays, with as many threads as OpenMP has been given. Fails with Kind::Device if
/// oneDNN is missing or declines.
LibraryCall prepareOneDnn(const MatrixProduct& product, const Arrays& arrays);

} // namespace loopscope::runner
