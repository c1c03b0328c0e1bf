#include "tune/suggest_cost.h"

#include "cache/sites.h"
#include "device/work.h"
#include "poly/sets.h"
#include "tune/suggest_cycles.h"

#include <algorithm>

namespace loopscope::tune::suggesting {
namespace {

/// Lets each leaf run throughout the box around its iterations. Exact footprints of a tiled triangle take seconds.
void widenToBoxes(std::vector<Node>& body, const Values& sizes) {
    std::map<const Node*, std::vector<Expr>> boxes;
    for (const Placed& leaf : leavesOf(body)) {
        const Expr domain = substitute(allOf(leaf.node->leaf.domain), cache::substitutionOf(sizes));
        const poly::Set iterations = poly::setOf(domain);
        if (poly::isEmpty(iterations))
            continue;
        std::vector<Expr>& box = boxes[leaf.node];
        for (const Loop* loop : leaf.around) {
            const Expr counter = named(loop->name);
            const std::int64_t first = poly::least(iterations, counter).value();
            box.push_back(compare(Op::Ge, counter, integer(first)));
            box.push_back(compare(Op::Le, counter, integer(poly::greatest(iterations, counter).value())));
            if (std::abs(loop->step) > 1)
                box.push_back(compare(Op::Eq, floorRemainder(counter - first, std::abs(loop->step)), integer(0)));
        }
    }
    forEachNode(body, [&](Node& node) {
        if (const auto box = boxes.find(&node); box != boxes.end())
            node.leaf.domain = box->second;
    });
}

} // namespace

bool Setting::isIndependent(const Loop& loop) const {
    return std::ranges::all_of(loop.origins, [&](int origin) { return independent.contains(origin); });
}

double cyclesOf(const Estimates& estimates) {
    double cycles = 0;
    for (const auto& [statement, estimate] : estimates)
        cycles += estimate.cycles;
    return cycles;
}

std::int64_t strideAlong(const AccessStride& access, const std::string& loop) {
    const auto along = std::ranges::find(access.loops, loop, &AccessStride::Along::loop);
    return along == access.loops.end() ? 0 : along->bytes.value_or(pageBytes);
}

std::int64_t bytesIn(const Footprint& footprint, const std::string& array) {
    const auto share = std::ranges::find(footprint.arrays, array, &Footprint::Share::array);
    return share == footprint.arrays.end() ? 0 : share->bytes;
}

CostModel::CostModel(const Kernel& kernel, const Setting& setting)
    : setting_(setting), dataBytes_(device::bytesOfArrays(kernel, setting.sizes)) {
    for (const Statement& statement : kernel.statements)
        runs_.push_back(device::countRuns(kernel, statement, setting.sizes));
}

const CostModel::Geometry& CostModel::geometryOf(const Program& program, const Node& nest) {
    Program alone = program;
    alone.body = {nest};
    std::erase_if(alone.stagings, [&](const Staging& staging) { return !uses(alone.body, staging.array); });
    forEachNode(alone.body, [](Node& node) {
        if (node.loop) {
            node.loop->unroll = node.loop->jam = node.loop->lanes = 1;
            node.loop->parallel = false;
            node.loop->product.reset();
        }
    });
    if (const auto found = std::ranges::find(known_, alone.body.front(), &Geometry::nest); found != known_.end())
        return *found;
    Node unmarked = alone.body.front();
    widenToBoxes(alone.body, setting_.sizes);
    const int lineBytes = setting_.caches.empty() ? CacheLevel().lineBytes : setting_.caches.front().lineBytes;
    return known_.emplace_back(Geometry{std::move(unmarked), *footprints(alone, setting_.sizes, {}),
                                        *stridesOf(alone, setting_.sizes, lineBytes)});
}

Estimates CostModel::of(const Program& program) {
    const poly::Budget budget;
    Estimates estimates;
    for (const Placed& leaf : leavesOf(program.body)) {
        if (leaf.node->peeled || leaf.around.empty())
            continue;
        const int statement = leaf.node->leaf.statement;
        const Geometry& geometry = geometryOf(program, *findLoop(program.body, leaf.around.front()->name)->node);
        Estimate& estimate = estimates[statement];
        double box = 1;
        for (const Loop* loop : leaf.around) {
            estimate.loops.push_back(*std::ranges::find(geometry.loops, loop->name, &LoopFootprint::loop));
            box *= static_cast<double>(estimate.loops.back().trips);
        }
        // The first count stands for all variants, so that none seems to do less.
        if (!runs_[statement])
            runs_[statement] = box;
        estimate.runs = *runs_[statement];
        std::ranges::copy_if(geometry.accesses, std::back_inserter(estimate.accesses),
                             [&](const AccessStride& access) { return access.statement == statement; });
        addCycles(estimate, program, leaf, setting_, dataBytes_);
    }
    return estimates;
}

} // namespace loopscope::tune::suggesting
