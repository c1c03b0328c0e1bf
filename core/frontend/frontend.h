// Reads a loop nest out of an ordinary C file, or a kernel out of a `.cl` file.
#pragma once

#include "ir/kernel.h"
#include "ir/result.h"

namespace loopscope {

/// How the host launches the kernel of a `.cl` file, as the user types it. Each is C over the kernel's integer
/// parameters and macros.
struct LaunchSize {
    std::string global; ///< "n, m"
    std::string local;  ///< "16, 16"; if empty, the driver chooses.
    /// The number of elements behind each pointer that the kernel itself does not give away: "n * m".
    std::map<std::string, std::string> lengths;

    bool operator==(const LaunchSize&) const = default;
};

struct ReadOptions {
    std::string function; ///< Empty: the nest that `#pragma scop` marks, or else the most promising one.
    std::vector<std::string> includeFolders;
    std::vector<std::string> defines; ///< "N=100" or "NDEBUG".
    LaunchSize launch;                ///< Only for a `.cl` file.
};

/// `text` is UTF-8 and stands for the file at `path`, which need not exist. Safe to call from any thread.
Result<std::shared_ptr<const Kernel>> readKernel(const std::string& path, const std::string& text,
                                                 const ReadOptions& options = {});

struct NestCandidate {
    /// For ReadOptions::function: "main" is a function's most promising nest, and "main@2", "main@3" are its others.
    std::string function;
    SourceRange range;
    std::optional<Failure> obstacle; ///< Why it cannot be opened, if it cannot.
    Message remark;                  ///< On what terms a kernel of a `.cl` file opens. Often empty.
};

std::vector<NestCandidate> listNests(const std::string& path, const std::string& text, const ReadOptions& options = {});

} // namespace loopscope
