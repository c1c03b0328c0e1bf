#include "analysis/legality.h"

#include "analysis/dataflow.h"
#include "analysis/oracle.h"
#include "ir/result.h"

#include <algorithm>

namespace loopscope {
namespace {

/// The accesses to one array, and which of them can meet in a cell.
class ArrayUse {
public:
    ArrayUse(const Program& program, const std::vector<LeafModel>& leaves, const std::vector<Home>& homes,
             std::string array)
        : program_(program), homes_(homes), array_(std::move(array)) {
        for (const LeafModel& leaf : leaves)
            for (const Access& access : leaf.accesses())
                if (access.array() == array_)
                    touches_.push_back({&leaf, &access});
    }

    std::vector<Touch> touches(int role, const Loop* within = nullptr) const {
        std::vector<Touch> result = touches_;
        std::erase_if(result, [&](const Touch& touch) { return within != nullptr && !touch.leaf->isInside(within); });
        for (Touch& touch : result)
            touch.role = role;
        return result;
    }

    /// The leaves' copies of one of the source's accesses.
    std::vector<Touch> touches(AccessId id, int role) const {
        std::vector<Touch> result = touches(role);
        std::erase_if(result, [&](const Touch& touch) {
            return touch.leaf->leaf().statement != id.statement || touch.access != &touch.leaf->accesses()[id.index];
        });
        return result;
    }

    Expr meet(const Touch& a, const Touch& b) const {
        const Home* home = homeOf(a);
        if (home != homeOf(b))
            return integer(0);
        return allOf({sameCell(a, b), sameIteration(a, b, home != nullptr ? home->depth : 0)});
    }

    /// Whether both belong to updates whose order is free.
    bool commute(const Touch& a, const Touch& b) const {
        if (!a.access->update || a.access->update != b.access->update)
            return false;
        if (isFloating(a.access->element->type) && !program_.reassociates)
            return false;
        // Threads and jammed copies would each update their own staged copy, and overwrite the others'.
        // And lowering guards updates from the other threads of their own jammed copy only.
        for (const Touch* touch : {&a, &b}) {
            bool threaded = false;
            bool jammed = false;
            for (const Loop* loop : touch->leaf->loops()) {
                if (jammed && runsAtOnce(*loop))
                    return false;
                threaded = threaded || runsAtOnce(*loop);
                jammed = jammed || loop->jam != 1;
                if ((threaded || jammed) && std::ranges::count(loop->stagings, array_, &Staging::array) > 0)
                    return false;
            }
        }
        return true;
    }

private:
    const Home* homeOf(const Touch& touch) const {
        const auto found = std::ranges::find_if(homes_, [&](const Home& home) {
            return home.temporary == array_ && std::ranges::count(home.leaves, touch.leaf->node()) > 0;
        });
        return found == homes_.end() ? nullptr : &*found;
    }

    const Program& program_;
    const std::vector<Home>& homes_;
    std::string array_;
    std::vector<Touch> touches_;
};

/// The part of the set where the conditions hold, unless that is empty.
std::optional<poly::Set> narrowed(poly::Set set, const std::vector<Expr>& conditions) {
    if (!poly::holdsSomewhere(set, allOf(conditions)))
        return std::nullopt;
    for (const Expr& condition : conditions)
        set = set & poly::setOf(condition);
    return set;
}

bool isNever(const Expr& condition) {
    return constantOf(condition) == 0;
}

/// Every pair of accesses with a write in it is looked at, and most of that work is outside isl's budget.
void requireFewPairs(const std::vector<Touch>& touches, const std::string& array) {
    constexpr std::int64_t mostPairs = 500'000;
    const auto reads = std::ranges::count_if(touches, [](const Touch& touch) { return !touch.access->isWrite; });
    if (std::ssize(touches) * std::ssize(touches) - reads * reads > mostPairs)
        fail(Failure::Kind::Refused,
             message("it cannot be proven, as more than %1 pairs of accesses to %2 would have to be compared",
                     mostPairs, array));
}

class ArrayCheck {
public:
    ArrayCheck(const Program& program, const ArrayUse& use, std::string array, const Loop* within, Oracle& oracle)
        : program_(program), kernel_(*program.kernel), use_(use), array_(std::move(array)), within_(within),
          oracle_(oracle) {}

