// The ways to treat one nest. Each follows from how the accesses move along the loops; none knows a kernel by its
// shape. A plan may well be refused, and the next one is then taken.
#pragma once

#include "cache/hierarchy.h"
#include "runner/report.h"
#include "tune/search/builder.h"
#include "tune/search/choices.h"

namespace loopscope::tune {

/// What the code is for.
struct Machine {
    Device device;
    int threads = 1;
    CacheHierarchy caches;
    bool hasAmx = false;

    bool isCpu() const { return device.kind == Device::Kind::Cpu; }
    int lanes(const Nest& nest) const { return std::max(2, device.vectorBytes / nest.cellBytes); }
    /// 0 is the nearest. A common size stands in for one that is not known.
    std::int64_t cacheBytes(std::size_t level) const {
        return level < caches.size() ? caches[level].bytes : std::int64_t{32} << (10 + (4 * level));
    }
};

struct Plan {
    Message idea;
    /// Nominal cycles for an iteration, from the strides. It only orders the plans.
    double cost = 0;
    /// False if a step that it needs is refused.
    std::function<bool(Builder&, Choices&)> carryOut;
};

/// A loop goes innermost and into vectors, with another jammed around it, and tiles where strides call for them.
/// `isTiled`: the nest stands in tiles already, and keeps within them.
std::vector<Plan> streamPlans(const Nest& nest, const Machine& machine, bool isTiled);
/// A block of sums stays in registers while packed panels pass by.
std::vector<Plan> registerTilePlans(const Nest& nest, const Machine& machine);
/// A nest that cannot be split is fused and sunk into one, which then runs in blocks.
std::vector<Plan> recurrencePlans(const Nest& nest, const Machine& machine);
/// `amx` and `dot`, as far as they keep the result or rounding may change.
std::vector<Plan> matrixUnitPlans(const Program& program, const Nest& nest, const Machine& machine);

} // namespace loopscope::tune
