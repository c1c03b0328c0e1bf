// Boxes are first brought into a nested form, in which each run repeats the shorter ones without overlap. Between the
// ends of such patterns their union is periodic, so one period is counted and multiplied. A stretch no longer than a
// period is halved until it meets single repeats, whose inner runs are periodic in turn.
#include "cache/lines.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

namespace loopscope::cache {
namespace {

/// Into how many boxes one with interleaved runs may be taken apart.
constexpr std::int64_t mostPieces = 64;
/// How many patterns one count may look at: some milliseconds. Only unions of unrelated strides need more.
constexpr std::int64_t mostWork = 300'000;

std::int64_t roundedDown(std::int64_t value, std::int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

std::int64_t lastOf(const Run& run) {
    return run.stride * (run.count - 1);
}

/// Adds boxes that touch the same lines, each with runs in ascending order whose stride exceeds the reach of those
/// before. Where that would take more than `pieces` boxes, it adds an inexact one that covers them.
void addNested(Box box, std::int64_t lineLength, std::int64_t pieces, std::vector<Box>& nested) {
    std::erase_if(box.runs, [](const Run& run) { return run.stride == 0 || run.count == 1; });
    for (Run& run : box.runs)
        if (run.stride < 0) {
            box.offset += lastOf(run);
            run.stride = -run.stride;
        }
    std::ranges::sort(box.runs, {}, &Run::stride);

    // The first run is solid: no gap in it is wide enough to skip a line.
    std::vector<Run> runs{{1, 1}};
    std::int64_t reach = 0;
    for (std::size_t index = 0; index < box.runs.size(); ++index) {
        const Run run = box.runs[index];
        Run& previous = runs.back();
        if (runs.size() == 1 && run.stride <= reach + lineLength) {
            previous.count += lastOf(run);
        } else if (run.stride % previous.stride == 0 && run.stride / previous.stride <= previous.count) {
            previous.count += lastOf(run) / previous.stride;
        } else if (run.stride > reach) {
            runs.push_back(run);
        } else {
            const auto shortest = std::ranges::min_element(std::span(box.runs).first(index + 1), {}, &Run::count);
            if (const Run apart = *shortest; apart.count <= pieces) {
                shortest->count = 1;
                for (std::int64_t piece = 0; piece < apart.count; ++piece, box.offset += apart.stride)
                    addNested(box, lineLength, pieces / apart.count, nested);
                return;
            }
            std::int64_t common = 0;
            for (Run& inner : std::span(box.runs).first(index + 1))
                common = std::gcd(common, std::exchange(inner, Run{}).stride);
            box.runs[index] = {common, (reach + lastOf(run)) / common + 1};
            box.exact = false;
            addNested(std::move(box), lineLength, pieces, nested);
            return;
        }
        reach += lastOf(run);
    }
    box.runs = std::move(runs);
    nested.push_back(std::move(box));
}

/// A nested box, or one repeat of the inner runs of one.
struct Pattern {
    std::int64_t offset = 0;
    std::int64_t reach = 0; ///< From its first address to its last.
    std::span<const Run> runs;

    bool isSolid() const { return runs.size() == 1; }
};

class Counter {
public:
    explicit Counter(std::int64_t lineLength) : lineLength_(lineLength) {}

    /// Nothing if that takes too much work.
    std::optional<std::int64_t> count(std::span<const Box> nested) {
        std::vector<Pattern> patterns;
        for (const Box& box : nested) {
            const std::int64_t reach =
                std::transform_reduce(box.runs.begin(), box.runs.end(), std::int64_t{0}, std::plus(), lastOf);
            patterns.push_back({box.offset, reach, box.runs});
        }
        if (patterns.empty())
            return 0;
        std::int64_t begin = beginOf(patterns[0]);
        std::int64_t end = endOf(patterns[0]);
        for (const Pattern& pattern : patterns) {
            begin = std::min(begin, beginOf(pattern));
            end = std::max(end, endOf(pattern));
        }
        work_ = 0;
        const std::int64_t lines = countBetween(patterns, begin, end);
        return work_ > mostWork ? std::nullopt : std::optional(lines);
    }

private:
    std::int64_t beginOf(const Pattern& pattern) const { return roundedDown(pattern.offset, lineLength_); }
    std::int64_t endOf(const Pattern& pattern) const {
        return roundedDown(pattern.offset + pattern.reach, lineLength_) + 1;
    }

    /// Adds what the lines [begin, end) see of the pattern: nothing, the pattern, or its one or two repeats there.
    void addVisible(const Pattern& pattern, std::int64_t begin, std::int64_t end, std::vector<Pattern>& visible) const {
        if (endOf(pattern) <= begin || beginOf(pattern) >= end)
            return;
        if (pattern.isSolid()) {
            visible.push_back(pattern);
            return;
        }
        const Run outer = pattern.runs.back();
        const std::int64_t innerReach = pattern.reach - lastOf(outer);
        const std::int64_t first =
            std::max<std::int64_t>(0, -roundedDown(pattern.offset + innerReach - begin * lineLength_, outer.stride));
        const std::int64_t last =
            std::min(outer.count - 1, roundedDown(end * lineLength_ - 1 - pattern.offset, outer.stride));
        if (last - first >= 2) {
            visible.push_back(pattern);
            return;
        }
        for (std::int64_t repeat = first; repeat <= last; ++repeat)
            addVisible(
                {pattern.offset + repeat * outer.stride, innerReach, pattern.runs.first(pattern.runs.size() - 1)},
                begin, end, visible);
    }

    /// After how many lines the patterns repeat, if that is below `limit`.
    std::optional<std::int64_t> periodOf(const std::vector<Pattern>& patterns, std::int64_t limit) const {
        std::int64_t period = 1;
        for (const Pattern& pattern : patterns) {
            const std::int64_t stride = pattern.runs.back().stride;
            const std::int64_t own = stride / std::gcd(stride, lineLength_);
            if (__builtin_mul_overflow(period, own / std::gcd(own, period), &period) || period >= limit)
                return std::nullopt;
        }
        return period;
    }

    std::int64_t countBetween(const std::vector<Pattern>& all, std::int64_t begin, std::int64_t end) {
        work_ += std::ssize(all);
        if (begin == end || work_ > mostWork)
            return 0;
        std::vector<Pattern> patterns;
        for (const Pattern& pattern : all)
            addVisible(pattern, begin, end, patterns);
        if (patterns.empty())
            return 0;
        if (end - begin == 1)
            return 1;

        std::vector<std::int64_t> cuts;
        for (const Pattern& pattern : patterns) {
            if (pattern.isSolid() && beginOf(pattern) <= begin && endOf(pattern) >= end)
                return end - begin;
            for (const std::int64_t cut : {beginOf(pattern), endOf(pattern)})
                if (cut > begin && cut < end)
                    cuts.push_back(cut);
        }
        std::int64_t middle = std::midpoint(begin, end);
        if (!cuts.empty()) {
            const auto median = cuts.begin() + std::ssize(cuts) / 2;
            std::ranges::nth_element(cuts, median);
            middle = *median;
        } else if (const auto period = periodOf(patterns, end - begin)) {
            const std::int64_t rest = begin + (end - begin) % *period;
            const std::int64_t head = countBetween(patterns, begin, rest);
            return (end - begin) / *period * (head + countBetween(patterns, rest, begin + *period)) + head;
        }
        return countBetween(patterns, begin, middle) + countBetween(patterns, middle, end);
    }

    std::int64_t lineLength_;
    std::int64_t work_ = 0;
};

/// As if the boxes shared no line, but no more than lie between their ends.
std::int64_t upperBound(const std::vector<Box>& nested, std::int64_t lineLength) {
    Counter counter(lineLength);
    std::int64_t apart = 0;
    std::vector<Box> solids;
    for (const Box& box : nested) {
        std::int64_t lines = (box.runs[0].count + 2 * lineLength - 2) / lineLength;
        Run solid = box.runs[0];
        for (const Run& run : std::span(box.runs).subspan(1)) {
            lines *= run.count;
            solid.count += lastOf(run);
        }
        apart += counter.count({&box, 1}).value_or(lines);
        solids.push_back({box.offset, {solid}});
    }
    return std::min(apart, counter.count(solids).value_or(apart));
}

} // namespace

std::vector<Box> sums(const std::vector<Box>& a, const std::vector<Box>& b) {
    std::vector<Box> result;
    for (const Box& left : a)
        for (const Box& right : b) {
            Box& sum = result.emplace_back(Box{left.offset + right.offset, left.runs, left.exact && right.exact});
            sum.runs.insert(sum.runs.end(), right.runs.begin(), right.runs.end());
        }
    return result;
}

LineCount countLines(const std::vector<Box>& boxes, std::int64_t lineLength) {
    std::vector<Box> nested;
    for (const Box& box : boxes)
        addNested(box, lineLength, mostPieces, nested);
    Counter counter(lineLength);
    const auto lines = counter.count(nested);
    if (!lines)
        return {upperBound(nested, lineLength), false};
    // Inexact boxes do no harm where exact ones touch all of their lines anyway.
    const bool allExact = std::erase_if(nested, [](const Box& box) { return !box.exact; }) == 0;
    return {*lines, allExact || counter.count(nested) == lines};
}

} // namespace loopscope::cache
