// The space is small, so all is found by running through it: the order from the program's loops, and the dependences
// from the cells that each iteration touches, in the source's order.
#include "cache/iteration_space.h"

#include "analysis/legality.h"
#include "analysis/ranges.h"
#include "cache/sites.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

namespace loopscope {
namespace {

constexpr std::size_t mostIterations = 200'000;
using Iteration = IterationSpace::Iteration;
using Dependence = IterationSpace::Dependence;
using Key = std::vector<std::int64_t>;

struct Run {
    Iteration iteration;
    struct Place {
        const Node* loop = nullptr;
        std::int64_t trip = 0;
        std::int64_t value = 0;
        bool isJammed = false; ///< It is in a whole group of a jammed loop.
    };
    std::vector<Place> places;
    Key order;
};

class Enumerator {
public:
    Enumerator(const Program& program, Values sizes) : known_(assumedSizes(program)), values_(std::move(sizes)) {
        visit(program.body);
        std::ranges::stable_sort(runs, {}, &Run::order);
    }

    std::vector<Run> runs;

private:
    void visit(const std::vector<Node>& body) {
        for (std::int64_t position = 0; const Node& node : body) {
            order_.push_back(position++);
            if (node.loop)
                visitLoop(node);
            else if (std::ranges::all_of(node.leaf.domain,
                                         [&](const Expr& each) { return evaluate(each, values_) != 0; }))
                add(node.leaf);
            order_.pop_back();
        }
    }

    void visitLoop(const Node& node) {
        const Loop& loop = *node.loop;
        if (!ranges_.contains(&node))
            ranges_[&node] = rangeOf(node, known_);
        const std::optional<poly::Range>& range = ranges_.at(&node);
        if (!range)
            return;
        const std::int64_t phase = evaluate(loop.phase, values_);
        Key values;
        for (std::int64_t value = evaluate(range->begin, values_), end = evaluate(range->end, values_); value < end;
             ++value) {
            if (++steps_ > 50 * mostIterations)
                failAsTooLarge();
            if ((value - phase) % loop.step == 0)
                values.push_back(value);
        }
        if (loop.step < 0)
            std::ranges::reverse(values);
        const std::int64_t jammed = loop.jam > 1 ? std::ssize(values) / loop.jam * loop.jam : 0;
        for (std::int64_t trip = 0; trip < std::ssize(values); ++trip) {
            values_[loop.name] = values[trip];
            places_.push_back({&node, trip, values[trip], trip < jammed});
            order_.push_back(trip < jammed ? trip - (trip % loop.jam) : trip);
            visit(node.body);
            order_.pop_back();
            places_.pop_back();
        }
    }

    void add(const Leaf& leaf) {
        if (runs.size() == mostIterations)
            failAsTooLarge();
        Run run{.iteration = {leaf.statement}, .places = places_, .order = order_};
        for (const Expr& counter : leaf.counters)
            run.iteration.counters.push_back(evaluate(counter, values_));
        // The copies of a jammed loop follow one another within the innermost loop.
        for (const Run::Place& place : places_)
            if (place.isJammed)
                run.order.insert(run.order.end() - 1, place.trip);
        runs.push_back(std::move(run));
    }

    [[noreturn]] static void failAsTooLarge() {
        fail(Failure::Kind::Input,
             message("This instance has more than %1 iterations, which is too many to draw. Take a smaller side.",
                     mostIterations));
    }

    poly::Set known_;
    Values values_;
    std::map<const Node*, std::optional<poly::Range>> ranges_;
    std::vector<Run::Place> places_;
    Key order_;
    std::size_t steps_ = 0;
};

/// Whether threads or vector lanes run the two side by side.
bool runAtOnce(const Run& first, const Run& second) {
    for (std::size_t depth = 0; depth < std::min(first.places.size(), second.places.size()); ++depth) {
        const Run::Place& a = first.places[depth];
        const Run::Place& b = second.places[depth];
        if (a.loop != b.loop)
            return false;
        if (a.trip == b.trip)
            continue;
        const int lanes = lanesOf(*a.loop, widestVectorBytes);
        return runsAtOnce(*a.loop->loop) || (lanes > 1 && a.trip / lanes == b.trip / lanes &&
                                             second.iteration.statement <= first.iteration.statement);
    }
    return false;
}

Key sourceOrderOf(const Kernel& kernel, const Iteration& iteration) {
    Key key;
    for (std::size_t depth = 0; const int loop : kernel.statements[iteration.statement].loops) {
        const auto first = std::ranges::find_if(
            kernel.statements, [&](const Statement& each) { return std::ranges::count(each.loops, loop) > 0; });
        const std::int64_t counter = iteration.counters[depth++];
        key.insert(key.end(), {first - kernel.statements.begin(), kernel.loops[loop].step > 0 ? counter : -counter});
    }
    key.push_back(iteration.statement);
    return key;
}

class ArrowFinder {
public:
    ArrowFinder(const Program& program, const Values& sizes, const std::vector<Run>& runs, IterationSpace& space)
        : kernel_(*program.kernel), values_(sizes), runs_(runs), space_(space) {
        if (const std::optional<Violation> violation = program.forced ? findViolation(program) : std::nullopt) {
            violatedArray_ = violation->array;
            space.notes.push_back(message("%1; %2.", violation->clash, violation->consequence));
        }
        for (const Statement& statement : kernel_.statements)
            accesses_.push_back(accessesOf(statement.body));
    }

