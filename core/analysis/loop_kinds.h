// Whether a loop's iterations depend on one another.
#pragma once

#include "ir/program.h"
#include "ir/result.h"

namespace loopscope {

struct LoopKind {
    enum class Kind {
        Parallel,   ///< Its iterations are independent.
        Reduction,  ///< They only fold values into shared cells, as a sum does.
        Sequential, ///< They depend on one another, or that cannot be ruled out.
    };
    std::string loop;
    Kind kind = Kind::Sequential;
    Message reason;
};

/// One entry for each of `loopsOf(program.body)`. Safe to call from any thread.
Result<std::vector<LoopKind>> classifyLoops(const Program& program);

} // namespace loopscope
