// A statement costs the most of its arithmetic, its transfers and its waiting, plus its loops' upkeep and its misses.
// A cache misses what one run of a loop touches, for the outermost loop whose single iterations it holds.

#include "tune/suggest_cycles.h"

#include "analysis/contraction.h"
#include "analysis/instance.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace loopscope::tune::suggesting {
namespace {

constexpr double operationCycles = 0.4;
constexpr double transferCycles = 0.5;
constexpr double latencyCycles = 4;
constexpr double iterationCycles = 0.3;
constexpr double loopEntryCycles = 6;
constexpr double forkCycles = 5000;
constexpr double launchCycles = 20000;
/// The work-items that keep one compute unit of a GPU busy.
constexpr double itemsPerUnit = 512;
/// Data that fills a cache to the brim does not stay in it.
constexpr double usableShare = 0.8;

struct Work {
    double inLanes = 0; ///< Operations that a vector does at once.
    double alone = 0;
};

void addWork(const Expr& expr, Work& work) {
    constexpr double division = 12;
    constexpr double call = 40;
    if (expr->op == Op::Element || expr->operands.empty() || isIndex(expr))
        return;
    const auto isProduct = [](const Expr& operand) { return operand->op == Op::Mul; };
    const bool isFused = (expr->op == Op::Add || expr->op == Op::Sub) && std::ranges::any_of(expr->operands, isProduct);
    if (expr->op == Op::Call && !expr->text.starts_with("fm") && expr->text.find("abs") == std::string::npos)
        work.alone += call;
    else if (!isFused)
        work.inLanes += expr->op == Op::Div || expr->op == Op::Mod ? division : 1;
    for (const Expr& operand : expr->operands)
        addWork(operand, work);
}

class LeafCost {
public:
    LeafCost(const Program& program, const Placed& leaf, const Setting& setting, Estimate& estimate)
        : program_(program), leaf_(leaf.node->leaf), loops_(leaf.around), setting_(setting), estimate_(estimate) {
        while (rolled_ > 0 && loops_[rolled_ - 1]->unroll == Loop::wholly)
            --rolled_;
        for (const Loop* loop : loops_)
            if (loop->lanes != 1)
                estimate_.lanes = lanesOf(*findLoop(program.body, loop->name)->node, setting.device.vectorBytes);
    }

    void add(double dataBytes) {
        const double core = std::ranges::any_of(loops_, [](const Loop* loop) { return loop->product.has_value(); })
                                ? productCycles()
                                : coreCycles() + stagingCycles() + missCycles(dataBytes);
        const double overhead = setting_.isCpu() ? shareAmongThreads() : shareAmongItems();
        const double most = setting_.isCpu() ? setting_.threads
                                             : std::max(1, setting_.device.computeUnits) *
                                                   (setting_.device.software ? 1 : itemsPerUnit);
        estimate_.cycles = core / std::min(estimate_.workers, most) + overhead;
    }

private:
    double tripsAt(std::size_t depth) const {
        return static_cast<double>(std::max<std::int64_t>(1, estimate_.loops[depth].trips));
    }

    /// How often the loop at this depth starts.
    double startsAt(std::size_t depth) const {
        double starts = estimate_.runs;
        for (; depth < loops_.size(); ++depth)
            starts /= tripsAt(depth);
        return starts;
    }

    /// The iterations of that loop that one pass through the innermost body does. A tail runs one by one.
    double groupAt(std::size_t depth) const {
        const Loop& loop = *loops_[depth];
        const double trips = tripsAt(depth);
        if (depth >= rolled_)
            return trips;
        const double group = loop.jam * (loop.lanes != 1 ? estimate_.lanes : 1);
        return trips / (std::floor(trips / group) + std::min(std::fmod(trips, group), std::max(4.0, 1.0 * loop.jam)));
    }

    double transfersOf(const AccessStride& access) const {
        double share = 1;
        for (std::size_t depth = 0; depth < loops_.size(); ++depth) {
            const std::int64_t stride = std::abs(strideAlong(access, loops_[depth]->name));
            if (stride == 0)
                share /= depth + 1 == rolled_ ? tripsAt(depth) : groupAt(depth);
            else if (loops_[depth]->lanes != 1) // A gather also has to put its lanes together.
                share *= stride == access.cellBytes ? 1 / std::min<double>(estimate_.lanes, groupAt(depth)) : 2;
        }
        return share * ((access.reads ? 1 : 0) + (access.writes ? 2 : 0));
    }