    void find() {
        std::map<Key, std::size_t> order;
        for (std::size_t index = 0; index < runs_.size(); ++index)
            order.emplace(sourceOrderOf(kernel_, runs_[index].iteration), index);
        for (const auto& [key, index] : order)
            visit(index);
        for (const std::string& array : unknown_)
            space_.notes.push_back(message("Subscripts of %1 depend on data, so its arrows may be missing.", array));
        if (!violatedArray_.empty() && std::ranges::none_of(space_.arrows, &IterationSpace::Arrow::violated))
            space_.notes.push_back(message("No arrow is violated in this instance. Try a larger side."));
    }

private:
    struct History {
        std::optional<std::size_t> writer;
        std::vector<std::size_t> readers; ///< Since that write.
    };

    void visit(std::size_t index) {
        const Iteration& iteration = runs_[index].iteration;
        for (std::size_t depth = 0; const int loop : kernel_.statements[iteration.statement].loops)
            values_[kernel_.loops[loop].name] = iteration.counters[depth++];
        for (const bool writes : {false, true})
            for (const Access& access : accesses_[iteration.statement])
                if (access.isWrite == writes && counts(access))
                    touch(index, access);
    }

    /// A scalar temporary gets a cell for each iteration by itself, and its arrows would hide all others.
    bool counts(const Access& access) {
        const Variable& array = *kernel_.find(access.array());
        if (!kernel_.writes(array.name) ||
            (array.role == Variable::Role::Temporary && array.extents.empty() && array.name != violatedArray_))
            return false;
        if (!access.isExact())
            unknown_.insert(array.name);
        return access.isExact() &&
               std::ranges::all_of(access.conditions, [&](const Expr& each) { return evaluate(each, values_) != 0; });
    }

    void touch(std::size_t index, const Access& access) {
        Key cell;
        for (const Expr& subscript : access.element->operands)
            cell.push_back(evaluate(subscript, values_));
        History& history = cells_[{access.array(), cell}];
        if (!access.isWrite) {
            if (history.writer)
                addArrow(*history.writer, index, Dependence::Kind::Flow, access.array());
            history.readers.push_back(index);
            return;
        }
        for (const std::size_t reader : history.readers)
            addArrow(reader, index, Dependence::Kind::Anti, access.array());
        if (history.writer && history.readers.empty())
            addArrow(*history.writer, index, Dependence::Kind::Output, access.array());
        history = {index};
    }

    void addArrow(std::size_t from, std::size_t to, Dependence::Kind kind, const std::string& array) {
        if (from == to || !drawn_.emplace(from, to, array).second)
            return;
        const Key& first = runs_[from].iteration.counters;
        const Key& second = runs_[to].iteration.counters;
        Key distance;
        for (std::size_t depth = 0; depth < std::min(first.size(), second.size()); ++depth)
            distance.push_back(second[depth] - first[depth]);
        const auto [entry, isNew] = numbers_.try_emplace({kind, array, distance}, space_.dependences.size());
        if (isNew)
            space_.dependences.push_back({kind, array, distance});
        const bool violated = array == violatedArray_ && (to < from || runAtOnce(runs_[from], runs_[to]));
        ++space_.dependences[entry->second].arrows;
        space_.dependences[entry->second].violated += violated ? 1 : 0;
        space_.arrows.push_back({from, to, entry->second, violated});
    }

