#include "device/limits.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <span>

namespace loopscope::device {
namespace {

using Dispatch = Launch::Dispatch;
using Parameter = Launch::Parameter;
using GroupSize = std::array<std::int64_t, 3>;

/// Needs are real numbers, as absurd sizes must give a message and not an overflow.
bool exceeds(double need, std::int64_t limit) {
    return limit > 0 && need > static_cast<double>(limit);
}

double cellsOf(const std::vector<Expr>& extents, const Values& sizes) {
    double cells = 1;
    for (const Expr& extent : extents)
        cells *= static_cast<double>(std::max<std::int64_t>(0, evaluate(extent, sizes)));
    return cells;
}

/// Rounded for reading, unless that would make a need look like its limit.
std::pair<Message, Message> bytesTexts(double need, std::int64_t limit) {
    const std::string needed = runner::bytesText(need);
    const std::string allowed = runner::bytesText(static_cast<double>(limit));
    if (needed != allowed)
        return {verbatim(needed), verbatim(allowed)};
    return {message("%1 bytes", std::llround(need)), message("%1 bytes", limit)};
}

std::string axisName(std::size_t axis) {
    return {"xyz"[axis]};
}

Message lackOf(Feature feature, const Message& device) {
    switch (feature) {
    case Feature::Double:
        return message("The kernel needs double precision (fp64), which %1 lacks. With float, and an f after each "
                       "constant, it would fit.",
                       device);
    case Feature::HalfArithmetic:
        return message("The kernel needs half arithmetic (fp16), which %1 lacks. `precision` without `arithmetic` "
                       "would fit.",
                       device);
    case Feature::Images: return message("The kernel needs images, which %1 lacks. Buffers would fit.", device);
    case Feature::Integer64:
        return message("The kernel needs 64-bit integers, which %1 lacks. Counters, sizes and data of type int would "
                       "fit.",
                       device);
    case Feature::Storage8:
        return message("The kernel needs buffers of 8-bit cells, which %1 lacks. Cells of 32 bits would fit.", device);
    case Feature::Storage16: break;
    }
    return message("The kernel needs buffers of 16-bit cells, which %1 lacks. Cells of 32 bits would fit.", device);
}

double itemsOf(const GroupSize& size) {
    return static_cast<double>(size[0]) * static_cast<double>(size[1]) * static_cast<double>(size[2]);
}

std::string groupText(const GroupSize& size) {
    return fmt::to_string(fmt::join(size.begin(), size.begin() + (size[2] > 1 ? 3 : size[1] > 1 ? 2 : 1), " × "));
}

/// Halves the longest side, and x last, as neighbours along x share cache lines.
GroupSize fittingGroup(GroupSize size, const DeviceLimits& limits) {
    for (std::size_t axis = 0; axis < 3; ++axis)
        if (limits.groupExtents[axis] > 0)
            size[axis] = std::min(size[axis], limits.groupExtents[axis]);
    while (exceeds(itemsOf(size), limits.groupSize)) {
        const auto longest = std::max_element(size.rbegin(), size.rend());
        const bool alone = itemsOf(size) == static_cast<double>(*longest);
        *longest = alone ? limits.groupSize : *longest / 2;
    }
    return size;
}

/// The largest value over a loop's trips. A long loop is sampled ever more closely around its peak.
std::int64_t peakOver(std::int64_t trips, const std::function<std::int64_t(std::int64_t)>& valueAt) {
    constexpr std::int64_t samples = 32;
    std::int64_t peak = 0;
    for (std::int64_t first = 0, last = trips - 1; first <= last;) {
        const std::int64_t stride = (last - first) / samples + 1;
        std::int64_t best = first;
        for (std::int64_t trip = first; trip < last + stride; trip += stride) {
            if (const std::int64_t value = valueAt(std::min(trip, last)); value >= peak) {
                peak = value;
                best = std::min(trip, last);
            }
        }
        if (stride == 1)
            break;
        first = std::max(first, best - stride);
        last = std::min(last, best + stride);
    }
    return peak;
}

using HostLoops = std::span<const Launch::HostLoop* const>;

std::int64_t peakOf(const Expr& expr, HostLoops loops, Values& values) {
    if (std::ranges::none_of(loops, [&](const Launch::HostLoop* loop) { return mentions(expr, loop->counter); }))
        return evaluate(expr, values);
    const Launch::HostLoop& loop = *loops.front();
    const std::int64_t begin = evaluate(loop.begin, values);
    const std::int64_t trips = (evaluate(loop.end, values) - begin + loop.step - (loop.step > 0 ? 1 : -1)) / loop.step;
    return peakOver(trips, [&](std::int64_t trip) {
        values[loop.counter] = begin + trip * loop.step;
        return peakOf(expr, loops.subspan(1), values);
    });
}

/// The limits that depend on the sizes. Of each kind, only the worst breach is told.
class SizedCheck {
public:
    SizedCheck(const Workload& workload, Values sizes, const DeviceLimits& limits, const Message& device)
        : values_(std::move(sizes)), limits_(limits), device_(device) {
        checkMemory(workload);
        checkGroupCounts(workload.plan.launches);
    }

