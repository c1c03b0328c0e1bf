#include "analysis/dataflow.h"

#include "analysis/ranges.h"

#include <isl/flow.h>
#include <isl/union_map.h>

#include <algorithm>
#include <deque>

namespace loopscope {
namespace {

using poly::Map;
using UnionMap = poly::Handle<isl_union_map, isl_union_map_copy, isl_union_map_free>;
using UnionFlow = poly::Handle<isl_union_flow, isl_union_flow_copy, isl_union_flow_free>;

/// A read or write as isl's flow analysis sees it.
struct Event {
    AccessId id;
    bool isWrite = false;
    Map cells; ///< { event[counters] -> [subscripts] }
    Map time;  ///< { event[counters] -> [position, counter, position, …] }
};

/// { tag[from…] -> [values…] : domain }
Map functionOf(const poly::Set& domain, const std::vector<std::string>& from, const std::vector<Expr>& values,
               const std::string& tag) {
    std::vector<std::string> to;
    std::vector<Expr> equations;
    for (const Expr& value : values) {
        to.push_back("#" + std::to_string(to.size()));
        equations.push_back(binary(Op::Eq, named(to.back()), value));
    }
    const Map relation = poly::relationOf(domain & poly::setOf(equations), from, to);
    return Map(isl_map_set_tuple_name(relation.copy(), isl_dim_in, tag.c_str()));
}

std::vector<std::string> counterNames(const Map& relation, isl_dim_type side, int role) {
    std::vector<std::string> names;
    while (names.size() < poly::count(isl_map_dim(relation.get(), side)))
        names.push_back(sourceCounterName(names.size(), role));
    return names;
}

class FlowAnalysis {
public:
    FlowAnalysis(const std::shared_ptr<const Kernel>& kernel, const Variable& array)
        : kernel_(*kernel), array_(array), original_(programOf(kernel)) {
        for (const Statement& statement : kernel_.statements)
            timeRank_ = std::max(timeRank_, 2 * statement.loops.size() + 2);
    }

    ArrayFlow run() {
        if (!collectEvents())
            return {.exact = false};
        UnionMap reads(isl_union_map_empty_ctx(poly::context()));
        UnionMap writes = reads;
        UnionMap times = reads;
        for (const Event& event : events_) {
            UnionMap& side = event.isWrite ? writes : reads;
            side = UnionMap(isl_union_map_add_map(side.copy(), event.cells.copy()));
            times = UnionMap(isl_union_map_add_map(times.copy(), event.time.copy()));
        }
        isl_union_access_info* problem = isl_union_access_info_from_sink(reads.copy());
        problem = isl_union_access_info_set_must_source(problem, writes.copy());
        problem = isl_union_access_info_set_schedule_map(problem, times.copy());
        return flowFrom(UnionFlow(isl_union_access_info_compute_flow(problem)));
    }

private:
    static constexpr int caller = -1;

    bool collectEvents() {
        std::vector<std::pair<const Leaf*, std::vector<Access>>> statements;
        bool everRead = array_.role != Variable::Role::Temporary;
        for (const Placed& placed : leavesOf(original_.body)) {
            statements.emplace_back(&placed.node->leaf, accessesOf(placed.node->leaf.body));
            for (const Access& access : statements.back().second) {
                if (access.array() == array_.name && !access.isExact())
                    return false;
                everRead = everRead || (access.array() == array_.name && !access.isWrite && !access.covered);
            }
        }
        for (const auto& [leaf, accesses] : statements) {
            for (std::size_t index = 0; index < accesses.size(); ++index) {
                const Access& access = accesses[index];
                if (access.array() != array_.name || access.covered)
                    continue;
                if (!access.isWrite || (access.conditional && everRead))
                    addEvent(*leaf, access, index, false);
                if (access.isWrite)
                    addEvent(*leaf, access, index, true);
            }
        }
        if (array_.role != Variable::Role::Temporary)
            addCallersRead();
        return true;
    }