    const Kernel& kernel_;
    Values values_;
    const std::vector<Run>& runs_;
    IterationSpace& space_;
    std::string violatedArray_;
    std::vector<std::vector<Access>> accesses_;
    std::map<std::pair<std::string, Key>, History> cells_;
    std::map<std::tuple<Dependence::Kind, std::string, Key>, std::size_t> numbers_;
    std::set<std::tuple<std::size_t, std::size_t, std::string>> drawn_;
    std::set<std::string> unknown_;
};

/// The loops that count blocks, of the outermost tiles: each lies around a loop of the same origin that stays within
/// a block, and inside none.
std::vector<const Run::Place*> blockCountersOf(const Run& run) {
    std::vector<const Run::Place*> counters;
    for (auto place = run.places.begin(); place != run.places.end(); ++place) {
        const auto isKin = [&](const Run::Place& other) {
            return other.loop->loop->origins == place->loop->loop->origins;
        };
        if (std::none_of(run.places.begin(), place, isKin) && std::any_of(place + 1, run.places.end(), isKin) &&
            place->loop->loop->blockSize == 0)
            counters.push_back(&*place);
    }
    return counters;
}

void addIterations(const Kernel& kernel, const std::vector<Run>& runs, IterationSpace& space) {
    std::map<Values, int> tiles;
    std::vector<std::set<std::string>> names;
    for (const Run& run : runs) {
        const std::vector<int>& loops = kernel.statements[run.iteration.statement].loops;
        space.depths.resize(std::max(space.depths.size(), loops.size()));
        names.resize(space.depths.size());
        Values tile;
        for (const Run::Place* place : blockCountersOf(run)) {
            tile[place->loop->loop->name] = place->value;
            for (std::size_t depth = 0; depth < loops.size(); ++depth)
                space.depths[depth].tiled |= std::ranges::count(place->loop->loop->origins, loops[depth]) > 0;
        }
        for (std::size_t depth = 0; depth < loops.size(); ++depth) {
            names[depth].insert(counterOf(kernel.loops[loops[depth]].name));
            space.depths[depth].values.insert(run.iteration.counters[depth]);
        }
        space.iterations.push_back(run.iteration);
        space.iterations.back().tile = tiles.try_emplace(tile, static_cast<int>(tiles.size())).first->second;
    }
    for (std::size_t depth = 0; depth < names.size(); ++depth)
        space.depths[depth].name = fmt::to_string(fmt::join(names[depth], "/"));
}

} // namespace

Message IterationSpace::Dependence::text() const {
    const std::string vector = fmt::format("({})", fmt::join(distance, ", "));
    switch (kind) {
    case Kind::Flow: return message("%1 %2: written, then read", array, vector);
    case Kind::Anti: return message("%1 %2: read, then overwritten", array, vector);
    case Kind::Output: break;
    }
    return message("%1 %2: written twice", array, vector);
}

Result<IterationSpace> iterationSpaceOf(const Program& program, const Values& sizes) {
    return attempt([&] {
        const poly::Budget budget;
        const Values complete = cache::completeSizes(program, sizes);
        const std::vector<Run> runs = Enumerator(program, complete).runs;
        IterationSpace space;
        addIterations(*program.kernel, runs, space);
        if (space.depths.empty())
            fail(Failure::Kind::Input, message("At these sizes, no loop has an iteration."));
        ArrowFinder(program, complete, runs, space).find();
        return space;
    });
}

bool SpaceSlice::holds(const IterationSpace::Iteration& iteration) const {
    if (iteration.counters.size() <= std::max(across, down.value_or(0)))
        return false;
    for (std::size_t depth = 0; depth < iteration.counters.size(); ++depth)
        if (depth != across && depth != down && iteration.counters[depth] != fixed[depth])
            return false;
    return true;
}

SpaceSlice tellingSliceOf(const IterationSpace& space) {
    const auto violated = std::ranges::find_if(space.arrows, &IterationSpace::Arrow::violated);
    std::vector<int> scores;
    for (std::size_t depth = 0; depth < space.depths.size(); ++depth) {
        const auto crosses = [&](const Dependence& each) {
            return depth < each.distance.size() && each.distance[depth] != 0;
        };
        scores.push_back((violated != space.arrows.end() && crosses(space.dependences[violated->dependence]) ? 8 : 0) +
                         (space.depths[depth].values.size() > 1 ? 4 : 0) + (space.depths[depth].tiled ? 2 : 0) +
                         (std::ranges::any_of(space.dependences, crosses) ? 1 : 0));
    }
    // Among equals, the inner ones.
    std::vector<std::size_t> ranking(scores.size());
    std::iota(ranking.rbegin(), ranking.rend(), 0);
    std::ranges::stable_sort(ranking, std::greater(), [&](std::size_t depth) { return scores[depth]; });
    SpaceSlice slice;
    if (ranking.size() > 1)
        slice = {std::max(ranking[0], ranking[1]), std::min(ranking[0], ranking[1])};
    const auto depthOf = [](const Iteration& each) { return each.counters.size(); };
    slice.fixed = std::ranges::max_element(space.iterations, {}, depthOf)->counters;
    if (violated != space.arrows.end())
        std::ranges::copy(space.iterations[violated->from].counters, slice.fixed.begin());
    // In a triangular nest the first plane can be nearly empty.
    for (std::size_t depth = 0; violated == space.arrows.end() && depth < scores.size(); ++depth) {
        std::ptrdiff_t most = 0;
        SpaceSlice trial = slice;
        for (const std::int64_t value : space.depths[depth].values) {
            trial.fixed[depth] = value;
            const auto count =
                std::ranges::count_if(space.iterations, [&](const Iteration& each) { return trial.holds(each); });
            if (count > most) {
                most = count;
                slice = trial;
            }
        }
    }
    return slice;
}

} // namespace loopscope