    std::vector<Message> breaches;

private:
    void checkMemory(const Workload& workload) {
        std::vector<std::pair<double, std::string>> buffers{{0, ""}};
        for (const runner::Argument& array : workload.arguments)
            if (array.role == Variable::Role::Array)
                buffers.emplace_back(cellsOf(array.extents, values_) * bytesOf(array.storedAs.value_or(array.type)),
                                     array.name);
        for (const ScratchBuffer& scratch : workload.plan.scratch)
            buffers.emplace_back(cellsOf({scratch.elements}, values_) * bytesOf(scratch.type), scratch.name);
        const auto& [largest, name] = *std::ranges::max_element(buffers, {}, &std::pair<double, std::string>::first);
        if (exceeds(largest, limits_.bufferBytes)) {
            const auto [need, limit] = bytesTexts(largest, limits_.bufferBytes);
            breaches.push_back(
                message("%1 needs a buffer of %2, but %3 allows %4.", counterOf(name), need, device_, limit));
        }
        double total = 0;
        for (const auto& buffer : buffers)
            total += buffer.first;
        for (const ScratchImage& image : workload.plan.images) {
            total += cellsOf({image.width, image.height}, values_) * 4 * bytesOf(image.type);
            checkImage(image);
        }
        if (exceeds(total, limits_.memoryBytes)) {
            const auto [need, limit] = bytesTexts(total, limits_.memoryBytes);
            breaches.push_back(message("The arrays need %1 in all, but %2 has %3.", need, device_, limit));
        }
    }

    void checkImage(const ScratchImage& image) {
        const std::int64_t width = evaluate(image.width, values_);
        const std::int64_t height = evaluate(image.height, values_);
        if (exceeds(static_cast<double>(width), limits_.imageWidth) ||
            exceeds(static_cast<double>(height), limits_.imageHeight))
            breaches.push_back(message("%1 needs an image of %2 × %3 texels, but %4 allows %5 × %6.",
                                       counterOf(image.name), width, height, device_, limits_.imageWidth,
                                       limits_.imageHeight));
    }

    void checkGroupCounts(const std::vector<Launch>& launches) {
        for (const Launch& launch : launches) {
            if (launch.loop)
                loops_.push_back(&*launch.loop);
            checkGroupCounts(launch.body);
            if (launch.loop)
                loops_.pop_back();
            // Without a group size, the driver chooses the number of groups.
            for (std::size_t axis = 0; axis < 3 && launch.dispatch && launch.dispatch->groupSize[0] > 0; ++axis)
                checkGroupCount(*launch.dispatch, axis);
        }
    }

    void checkGroupCount(const Dispatch& dispatch, std::size_t axis) {
        if (limits_.groupCounts[axis] <= 0 || !dispatch.groups[axis])
            return;
        if (const std::int64_t groups = peakOf(dispatch.groups[axis], loops_, values_);
            groups > limits_.groupCounts[axis])
            breaches.push_back(message("%1 needs %2 work-groups along %3, but %4 allows %5.", dispatch.kernel, groups,
                                       axisName(axis), device_, limits_.groupCounts[axis]));
    }

