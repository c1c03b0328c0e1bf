#include "runner/job.h"

#include "ir/result.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope::runner {

std::vector<std::int64_t> shapeOf(const std::vector<Expr>& extents, const Values& sizes) {
    std::vector<std::int64_t> shape;
    shape.reserve(extents.size());
    for (const Expr& extent : extents)
        shape.push_back(std::max<std::int64_t>(0, evaluate(extent, sizes)));
    return shape;
}

std::int64_t elementsOf(const std::vector<std::int64_t>& shape) {
    std::int64_t count = 1;
    for (const std::int64_t extent : shape)
        if (__builtin_mul_overflow(count, extent, &count) || count > std::int64_t{1} << 56)
            fail(Failure::Kind::Input, message("At these sizes an array is larger than any memory."));
    return count;
}

Message sizesText(const std::vector<Argument>& arguments, const Values& sizes) {
    std::string text;
    for (const Argument& argument : arguments)
        if (const auto size = sizes.find(argument.name); size != sizes.end())
            text += fmt::format("{}{}={}", text.empty() ? "" : ", ", size->first, size->second);
    return text.empty() ? message("the kernel's fixed size") : verbatim(text);
}

std::string bytesText(double bytes) {
    static constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB"};
    std::size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit)
        bytes /= 1024;
    return fmt::format("{:.4g} {}", bytes, units.at(unit));
}

} // namespace loopscope::runner