    void addEvent(const Leaf& leaf, const Access& access, std::size_t index, bool isWrite) {
        std::vector<std::string> counters;
        std::vector<Expr> time;
        for (const int loopIndex : kernel_.statements[leaf.statement].loops) {
            const SourceLoop& loop = kernel_.loops[loopIndex];
            const auto first = std::ranges::find_if(kernel_.statements, [&](const Statement& each) {
                return std::ranges::count(each.loops, loopIndex) > 0;
            });
            counters.push_back(loop.name);
            time.push_back(integer(first - kernel_.statements.begin()));
            time.push_back(named(loop.name) * (loop.step > 0 ? 1 : -1));
        }
        time.push_back(integer(leaf.statement));
        // A statement reads everything before it writes anything.
        time.push_back(integer(isWrite ? static_cast<std::int64_t>(index) + 1 : 0));
        add({leaf.statement, index}, isWrite, poly::setOf(leaf.domain) & poly::setOf(access.conditions), counters,
            access.element->operands, time);
    }

    /// The caller reads every cell at the end.
    void addCallersRead() {
        std::vector<std::string> cell;
        std::vector<Expr> subscripts;
        while (cell.size() < array_.extents.size()) {
            cell.push_back(cellName(cell.size()));
            subscripts.push_back(named(cell.back()));
        }
        add({caller}, false, poly::universe(), cell, subscripts, {integer(std::ssize(kernel_.statements))});
    }

    void add(AccessId id, bool isWrite, const poly::Set& domain, const std::vector<std::string>& counters,
             const std::vector<Expr>& subscripts, std::vector<Expr> time) {
        const std::string tag = "event" + std::to_string(events_.size());
        time.resize(timeRank_, integer(0));
        events_.push_back({id, isWrite, functionOf(domain, counters, subscripts, tag),
                           functionOf(poly::universe(), counters, time, tag)});
    }

    ArrayFlow flowFrom(const UnionFlow& solution) const {
        const UnionMap dependences(isl_union_flow_get_must_dependence(solution.get()));
        const UnionMap unsourced(isl_union_flow_get_must_no_source(solution.get()));
        ArrayFlow flow;
        for (const Event& read : events_) {
            if (read.isWrite)
                continue;
            for (const Event& write : events_) {
                if (!write.isWrite)
                    continue;
                // { write[counters] -> read[counters] }
                const Map edge = poly::coalesced(Map(isl_union_map_extract_map(
                    dependences.get(),
                    isl_map_get_space(poly::chained(write.cells, poly::reversed(read.cells)).get()))));
                if (poly::isEmpty(edge))
                    continue;
                const std::vector<std::string> readers = counterNames(edge, isl_dim_out, 1);
                const poly::Set pairs = poly::setOf(edge, counterNames(edge, isl_dim_in, 0), readers);
                if (read.id.statement == caller)
                    flow.leaving.push_back({write.id, poly::without(pairs, readers)});
                else
                    flow.edges.push_back({write.id, read.id, pairs});
            }
            const Map first(isl_union_map_extract_map(unsourced.get(), isl_map_get_space(read.cells.get())));
            if (read.id.statement != caller && array_.role != Variable::Role::Temporary && !poly::isEmpty(first)) {
                const std::vector<std::string> cell = counterNames(first, isl_dim_out, 0);
                flow.entering.push_back(
                    {read.id, poly::without(poly::setOf(first, counterNames(first, isl_dim_in, 1), cell), cell)});
            }
        }
        return flow;
    }

    const Kernel& kernel_;
    const Variable& array_;
    Program original_;
    std::size_t timeRank_ = 1;
    std::vector<Event> events_;
};

} // namespace

std::string sourceCounterName(std::size_t depth, int role) {
    return "$" + std::to_string(depth) + "#" + std::to_string(role);
}

std::shared_ptr<const ArrayFlow> flowOf(const std::shared_ptr<const Kernel>& kernel, const std::string& array) {
    struct Remembered {
        std::shared_ptr<const Kernel> kernel;
        std::map<std::string, std::shared_ptr<const ArrayFlow>> flows;
    };
    constexpr std::size_t kernelsKept = 4;
    poly::context(); // It must be made first, so that it is destroyed after the sets below.
    thread_local std::deque<Remembered> memory;

    auto entry = std::ranges::find(memory, kernel, &Remembered::kernel);
    if (entry == memory.end()) {
        if (memory.size() == kernelsKept)
            memory.pop_back();
        entry = memory.insert(memory.begin(), {kernel});
    }
    std::shared_ptr<const ArrayFlow>& flow = entry->flows[array];
    if (!flow)
        flow = std::make_shared<const ArrayFlow>(FlowAnalysis(kernel, *kernel->find(array)).run());
    return flow;
}

} // namespace loopscope
