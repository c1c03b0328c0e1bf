// The operations that PyTorch sends to AMX, as example kernels with their schedules.
#pragma once

#include "frontend/onednn/operation.h"
#include "ir/message.h"

namespace loopscope::onednn {

struct Example {
    std::string name;     ///< "conv2d_int8": that of its function and its files.
    Message title;        ///< "2-D convolution with ReLU, channels last"
    std::string operands; ///< "bf16" or "int8"
    Operation operation;

    GeneratedKernel kernel() const { return kernelOf(operation, name); }
};

/// Those in bf16, and then those in int8.
const std::vector<Example>& examples();

/// A step a line, as in a .sched file.
std::string scheduleText(const std::vector<std::string>& steps);

} // namespace loopscope::onednn
