// NumPy's .npy files, in which arrays enter and leave a measurement. Failures are of Kind::Input.
#pragma once

#include "ir/kernel.h"
#include "runner/report.h"

namespace loopscope::device {

void writeNpy(const std::string& path, Type type, const std::vector<std::int64_t>& shape, const runner::Bytes& cells);

/// The file's cells in row-major order and this machine's byte order. The file must have the variable's type and this
/// shape; for an array that the source reaches through one subscript, the number of cells is enough. The file of an
/// f16 variable may also hold halves, which come back as floats.
runner::Bytes readNpy(const std::string& path, const Variable& variable, const std::vector<std::int64_t>& shape);

/// Adds to `given` the sizes that follow from the shapes of these files, one for each array that is named.
Values sizesFromFiles(const Kernel& kernel, const std::map<std::string, std::string>& paths, Values given);

} // namespace loopscope::device
