#include "saved/options.h"

#include "ir/letters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace loopscope::saved {
namespace {

using Words = std::initializer_list<std::string_view>;

bool isAmong(std::string_view word, Words words) {
    return std::ranges::count(words, word) > 0;
}

/// "avx2" for "-mavx2" and "-mno-avx2".
std::string_view featureOf(std::string_view flag) {
    return flag.substr(flag.substr(2).starts_with("no-") ? 5 : 2);
}

bool isOptimisation(std::string_view feature) {
    return isAmong(feature, {"associative-math",
                             "builtin",
                             "fast-math",
                             "finite-math-only",
                             "inline",
                             "inline-functions",
                             "ivopts",
                             "loop-interchange",
                             "loop-unroll-and-jam",
                             "lto",
                             "math-errno",
                             "omit-frame-pointer",
                             "openmp",
                             "openmp-simd",
                             "peel-loops",
                             "predictive-commoning",
                             "prefetch-loop-arrays",
                             "reciprocal-math",
                             "rename-registers",
                             "rounding-math",
                             "schedule-insns",
                             "schedule-insns2",
                             "signed-zeros",
                             "slp-vectorize",
                             "split-loops",
                             "stack-protector",
                             "strict-aliasing",
                             "trapping-math",
                             "tree-loop-distribute-patterns",
                             "tree-loop-distribution",
                             "tree-loop-vectorize",
                             "tree-slp-vectorize",
                             "tree-vectorize",
                             "unroll-all-loops",
                             "unroll-loops",
                             "unsafe-math-optimizations",
                             "unswitch-loops",
                             "vectorize",
                             "wrapv"}) ||
           startsWithAny(feature, {"align-functions=", "align-loops=", "excess-precision=", "fp-contract=",
                                   "simd-cost-model=", "vect-cost-model="});
}

bool isMachineChoice(std::string_view feature) {
    return startsWithAny(feature, {"arch=", "cpu=", "tune=", "fpmath=", "prefer-vector-width=", "amx-", "avx", "bmi",
                                   "sse", "ssse3"}) ||
           isAmong(feature, {"f16c", "fma", "lzcnt", "popcnt", "recip"});
}

std::string macroOf(const std::string& define) {
    return define.substr(0, define.find_first_of("=("));
}

/// It becomes one `#define` line, and must neither end that early nor reach beyond it.
bool isSafeDefine(const std::string& define) {
    const std::string name = macroOf(define);
    return !name.empty() && std::isdigit(static_cast<unsigned char>(name[0])) == 0 && consistsOf(name, "_") &&
           std::ranges::none_of(define, [](unsigned char letter) { return letter < ' ' || letter == '\\'; }) &&
           define.find("/*") == std::string::npos;
}

/// Takes those that are not safe out of `words`, and adds them to `dropped` in a form that any terminal can show.
void sift(std::vector<std::string>& words, bool (*isSafe)(const std::string&), std::vector<std::string>& dropped) {
    std::set<std::string> known(dropped.begin(), dropped.end());
    for (std::string word : words) {
        if (isSafe(word))
            continue;
        std::ranges::replace_if(word, [](unsigned char letter) { return letter < ' '; }, ' ');
        if (known.insert(word).second)
            dropped.push_back(word);
    }
    std::erase_if(words, std::not_fn(isSafe));
}

} // namespace

bool isSafeFlag(const std::string& flag) {
    if (!consistsOf(flag, "-=+._"))
        return false;
    if (flag.starts_with("-f"))
        return isOptimisation(featureOf(flag));
    if (flag.starts_with("-m"))
        return isMachineChoice(featureOf(flag));
    return isAmong(flag,
                   {"-O", "-O0", "-O1", "-O2", "-O3", "-Ofast", "-Og", "-Os", "-Oz", "-g", "-w", "-Wall", "-Wextra"}) ||
           startsWithAny(flag, {"-std=", "--param="});
}

std::vector<Message> dropUnsafe(Document& document) {
    std::vector<std::string> flags;
    sift(document.running.compilerFlags, isSafeFlag, flags);
    if (document.running.compilerFlags.empty() && !flags.empty())
        document.running.compilerFlags = RunOptions().compilerFlags;
    std::vector<std::string> defines;
    sift(document.reading.defines, isSafeDefine, defines);
    if (document.pin)
        sift(document.pin->reading.defines, isSafeDefine, defines);

    std::vector<Message> notes;
    if (!flags.empty())
        notes.push_back(message("A document may hold only compiler flags that choose optimisations, so these are left "
                                "out: %1",
                                fmt::to_string(fmt::join(flags, " "))));
    if (!defines.empty())
        notes.push_back(message("A document may hold only macros that are a name and one line of C, so these are left "
                                "out: %1",
                                fmt::to_string(fmt::join(defines, ", "))));
    return notes;
}

RunOptions suitedTo(const Kernel& kernel, RunOptions running) {
    const auto isNo = [&](const std::string& name, bool array) {
        const Variable* variable = kernel.find(name);
        return variable == nullptr || variable->role == Variable::Role::Size ||
               variable->role == Variable::Role::Temporary || variable->extents.empty() == array;
    };
    std::erase_if(running.scalars, [&](const auto& given) { return isNo(given.first, false); });
    std::erase_if(running.inputs, [&](const auto& given) { return isNo(given.first, true); });
    return running;
}

ReadOptions overridden(ReadOptions own, const ReadOptions& given) {
    // A launch size belongs to the kernel that it was given for.
    if (!given.function.empty() && !own.function.empty() && given.function != own.function)
        own.launch = {};
    const auto replace = [](std::string& value, const std::string& other) { value = other.empty() ? value : other; };
    replace(own.function, given.function);
    replace(own.launch.global, given.launch.global);
    replace(own.launch.local, given.launch.local);
    for (const auto& [name, length] : given.launch.lengths)
        own.launch.lengths[name] = length;
    std::erase_if(own.includeFolders,
                  [&](const std::string& folder) { return std::ranges::count(given.includeFolders, folder) > 0; });
    own.includeFolders.insert(own.includeFolders.begin(), given.includeFolders.begin(), given.includeFolders.end());
    std::erase_if(own.defines, [&](const std::string& define) {
        return std::ranges::count(given.defines, macroOf(define), macroOf) > 0;
    });
    own.defines.insert(own.defines.end(), given.defines.begin(), given.defines.end());
    return own;
}

} // namespace loopscope::saved