    /// Whether it reads what it wrote in the last iteration of the innermost loop.
    bool waitsForItself() const {
        if (rolled_ == 0 || !leaf_.body.isAssignment())
            return false;
        const Loop& loop = *loops_[rolled_ - 1];
        const Variable& target = *program_.find(leaf_.body.target->text);
        const Expr last = substitute(leaf_.body.target, {{loop.name, named(loop.name) - loop.step}});
        const auto isSame = [](const Expr& a, const Expr& b) { return a == b || constantOf(a - b) == 0; };
        return std::ranges::any_of(accessesOf(leaf_.body), [&](const Access& access) {
            return !access.isWrite && access.array() == target.name && access.isExact() &&
                   std::ranges::equal(access.element->operands, last->operands, isSame);
        });
    }

    double coreCycles() {
        double together = 1;
        double inLanes = 1;
        double chains = 1;
        for (std::size_t depth = 0; depth < loops_.size(); ++depth) {
            together *= groupAt(depth);
            if (loops_[depth]->lanes != 1)
                inLanes = std::min<double>(estimate_.lanes, groupAt(depth));
            if (leaf_.body.isAssignment() && (loops_[depth]->lanes != 1 || leaf_.body.target->operands.empty() ||
                                              mentions(leaf_.body.target, loops_[depth]->name)))
                chains *= groupAt(depth);
        }
        Work work;
        forEachAssignment(leaf_.body, [&](const Stmt& assignment) { addWork(assignment.value, work); });
        const double arithmetic = estimate_.runs * operationCycles * (work.inLanes / inLanes + work.alone);
        double slots = 0;
        for (const AccessStride& access : estimate_.accesses) {
            const double each = estimate_.runs * transfersOf(access);
            slots += each;
            // A store takes two slots.
            estimate_.transfers += !access.writes ? each : access.reads ? each * 2 / 3 : each / 2;
        }
        if (setting_.isCpu() && waitsForItself())
            estimate_.waiting = estimate_.runs * (isFloating(leaf_.body.target->type) ? latencyCycles : 1) / chains;
        double upkeep = estimate_.runs * iterationCycles / together;
        if (rolled_ > 0 && setting_.isCpu())
            upkeep += estimate_.runs / together * groupAt(rolled_ - 1) / tripsAt(rolled_ - 1) * loopEntryCycles;
        return std::max({arithmetic, slots * transferCycles, estimate_.waiting}) + upkeep;
    }

    double productCycles() const {
        constexpr double packedBytesPerCycle = 4;
        constexpr double shareOfPeak = 0.5;
        for (const Contraction& each : contractionsOf(program_, program_.precisions)) {
            if (each.leaf.statement != leaf_.statement)
                continue;
            const BlockProduct product = blockProductOf(each, setting_.device.vectorBytes, setting_.device.dots);
            double cycles = 2 * estimate_.runs / (shareOfPeak * product.peakPerCycle());
            for (const std::string& array : {each.a.cell->text, each.b.cell->text})
                if (!program_.constants.contains(array))
                    cycles += static_cast<double>(bytesIn(estimate_.loops.front().whole, array)) / packedBytesPerCycle;
            return cycles;
        }
        return estimate_.runs * transferCycles;
    }

    double stagingCycles() const {
        double cycles = 0;
        for (std::size_t depth = 0; depth < loops_.size(); ++depth)
            for (const Staging& staging : loops_[depth]->stagings)
                if (const auto access = std::ranges::find(estimate_.accesses, staging.array, &AccessStride::array);
                    access != estimate_.accesses.end())
                    cycles += startsAt(depth + 1) * (access->writes ? 2 : 1) *
                              static_cast<double>(bytesIn(estimate_.loops[depth].iteration, staging.array)) /
                              (staging.transpose ? access->cellBytes / 2.0 : setting_.device.vectorBytes / 2.0);
        return cycles;
    }

    /// Whether the cache keeps what one iteration of that loop touches. Rows that lie a large power of two apart can
    /// only use a part of it.
    bool holdsIteration(const CacheLevel& cache, std::size_t depth) const {
        if (static_cast<double>(estimate_.loops[depth].iteration.bytes) >
            usableShare * static_cast<double>(cache.bytes))
            return false;
        return std::ranges::none_of(estimate_.accesses, [&](const AccessStride& access) {
            double rows = 1;
            std::int64_t pitch = pageBytes;
            for (std::size_t inner = depth + 1; inner < loops_.size(); ++inner) {
                if (const std::int64_t stride = std::abs(strideAlong(access, loops_[inner]->name));
                    stride >= pageBytes / 8 && !access.isBuffer) {
                    rows *= tripsAt(inner);
                    pitch = std::gcd(pitch, stride);
                }
            }
            return rows * static_cast<double>(pitch) > static_cast<double>(cache.bytes);
        });
    }

