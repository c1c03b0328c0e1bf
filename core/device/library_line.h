// Asks for oneDNN's time beside a kernel's.
#pragma once

#include "device/measurement.h"
#include "ir/program.h"
#include "ir/result.h"
#include "runner/job.h"

namespace loopscope::device {

/// Recognises a matrix product or a convolution, with its epilogue, by its accesses. Otherwise it fails with a sentence
/// for Job::whyNoLibrary. The runner checks the library's result, so a nest that only looks like one gets no time.
Result<runner::LibraryOperation> findLibraryOperation(const Kernel& kernel, const Values& sizes);

/// Sets Job::library if oneDNN has the kernel's operation, and else Job::whyNoLibrary. Fails with Kind::Input if there
/// is no such cap as MeasureOptions::libraryIsa.
void addLibraryLine(const Program& program, const Device& device, const MeasureOptions& options, runner::Job& job,
                    std::vector<Message>& notes);

} // namespace loopscope::device