    std::optional<Violation> run() {
        // Other extents make other accesses meet, so only the flow of values can tell.
        const bool reshaped = program_.reshaped.contains(array_) && !program_.layouts.contains(array_);
        std::optional<Violation> swap = swappedPair();
        if (!swap && !reshaped)
            return std::nullopt;
        if (auto found = reshaped ? clashWithinStatement() : std::nullopt)
            return found;
        const auto flow = flowOf(program_.kernel, array_);
        // The flow knows neither which updates commute nor the values that stay within one statement.
        const bool covered =
            std::ranges::any_of(use_.touches(0), [](const Touch& each) { return each.access->covered; });
        if (!flow->exact || (swap && (sawUpdates_ || covered)))
            return swap;
        for (const ArrayFlow::Edge& edge : flow->edges)
            if (auto found = brokenEdge(edge, swap.has_value()))
                return found;
        for (const ArrayFlow::Edge& edge : flow->edges)
            if (auto found = interruptedEdge(edge, swap.has_value()))
                return found;
        if (auto found = brokenBorder(flow->entering, true))
            return found;
        return brokenBorder(flow->leaving, false);
    }

private:
    std::optional<Violation> swappedPair() {
        std::optional<Violation> found;
        const std::vector<Touch> seconds = use_.touches(1, within_);
        requireFewPairs(seconds, array_);
        for (const Touch& a : use_.touches(0, within_)) {
            for (const Touch& b : seconds) {
                if (!a.access->isWrite && !b.access->isWrite)
                    continue;
                if (use_.commute(a, b)) {
                    sawUpdates_ = true;
                    continue;
                }
                // A pair that is sure to clash teaches more than one that might.
                if (found && (found->proven || !a.access->isExact() || !b.access->isExact()))
                    continue;
                // Many steps swap no runs at all, whatever their cells.
                const Expr meet = use_.meet(a, b);
                Question question{a.leaf, b.leaf, {precedesInSource(kernel_, a, b), mayNotPrecede(a, b)}};
                if (isNever(meet) || !oracle_.canHappen(question))
                    continue;
                question.conditions.insert(question.conditions.begin(), meet);
                if (oracle_.canHappen(question))
                    found = describeViolation(kernel_,
                                              *narrowed(a.leaf->runs(0) & b.leaf->runs(1), question.conditions), a, b);
            }
        }
        return found;
    }

    /// The flow takes a statement as reading everything and then writing. An `if` can write one cell and go on to
    /// another, which must not have become the same.
    std::optional<Violation> clashWithinStatement() const {
        for (const Touch& a : use_.touches(0)) {
            const Leaf& leaf = a.leaf->leaf();
            if (!a.access->isWrite || leaf.body.isAssignment())
                continue;
            const Statement& statement = kernel_.statements[leaf.statement];
            const std::vector<Access> inSource = accessesOf(statement.body);
            Substitution counters;
            for (std::size_t depth = 0; depth < statement.loops.size(); ++depth)
                counters[kernel_.loops[statement.loops[depth]].name] = a.leaf->rename(leaf.counters[depth], 0);
            const auto sourceCell = [&](const Touch& touch) {
                return substitute(inSource[touch.access - a.leaf->accesses().data()].element, counters);
            };
            for (const Touch& b : use_.touches(1)) {
                if (b.leaf != a.leaf || b.access <= a.access || !a.access->isExact() || !b.access->isExact())
                    continue;
                std::vector<Expr> differences;
                std::ranges::transform(sourceCell(a)->operands, sourceCell(b)->operands,
                                       std::back_inserter(differences),
                                       [](const Expr& x, const Expr& y) { return compare(Op::Ne, x, y); });
                if (const auto pairs = narrowed(a.leaf->runs(0) & b.leaf->runs(1),
                                                {sameRun(a, b), use_.meet(a, b), anyOf(differences)}))
                    return describeViolation(kernel_, *pairs, a, b, Harm::Overwritten);
            }
        }
        return std::nullopt;
    }

    template <class Look>
    std::optional<Violation> forEachCopy(const ArrayFlow::Edge& edge, Look look) const {
        for (const Touch& write : use_.touches(edge.write, 0))
            for (const Touch& read : use_.touches(edge.read, 1))
                if (auto found = look(write, read, edge.pairs & write.leaf->runs(0) & read.leaf->runs(1)))
                    return found;
        return std::nullopt;
    }

    /// A read that would come before its write, or look in another cell.
    std::optional<Violation> brokenEdge(const ArrayFlow::Edge& edge, bool anySwapped) const {
        return forEachCopy(
            edge, [&](const Touch& write, const Touch& read, const poly::Set& pairs) -> std::optional<Violation> {
                if (const auto apart = narrowed(pairs, {negation(use_.meet(write, read))}))
                    return describeViolation(kernel_, *apart, write, read, Harm::Separated);
                if (const auto early = anySwapped ? narrowed(pairs, {mayNotPrecede(write, read)}) : std::nullopt)
                    return describeViolation(kernel_, *early, write, read);
                return std::nullopt;
            });
    }

