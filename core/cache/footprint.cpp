// A footprint is taken at one position of the loops around it. That is chosen from the outside in, among the ends and
// the middle of each loop: by the number of iterations left inside, and for the last loop by the bytes themselves.
#include "cache/footprint.h"

#include "cache/sites.h"
#include "poly/isl.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace loopscope {
namespace {

using namespace cache;

/// The values of the outermost loops, in order.
using Position = std::vector<std::int64_t>;

/// A site whose outer loops stand at a position.
struct Slice {
    Substitution counters;
    Region region;
};

/// What a run or an iteration reaches of one array, in cells.
struct Reach {
    /// An access with subscripts from data: `boxes` at up to `times` of the offsets that `unknown` allows.
    struct Scattered {
        std::vector<Box> boxes;
        std::vector<Run> unknown;
        double times = 1;
    };
    std::vector<Box> boxes;
    std::vector<Scattered> scattered;
};

LineCount linesOf(const Reach& reach, std::int64_t cellsPerLine) {
    const LineCount direct = countLines(reach.boxes, cellsPerLine);
    if (reach.scattered.empty())
        return direct;
    // Two bounds: every offset is used, or each use meets new lines at the worst alignment.
    std::vector<Box> everywhere = reach.boxes;
    auto eachApart = static_cast<double>(direct.lines);
    for (const auto& [boxes, unknown, times] : reach.scattered) {
        std::ranges::copy(sums(boxes, {{.runs = unknown}}), std::back_inserter(everywhere));
        std::int64_t alignment = cellsPerLine;
        for (const Run& run : unknown)
            alignment = std::gcd(alignment, run.stride);
        std::int64_t worst = 0;
        for (std::int64_t offset = 0; offset < cellsPerLine; offset += alignment)
            worst = std::max(worst, countLines(sums(boxes, {{.offset = offset}}), cellsPerLine).lines);
        eachApart += times * static_cast<double>(worst);
    }
    const auto lines =
        static_cast<std::int64_t>(std::min(eachApart, static_cast<double>(countLines(everywhere, cellsPerLine).lines)));
    return {lines, direct.exact && lines == direct.lines};
}

class Model {
public:
    Model(const Program& program, const Values& sizes, const CacheHierarchy& caches)
        : program_(program), caches_(caches) {
        for (const Placed& leaf : leavesOf(program.body))
            std::ranges::move(sitesOf(leaf, program, sizes), std::back_inserter(sites_));
    }

    LoopFootprint footprintOf(const Placed& placed) {
        const Loop& loop = *placed.node->loop;
        const std::size_t depth = placed.around.size();
        Scope scope{.staged = stagedAround(placed)};
        for (const Site& site : sites_)
            if (site.loops.size() > depth && site.loops[depth] == &loop)
                scope.sites.push_back(&site);

        LoopFootprint result{.loop = loop.name, .depth = static_cast<int>(depth)};
        Position position;
        while (position.size() < depth && advance(scope, position, depth)) {
        }
        const std::set<std::int64_t> values = position.size() == depth ? candidates(scope, position) : Candidates();
        if (values.empty()) {
            result.whole = result.iteration = measure({}, {});
            return result;
        }
        result.trips = (*values.rbegin() - *values.begin()) / std::abs(loop.step) + 1;
        result.whole = measure(scope, position);
        advance(scope, position, depth + 1);
        result.iteration = measure(scope, position);
        return result;
    }

    Footprint ofAll() {
        Scope scope;
        for (const Site& site : sites_)
            scope.sites.push_back(&site);
        return measure(scope, {});
    }

private:
    /// The body of one loop.
    struct Scope {
        std::vector<const Site*> sites;
        std::set<std::string> staged;

        auto operator<=>(const Scope&) const = default;
    };
    using Candidates = std::set<std::int64_t>;

    std::set<std::string> stagedAround(const Placed& placed) const {
        std::set<std::string> staged;
        for (const Staging& staging : program_.stagings)
            staged.insert(staging.array);
        for (const Loop* outer : placed.around)
            for (const Staging& staging : outer->stagings)
                staged.insert(staging.array);
        return staged;
    }

    static Values valuesAt(const Site& site, const Position& position) {
        Values values;
        for (std::size_t depth = 0; depth < position.size(); ++depth)
            values[site.loops[depth]->name] = position[depth];
        return values;
    }

    const Slice& sliceOf(const Site& site, const Position& position) {
        const std::pair key(&site, position);
        if (const auto found = slices_.find(key); found != slices_.end())
            return found->second;
        Substitution counters = substitutionOf(valuesAt(site, position));
        const auto fixed = [&](std::vector<Expr> exprs) {
            for (Expr& expr : exprs)
                expr = substitute(expr, counters);
            return exprs;
        };
        Region region(fixed(site.conditions), fixed(site.ties), groups_);
        return slices_.emplace(key, Slice{std::move(counters), std::move(region)}).first->second;
    }

    /// Values for the next loop. The last but one is there because the last may be a partial tile.
    Candidates candidates(const Scope& scope, const Position& position) {
        Candidates found;
        for (const Site* site : scope.sites)
            if (const Region& region = sliceOf(*site, position).region; !region.isEmpty()) {
                const Progression values = region.valuesOf(site->loops[position.size()]->name);
                found.insert({values.first, values.at(values.count / 2),
                              values.at(std::max<std::int64_t>(0, values.count - 2)), values.last()});
            }
        return found;
    }

    /// Roughly, the iterations of the loops from `depth` inwards.
    double iterationsIn(const Scope& scope, const Position& position, std::size_t depth) {
        double total = 0;
        for (const Site* site : scope.sites)
            if (const Region& region = sliceOf(*site, position).region; !region.isEmpty()) {
                double iterations = 1;
                for (const Loop* loop : std::span(site->loops).subspan(depth))
                    iterations *= static_cast<double>(region.valuesOf(loop->name).count);
                total += iterations;
            }
        return total;
    }

