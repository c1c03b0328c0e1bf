// Why a kernel cannot run at the sizes that were asked for.

#include "device/size_purposes.h"
#include "device/sizes.h"
#include "device/work.h"
#include "ir/opencl_origin.h"
#include "runner/arrays.h"

#include <algorithm>
#include <fmt/format.h>
#include <sys/resource.h>

namespace loopscope::device {
namespace {

/// The runner inherits this process's caps.
double usableMemoryBytes() {
    double bytes = runner::physicalMemoryBytes();
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
        if (rlimit cap{}; getrlimit(resource, &cap) == 0)
            bytes = std::min(bytes, static_cast<double>(cap.rlim_cur));
    return bytes;
}

} // namespace

void requireKnownSizes(const Kernel& kernel, const Values& sizes) {
    const std::vector<std::string> names = sizeNamesOf(kernel);
    for (const auto& [name, value] : sizes) {
        if (names.empty())
            fail(Failure::Kind::Input, message("%1 has no size %2; it has no sizes at all.", kernel.name, name));
        if (std::ranges::count(names, name) == 0)
            fail(Failure::Kind::Input, message("%1 has no size %2. Its sizes are: %3.", kernel.name, name,
                                               fmt::to_string(fmt::join(names, ", "))));
        if (value < 0)
            fail(Failure::Kind::Input, message("The size %1 is %2, but sizes cannot be negative.", name, value));
        if (const Type type = kernel.find(name)->type; value > greatestOf(type))
            fail(Failure::Kind::Input,
                 message("The size %1 is %2, which its type %3 cannot hold.", name, value, std::string(cName(type))));
    }
}

void requireRunnableSizes(const Kernel& kernel, const SizeRules& rules, const Values& sizes, const Host& host) {
    requireKnownSizes(kernel, sizes);
    for (const std::string& name : sizeNamesOf(kernel))
        if (!sizes.contains(name))
            fail(Failure::Kind::Input, message("The size %1 has no value.", name));
    // The inputs, a working copy, the original's output and its noise.
    const double bytes = bytesOfArrays(kernel, sizes);
    if (const double memory = host.name.empty() ? usableMemoryBytes() : host.memoryBytes; 4 * bytes > memory)
        fail(Failure::Kind::Input,
             message("At these sizes the arrays take %1. A measurement needs four times that, "
                     "and %2 has %3 of memory.",
                     runner::bytesText(bytes), host.name.empty() ? message("this machine") : verbatim(host.name),
                     runner::bytesText(memory)));
    for (const Variable& variable : kernel.variables)
        if (runner::elementsOf(runner::shapeOf(variable.extents, sizes)) > greatestOf(kernel.indexType))
            fail(Failure::Kind::Input,
                 message("At these sizes %1 has more elements than an index of type %2 can count.", variable.name,
                         std::string(cName(kernel.indexType))));
    if (const std::optional<Message> objection = rules.objection(sizes))
        fail(Failure::Kind::Input, message("These sizes do not suit %1. %2", kernel.name, *objection));
    constexpr double mostIterations = 1e12;
    if (const double iterations = estimateIterations(kernel, sizes); iterations > mostIterations && !isUnlifted(kernel))
        fail(Failure::Kind::Input,
             message("At these sizes the original runs about %1 iterations, too many to wait for. The most is %2.",
                     fmt::format("{:.0e}", iterations), fmt::format("{:.0e}", mostIterations)));
}

} // namespace loopscope::device
