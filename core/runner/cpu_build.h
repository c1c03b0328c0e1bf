// A CPU kernel's shared object and its sizes, from this machine's compiler or from the client's.
#pragma once

#include "runner/need.h"
#include "runner/worker.h"

namespace loopscope::runner {

struct CpuBuild {
    Descriptor object;
    CodeSize code;
};

CpuBuild buildCpuKernel(const Job& job, const KernelNeed& form, Worker& worker);

} // namespace loopscope::runner
