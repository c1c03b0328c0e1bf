// `readKernel` and `listNests` for `.cl` files. Both throw their failures.
#pragma once

#include "frontend/frontend.h"

namespace loopscope::frontend {

Kernel readOpenCl(const std::string& path, const std::string& text, const ReadOptions& options);
std::vector<NestCandidate> listOpenCl(const std::string& path, const std::string& text, const ReadOptions& options);

} // namespace loopscope::frontend