    /// Fixes one more loop, on the way to fixing `depth` of them. False if nothing runs there.
    bool advance(const Scope& scope, Position& position, std::size_t depth) {
        std::optional<Position> best;
        std::pair<std::int64_t, double> bestScore;
        for (const std::int64_t value : candidates(scope, position)) {
            Position next = position;
            next.push_back(value);
            const std::pair score(next.size() == depth ? measure(scope, next).bytes : 0,
                                  iterationsIn(scope, next, depth));
            if (score > bestScore) {
                best = std::move(next);
                bestScore = score;
            }
        }
        if (best)
            position = *best;
        return best.has_value();
    }

    std::map<const Variable*, Reach> reachesOf(const Scope& scope, const Position& position) {
        std::map<const Variable*, Reach> reaches;
        for (const Site* site : scope.sites) {
            const auto& [counters, region] = sliceOf(*site, position);
            if (region.isEmpty())
                continue;
            for (const Access& access : site->accesses) {
                std::vector<Axis> axes = access.axes;
                for (Axis& axis : axes)
                    axis.subscript = substitute(axis.subscript, counters);
                std::vector<Box> boxes = sums(region.addressesOf(axes), {{.exact = access.certain}});
                Reach& reach = reaches[access.array];
                if (access.unknown.empty()) {
                    std::ranges::move(boxes, std::back_inserter(reach.boxes));
                    continue;
                }
                double times = 1;
                for (const std::string& loop : access.unknownVariesWith)
                    if (!counters.contains(loop))
                        times *= static_cast<double>(region.valuesOf(loop).count);
                reach.scattered.push_back({std::move(boxes), access.unknown, times});
            }
        }
        return reaches;
    }

    /// A staging buffer is narrow only where f16 arithmetic is done in it.
    int cellBytesOf(const Variable& array, bool staged) const {
        const auto narrowed = program_.precisions.find(array.name);
        const bool isNarrow =
            narrowed != program_.precisions.end() &&
            (!staged || (narrowed->second == Type::F16 && program_.narrowArithmetic.contains(array.name)));
        return bytesOf(isNarrow ? narrowed->second : array.type);
    }

    Footprint inLines(const std::map<const Variable*, Reach>& reaches, const Scope& scope, int lineBytes) const {
        Footprint footprint;
        std::set<std::string> structs;
        for (const Variable& variable : program_.kernel->variables) {
            const Variable& array = *program_.find(variable.name);
            const auto reach = reaches.find(&array);
            if (reach == reaches.end())
                continue;
            const bool dense = scope.staged.contains(array.name);
            const int cellBytes = cellBytesOf(array, dense);
            const std::int64_t cellsPerLine = std::max(1, lineBytes / cellBytes);
            LineCount count = linesOf(reach->second, dense ? 1 : cellsPerLine);
            if (dense)
                count.lines = (count.lines + cellsPerLine - 1) / cellsPerLine;
            footprint.arrays.push_back({array.name, count.lines * cellsPerLine * cellBytes, count.exact});
            footprint.bytes += footprint.arrays.back().bytes;
            // Fields of different types are arrays of their own here, though they may share lines.
            const bool shares = !dense && !array.fields.empty() && !structs.insert(array.spelling).second;
            footprint.exact = footprint.exact && count.exact && !shares;
        }
        return footprint;
    }

    const Footprint& measure(const Scope& scope, const Position& position) {
        const std::pair key(scope, position);
        if (const auto found = measured_.find(key); found != measured_.end())
            return found->second;
        const auto reaches = reachesOf(scope, position);
        const int lineBytes = caches_.empty() ? CacheLevel().lineBytes : caches_[0].lineBytes;
        Footprint footprint = inLines(reaches, scope, lineBytes);
        if (!scope.sites.empty())
            footprint.position = valuesAt(*scope.sites[0], position);
        for (std::size_t level = 0; level < caches_.size() && !footprint.fits; ++level) {
            const CacheLevel& cache = caches_[level];
            if (cache.bytes >=
                (cache.lineBytes == lineBytes ? footprint.bytes : inLines(reaches, scope, cache.lineBytes).bytes))
                footprint.fits = level;
        }
        return measured_.emplace(key, std::move(footprint)).first->second;
    }

    const Program& program_;
    const CacheHierarchy& caches_;
    std::vector<Site> sites_;
    KnownGroups groups_;
    std::map<std::pair<const Site*, Position>, Slice> slices_;
    std::map<std::pair<Scope, Position>, Footprint> measured_;
};

} // namespace

Result<std::vector<LoopFootprint>> footprints(const Program& program, const Values& sizes,
                                              const CacheHierarchy& caches) {
    return attempt([&] {
        const poly::Budget budget;
        Model model(program, completeSizes(program, sizes), caches);
        std::vector<LoopFootprint> result;
        for (const Placed& loop : loopsOf(program.body))
            result.push_back(model.footprintOf(loop));
        return result;
    });
}

Result<LoopFootprint> footprintOf(const Program& program, const std::string& loop, const Values& sizes,
                                  const CacheHierarchy& caches) {
    return attempt([&] {
        const poly::Budget budget;
        return Model(program, completeSizes(program, sizes), caches).footprintOf(findLoop(program.body, loop).value());
    });
}

Result<Footprint> wholeFootprint(const Program& program, const Values& sizes, const CacheHierarchy& caches) {
    return attempt([&] {
        const poly::Budget budget;
        return Model(program, completeSizes(program, sizes), caches).ofAll();
    });
}

} // namespace loopscope