    Values values_;
    const DeviceLimits& limits_;
    const Message& device_;
    std::vector<const Launch::HostLoop*> loops_;
};

/// Lowers the largest sizes to a common cap, which keeps `n <= lda`, and then gives back what was not to blame.
std::optional<Values> fittingSizes(const Workload& workload, const DeviceLimits& limits) {
    const auto fits = [&](const Values& sizes) {
        const auto clear = attempt([&] { return SizedCheck(workload, sizes, limits, {}).breaches.empty(); });
        return clear && *clear;
    };
    const auto allowed = [&](const Values& sizes) { return !workload.allows || workload.allows(sizes); };
    std::set<std::string> lowered;
    std::int64_t highest = 1;
    for (const auto& [name, value] : workload.sizes) {
        lowered.insert(name);
        highest = std::max(highest, value);
    }
    const auto cappedAt = [&](std::int64_t cap) {
        Values sizes = workload.sizes;
        for (const std::string& name : lowered)
            sizes[name] = std::min(sizes[name], cap);
        return sizes;
    };
    std::int64_t cap = 0;
    for (std::int64_t tooLarge = highest; cap + 1 < tooLarge;) {
        const std::int64_t middle = cap + (tooLarge - cap) / 2;
        (fits(cappedAt(middle)) ? cap : tooLarge) = middle;
    }
    for (const auto& [name, value] : workload.sizes) {
        lowered.erase(name);
        if (value <= cap || !fits(cappedAt(cap)))
            lowered.insert(name);
    }
    // A kernel may need whole blocks.
    for (; cap > 0; cap &= cap - 1)
        if (Values sizes = cappedAt(cap); fits(sizes) && allowed(sizes))
            return sizes;
    return std::nullopt;
}

void checkGroup(const Dispatch& dispatch, const DeviceLimits& limits, const Message& device,
                std::vector<Message>& breaches) {
    const GroupSize& size = dispatch.groupSize;
    const std::string fitting = groupText(fittingGroup(size, limits));
    if (exceeds(itemsOf(size), limits.groupSize)) {
        breaches.push_back(message("%1 needs work-groups of %2 items, but %3 allows %4. Groups of %5 would fit.",
                                   dispatch.kernel, std::llround(itemsOf(size)), device, limits.groupSize, fitting));
        return;
    }
    for (std::size_t axis = 0; axis < 3; ++axis)
        if (exceeds(static_cast<double>(size[axis]), limits.groupExtents[axis]))
            breaches.push_back(
                message("%1 needs work-groups of %2 items along %3, but %4 allows %5. Groups of %6 would fit.",
                        dispatch.kernel, size[axis], axisName(axis), device, limits.groupExtents[axis], fitting));
}

void checkResources(const Dispatch& dispatch, const Values& sizes, const DeviceLimits& limits, const Message& device,
                    std::vector<Message>& breaches) {
    auto local = static_cast<double>(dispatch.localBytes);
    for (const Parameter& parameter : dispatch.parameters)
        if (parameter.kind == Parameter::Kind::Local && parameter.localBytes)
            local += cellsOf({parameter.localBytes}, sizes);
    if (exceeds(local, limits.localBytes)) {
        const auto [need, limit] = bytesTexts(local, limits.localBytes);
        const double share = std::exp2(std::ceil(std::log2(local / static_cast<double>(limits.localBytes))));
        breaches.push_back(message("%1 needs %2 of local memory, but %3 has %4. Tiles with 1/%5 of the cells (%6) "
                                   "would fit.",
                                   dispatch.kernel, need, device, limit, std::llround(share),
                                   runner::bytesText(std::floor(local / share))));
    }
    const auto buffers = std::ranges::count(dispatch.parameters, Parameter::Kind::Buffer, &Parameter::kind);
    if (exceeds(static_cast<double>(buffers), limits.buffersPerDispatch))
        breaches.push_back(message("%1 needs %2 buffers, but %3 allows %4 in one dispatch. With %5 of them in images, "
                                   "or the nest split, it would fit.",
                                   dispatch.kernel, buffers, device, limits.buffersPerDispatch,
                                   buffers - limits.buffersPerDispatch));
}

} // namespace

std::vector<Failure> brokenLimits(const Workload& workload, const DeviceLimits& limits, const Message& device) {
    std::vector<Message> breaches;
    for (const Feature feature : workload.plan.needs)
        if (limits.features && !limits.features->contains(feature))
            breaches.push_back(lackOf(feature, device));
    for (const Dispatch* dispatch : dispatchesOf(workload.plan.launches)) {
        checkGroup(*dispatch, limits, device, breaches);
        checkResources(*dispatch, workload.sizes, limits, device, breaches);
    }
    if (const SizedCheck sized(workload, workload.sizes, limits, device); !sized.breaches.empty()) {
        const std::optional<Values> fitting = fittingSizes(workload, limits);
        for (const Message& breach : sized.breaches)
            breaches.push_back(
                fitting ? message("%1 It would fit at %2.", breach, runner::sizesText(workload.arguments, *fitting))
                        : message("%1 The sizes that can be set do not change that.", breach));
    }
    std::vector<Failure> failures;
    failures.reserve(breaches.size());
    for (Message& breach : breaches)
        failures.push_back(
            {.kind = Failure::Kind::Device, .message = std::move(breach), .cause = Failure::Cause::Limit});
    return failures;
}

DeviceLimits stricter(DeviceLimits a, const DeviceLimits& b) {
    const auto lower = [](std::int64_t& limit, std::int64_t other) {
        limit = limit > 0 && other > 0 ? std::min(limit, other) : std::max(limit, other);
    };
    for (const auto limit :
         {&DeviceLimits::groupSize, &DeviceLimits::localBytes, &DeviceLimits::bufferBytes, &DeviceLimits::memoryBytes,
          &DeviceLimits::buffersPerDispatch, &DeviceLimits::imageWidth, &DeviceLimits::imageHeight})
        lower(a.*limit, b.*limit);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        lower(a.groupExtents[axis], b.groupExtents[axis]);
        lower(a.groupCounts[axis], b.groupCounts[axis]);
    }
    if (a.features && b.features)
        std::erase_if(*a.features, [&](Feature feature) { return !b.features->contains(feature); });
    else if (b.features)
        a.features = b.features;
    return a;
}

} // namespace loopscope::device
