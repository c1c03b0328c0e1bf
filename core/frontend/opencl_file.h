// What a `.cl` file needs beyond its text: how its kernel is launched. `readKernel` and `listNests` read such files
// too.
#pragma once

#include "frontend/frontend.h"

namespace loopscope {

bool isOpenClPath(const std::string& path);

/// What there is to say about the launch of one kernel. Where reading fails for want of a length, Failure::array names
/// the pointer.
struct LaunchForm {
    struct Memory {
        std::string name;
        std::string declaration; ///< "global float4 *A"
        bool isImage = false;    ///< Its length is a width and a height.
    };
    std::string kernel;
    int axes = 1;
    bool needsLocal = false;
    /// Something keeps the kernel from being lifted whatever its launch, so no length can be inferred.
    bool needsLengths = false;
    std::vector<Memory> memories;
    LaunchSize inFile;    ///< From comments and `reqd_work_group_size`. ReadOptions::launch comes before it.
    LaunchSize suggested; ///< From the kernel's guards and local arrays.
    int line = 0;         ///< Where the kernel starts, from 1.
};

/// For the kernel that `readKernel` would choose. It fails only if the file does not compile or has no such kernel.
Result<LaunchForm> launchFormOf(const std::string& path, const std::string& text, const ReadOptions& options = {});

/// `given`, with the parts of `inFile` that it leaves blank.
LaunchSize completed(const LaunchSize& given, LaunchSize inFile);

/// Reads lists like "A=n*m, B=n" into LaunchSize::lengths.
Result<std::map<std::string, std::string>> parseLengths(const std::vector<std::string>& lists);

/// The line that keeps a launch size in the file: "// loopscope: global = n, m; local = 16, 16".
std::string launchComment(const LaunchSize& launch);

} // namespace loopscope