    /// The share of the array's misses that no prefetcher foresees, as its walk jumps.
    double scatterOf(const AccessStride& access, int lineBytes) const {
        constexpr double streamsFollowed = 8;
        double stretch = access.cellBytes;
        for (std::size_t depth = loops_.size(); depth-- > 0;) {
            const auto stride = static_cast<double>(std::abs(strideAlong(access, loops_[depth]->name)));
            if (stride <= std::max<double>(stretch, lineBytes))
                stretch = std::max(stretch, stride * tripsAt(depth));
            else if (tripsAt(depth) > streamsFollowed)
                return std::min(1.0, 2 * lineBytes / stretch);
        }
        return 0;
    }

    double missCycles(double dataBytes) {
        struct Penalty {
            double scattered;
            double streamed;
        };
        estimate_.misses.assign(setting_.caches.size(), 0);
        for (std::size_t level = 0; level < setting_.caches.size() && !loops_.empty(); ++level) {
            const CacheLevel& cache = setting_.caches[level];
            if (dataBytes <= usableShare * static_cast<double>(cache.bytes))
                break;
            const Penalty penalty = level + 1 == setting_.caches.size() ? Penalty{40, 6}
                                    : level == 0                        ? Penalty{3, 1}
                                                                        : Penalty{14, 4};
            std::size_t depth = 0;
            while (depth + 1 < loops_.size() && !holdsIteration(cache, depth))
                ++depth;
            std::set<std::string> counted;
            for (const AccessStride& access : estimate_.accesses) {
                if (!counted.insert(access.array).second)
                    continue;
                const double lines = startsAt(depth) * ownShareOf(access.array, depth) *
                                     static_cast<double>(bytesIn(estimate_.loops[depth].whole, access.array)) /
                                     cache.lineBytes;
                estimate_.misses[level] += lines;
                estimate_.missCycles +=
                    lines * std::lerp(penalty.streamed, penalty.scattered, scatterOf(access, cache.lineBytes));
            }
        }
        return estimate_.missCycles;
    }

    /// The statements in a loop that use an array share its misses.
    double ownShareOf(const std::string& array, std::size_t depth) const {
        const auto isUser = [&](const Placed& leaf) { return !leaf.node->peeled && uses({*leaf.node}, array); };
        const auto users =
            std::ranges::count_if(leavesOf(findLoop(program_.body, loops_[depth]->name)->node->body), isUser);
        return 1 / std::max(1.0, static_cast<double>(users));
    }

    /// Both give the cycles that starting the workers takes.
    double shareAmongThreads() {
        const auto depth = static_cast<std::size_t>(std::ranges::find_if(loops_, &Loop::parallel) - loops_.begin());
        if (depth == loops_.size() || setting_.threads == 1)
            return 0;
        const double pieces = std::ceil(tripsAt(depth) / loops_[depth]->jam);
        estimate_.workers = pieces / std::ceil(pieces / setting_.threads);
        return startsAt(depth) * forkCycles;
    }

    double shareAmongItems() {
        constexpr std::size_t mostOnHost = 2;
        const auto isMapped = [&](const Loop* loop) { return loop->axis || setting_.isIndependent(*loop); };
        const auto first = static_cast<std::size_t>(std::ranges::find_if(loops_, isMapped) - loops_.begin());
        if (first == loops_.size() || first > mostOnHost)
            return launchCycles;
        for (std::size_t depth = first; depth < loops_.size() && isMapped(loops_[depth]); ++depth)
            estimate_.workers *= tripsAt(depth) / groupAt(depth);
        return startsAt(first) * launchCycles;
    }

    const Program& program_;
    const Leaf& leaf_;
    const std::vector<const Loop*>& loops_;
    const Setting& setting_;
    Estimate& estimate_;
    /// The loops that are left once the innermost ones are unrolled wholly.
    std::size_t rolled_ = loops_.size();
};

} // namespace

void addCycles(Estimate& estimate, const Program& program, const Placed& leaf, const Setting& setting,
               double dataBytes) {
    LeafCost(program, leaf, setting, estimate).add(dataBytes);
}

} // namespace loopscope::tune::suggesting