    /// Another write that could land between a write and its read. If no pair is swapped, the source's order tells.
    std::optional<Violation> interruptedEdge(const ArrayFlow::Edge& edge, bool anySwapped) const {
        return forEachCopy(
            edge, [&](const Touch& write, const Touch& read, const poly::Set& pairs) -> std::optional<Violation> {
                for (const Touch& other : use_.touches(2)) {
                    if (!other.access->isWrite)
                        continue;
                    const auto rivals = narrowed(pairs & other.leaf->runs(2), {use_.meet(write, other)});
                    if (!rivals)
                        continue;
                    const Expr afterWrite = precedesInSource(kernel_, write, other);
                    const Expr notAfterWrite = mayNotPrecede(other, write);
                    const Expr notBeforeRead = mayNotPrecede(read, other);
                    if (const auto between = narrowed(*rivals, {afterWrite, precedesInSource(kernel_, other, read),
                                                                notAfterWrite, notBeforeRead}))
                        return describeViolation(kernel_, *between, write, other, Harm::Overwritten);
                    if (!anySwapped)
                        continue;
                    if (const auto late =
                            narrowed(*rivals, {precedesInSource(kernel_, read, other), notBeforeRead, notAfterWrite}))
                        return describeViolation(kernel_, *late, read, other);
                    if (const auto early =
                            narrowed(*rivals, {precedesInSource(kernel_, other, write), notAfterWrite, notBeforeRead}))
                        return describeViolation(kernel_, *early, other, write);
                }
                return std::nullopt;
            });
    }

    /// A write that could come before a read of the caller's value, or after the last write.
    std::optional<Violation> brokenBorder(const std::vector<ArrayFlow::Border>& borders, bool entering) const {
        const int role = entering ? 1 : 0;
        for (const ArrayFlow::Border& border : borders) {
            for (const Touch& own : use_.touches(border.access, role)) {
                for (const Touch& other : use_.touches(2)) {
                    if (!other.access->isWrite)
                        continue;
                    const Touch& first = entering ? own : other;
                    const Touch& second = entering ? other : own;
                    if (const auto pairs = narrowed(border.instances & own.leaf->runs(role) & other.leaf->runs(2),
                                                    {use_.meet(own, other), precedesInSource(kernel_, first, second),
                                                     mayNotPrecede(first, second)}))
                        return describeViolation(kernel_, *pairs, first, second);
                }
            }
        }
        return std::nullopt;
    }

    const Program& program_;
    const Kernel& kernel_;
    const ArrayUse& use_;
    std::string array_;
    const Loop* within_;
    Oracle& oracle_;
    bool sawUpdates_ = false;
};

} // namespace

std::optional<Violation> findViolation(const Program& program, const CheckOptions& options) {
    const poly::Budget budget;
    const std::vector<LeafModel> leaves = modelsOf(program);
    const std::vector<Home> homes = homesOf(program, leaves, options.homes);
    Oracle oracle;
    std::optional<Violation> unproven;
    for (const Variable& variable : program.kernel->variables) {
        if (!variable.isMemory() || !program.kernel->writes(variable.name))
            continue;
        const ArrayUse use(program, leaves, homes, variable.name);
        std::optional<Violation> found = ArrayCheck(program, use, variable.name, options.within, oracle).run();
        if (found && found->proven)
            return found;
        if (!unproven)
            unproven = found;
    }
    return unproven;
}

std::set<std::string> reductionsIn(const Program& program, const std::vector<LeafModel>& leaves,
                                   const std::vector<Home>& homes, const Loop& loop) {
    std::set<std::string> arrays;
    for (const Variable& variable : program.kernel->variables) {
        const ArrayUse use(program, leaves, homes, variable.name);
        for (const Touch& a : use.touches(0, &loop)) {
            for (const Touch& b : use.touches(1, &loop)) {
                if (!a.access->isWrite || !b.access->isWrite || !use.commute(a, b))
                    continue;
                const std::size_t depth = std::ranges::find(a.leaf->loops(), &loop) - a.leaf->loops().begin();
                const Expr later = binary(Op::Lt, a.leaf->counter(depth, 0), b.leaf->counter(depth, 1));
                if (poly::holdsSomewhere(a.leaf->runs(0) & b.leaf->runs(1),
                                         allOf({use.meet(a, b), sameIteration(a, b, depth), later})))
                    arrays.insert(variable.name);
            }
        }
    }
    return arrays;
}

bool isIndependent(const Program& program, const Loop& loop, const HomeOptions& homes) {
    const poly::Budget budget;
    const std::vector<LeafModel> leaves = modelsOf(program);
    return !findViolation(program, {homes, &loop}) &&
           reductionsIn(program, leaves, homesOf(program, leaves, homes), loop).empty();
}

} // namespace loopscope
