#include "tune/search/plans.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace loopscope::tune {
namespace {

using Move = Nest::Move;

/// Loops further out seldom pay for the splits that would bring them in.
constexpr std::size_t mostLevels = 4;

/// Whether each iteration waits for a sum from the one before.
bool carriesSum(const Nest& nest, std::size_t level) {
    return std::ranges::any_of(nest.sums, [&](const Expr& sum) {
        return !mentions(sum, nest.name(level)) && (!sum->operands.empty() || level == nest.last());
    });
}

/// Accesses that cross rows. Neighbours in one row share a cache line, and scattering lanes costs more than gathering.
double farCostOf(const Nest& nest, std::size_t level, int lanes) {
    constexpr double load = 4;
    constexpr double scatter = 7;
    std::vector<std::pair<Expr, double>> rows;
    for (const Access& access : nest.accesses) {
        if (nest.moveOf(access.element, level) != Move::Far)
            continue;
        std::vector<Expr> subscripts = access.element->operands;
        if (isIndex(subscripts.back()))
            subscripts.back() = subscripts.back() - LinearForm(subscripts.back()).constant;
        const Expr row = withOperands(access.element, subscripts);
        const double cost = access.isWrite && lanes > 1 ? scatter : load;
        if (const auto known = std::ranges::find(rows, row, &std::pair<Expr, double>::first); known != rows.end())
            known->second = std::max(known->second, cost);
        else
            rows.emplace_back(row, cost);
    }
    double total = 0;
    for (const auto& [row, cost] : rows)
        total += cost;
    return total;
}

double costOf(const Nest& nest, std::size_t level, int lanes) {
    constexpr double sumLatency = 1; // Jamming hides most of it.
    const double loopOverhead = 8.0 / static_cast<double>(nest.levels[level].trips);
    const double perVector = 0.3 * nest.operations + nest.count(Move::Next, level);
    const double waiting = carriesSum(nest, level) ? sumLatency / lanes : 0;
    return perVector / lanes + farCostOf(nest, level, lanes) + waiting + loopOverhead +
           0.01 * static_cast<double>(nest.last() - level);
}

class Stream {
public:
    Stream(Builder& builder, Choices& choices, const Machine& machine, int statement)
        : builder_(builder), choices_(choices), machine_(machine), statement_(statement) {}

    bool run(std::size_t level, bool inVectors, bool isTiled) {
        if (!moveInnermost(level))
            return false;
        if (!isTiled)
            tile();
        const Nest nest = builder_.nest(statement_);
        const std::string& inner = nest.name(nest.last());
        if (inVectors && !builder_.apply("vectorize " + inner))
            return false;
        const bool jammed = jam(nest, inVectors);
        const std::int64_t usual = inVectors && !jammed && carriesSum(nest, nest.last()) ? 4 : 1;
        if (const auto factor = choices_.number(message("unroll"), {1, 2, 4, 8}, usual); factor > 1)
            builder_.apply(fmt::format("unroll {} {}", inner, factor));
        return true;
    }

private:
    /// Moves the loop in band by band. Only it is ever split, as the loops that it passes may not allow that.
    bool moveInnermost(std::size_t level) {
        if (const Nest nest = builder_.nest(statement_); level + 1 < nest.firstOfBand())
            if (const auto size = stripSize(nest, level, {32, 64, 128, 256, 512}, 0); size > 0)
                level += builder_.strip(nest.name(level), size) ? 1 : 0;
        bool hasSunk = false;
        while (level < builder_.nest(statement_).last()) {
            const Builder before = builder_;
            if (builder_.cutAround(statement_, level)) {
                if (!passBand(level))
                    return false;
                continue;
            }
            hasSunk = std::ranges::any_of(std::array{false, true}, [&](bool allLast) {
                builder_ = before;
                return builder_.sinkAround(statement_, level, allLast) && passBand(level);
            });
            if (!hasSunk)
                return false;
        }
        return !hasSunk || builder_.cutAround(statement_, level);
    }

    /// Moves the loop inside those that are nested perfectly in it, and `level` with it.
    bool passBand(std::size_t& level) {
        const Nest nest = builder_.nest(statement_);
        std::vector<std::string> order{nest.name(level)};
        std::size_t reached = level;
        do
            order.insert(order.end() - 1, nest.name(++reached));
        while (reached < nest.last() && !nest.levels[reached].isCrowded);
        if (!builder_.reorder(order))
            return false;
        level = reached;
        return true;
    }

    /// Square tiles where an access crosses rows that another loop walks along. Otherwise strips of the innermost loop,
    /// for what the loops around it use again.
    void tile() {
        const Nest nest = builder_.nest(statement_);
        const std::size_t inner = nest.last();
        const std::size_t first = nest.firstOfBand();
        if (first == inner || nest.levels[inner].loop.blockSize > 0 || !nest.isPlainFrom(first))
            return;
        for (std::size_t outer = inner; outer-- > first;) {
            if (std::ranges::none_of(nest.accesses, [&](const Access& access) {
                    return nest.moveOf(access.element, inner) == Move::Far &&
                           nest.moveOf(access.element, outer) == Move::Next;
                }))
                continue;
            if (!choices_.flag(message("tile"), true))
                return;
            const auto rows = choices_.number(message("tile rows"), {8, 16, 32, 64, 128, 256}, 64);
            const auto columns = choices_.number(message("tile columns"), {8, 16, 32, 64, 128}, 16);
            builder_.apply(fmt::format("tile {}={} {}={}", nest.name(outer), rows, nest.name(inner), columns));
            return;
        }
        // Rows of three planes may not fit, and then the middle loop is cut.
        const std::int64_t rowBytes = nest.levels[inner].trips * nest.cellBytes;
        if (inner - first >= 2 && rowBytes <= machine_.cacheBytes(0) / 4)
            stripToFront(nest, inner - 1, {8, 16, 32, 64}, 0);
        else
            stripToFront(nest, inner, {64, 128, 256, 512, 1024, 2048, 4096},
                         rowBytes > machine_.cacheBytes(1) && nest.count(Move::None, inner - 1) > 0 ? 2048 : 0);
    }

    /// 0 for no strips, which is asked as the loop's whole length.
    std::int64_t stripSize(const Nest& nest, std::size_t level, std::vector<std::int64_t> sizes, std::int64_t usual) {
        const std::int64_t whole = nest.levels[level].trips;
        std::erase_if(sizes, [&](std::int64_t size) { return 3 * size > 2 * whole; });
        sizes.push_back(whole);
        const std::int64_t size = choices_.number(message("strip length"), sizes, usual > 0 ? usual : whole);
        return size == whole ? 0 : size;
    }

    void stripToFront(const Nest& nest, std::size_t level, std::vector<std::int64_t> sizes, std::int64_t usual) {
        const std::int64_t size = stripSize(nest, level, std::move(sizes), usual);
        Builder tried = builder_;
        const auto parts = size > 0 ? tried.strip(nest.name(level), size) : std::nullopt;
        if (!parts)
            return;
        for (std::size_t first = nest.firstOfBand(); first < level; ++first) {
            std::vector<std::string> order{parts->first};
            for (std::size_t at = first; at < level; ++at)
                order.push_back(nest.name(at));
            if (tried.reorder(order)) {
                builder_ = tried;
                return;
            }
        }
    }

    /// Copies of an outer loop share what does not move along it, and give independent work to a loop that waits.
    bool jam(const Nest& nest, bool inVectors) {
        const std::size_t inner = nest.last();
        bool any = false;
        for (std::size_t distance = 1; distance <= std::min<std::size_t>(inner, 2); ++distance) {
            const std::size_t level = inner - distance;
            const Nest::Level& outer = nest.levels[level];
            if (!marksOf(outer.loop).empty() || outer.trips < 2)
                return any;
            const bool shares = std::ranges::any_of(nest.accesses, [&](const Access& access) {
                return nest.moveOf(access.element, level) == Move::None &&
                       nest.moveOf(access.element, inner) != Move::None;
            });
            if (distance == 2 && !shares)
                return any;
            const bool pays = distance == 1 && (shares || !inVectors) && nest.count(Move::Far, inner) * inVectors == 0;
            std::vector<std::int64_t> factors{1, 2, 3, 4, 6, 8};
            std::erase_if(factors, [&](std::int64_t factor) { return factor > outer.trips; });
            const auto factor =
                choices_.number(distance == 1 ? message("jam") : message("outer jam"), factors, pays ? 4 : 1);
            if (factor == 1)
                continue;
            const std::string step = fmt::format("jam {} {}", outer.loop.name, factor);
            any = builder_.apply(step) || (!inVectors && distance == 1 && jamSkewed(nest, step)) || any;
        }
        return any;
    }

    /// Rows that wait for the row before can still run together, each a little behind it.
    bool jamSkewed(const Nest& nest, const std::string& jam) {
        for (const int factor : {1, 2}) {
            Builder tried = builder_;
            if (!nest.levels[nest.last() - 1].isCrowded &&
                tried.apply(fmt::format("skew {} {} {}", nest.name(nest.last()), nest.name(nest.last() - 1), factor)) &&
                tried.apply(jam)) {
                builder_ = tried;
                return true;
            }
        }
        return false;
    }

    Builder& builder_;
    Choices& choices_;
    const Machine& machine_;
    int statement_;
};

} // namespace

std::vector<Plan> streamPlans(const Nest& nest, const Machine& machine, bool isTiled) {
    std::vector<Plan> plans;
    const int statement = nest.statements.front();
    const auto add = [&](std::size_t level, bool inVectors) {
        const std::string& loop = nest.name(level);
        plans.push_back({inVectors ? message("vectors along %1", loop) : message("%1 innermost, without vectors", loop),
                         costOf(nest, level, inVectors ? machine.lanes(nest) : 1),
                         [=, &machine](Builder& builder, Choices& choices) {
                             return Stream(builder, choices, machine, statement).run(level, inVectors, isTiled);
                         }});
    };
    for (std::size_t distance = 0; distance < std::min(nest.levels.size(), isTiled ? 2 : mostLevels); ++distance) {
        const std::size_t level = nest.last() - distance;
        if (!nest.isPlainFrom(level))
            break;
        const bool isInnermost = level == nest.last();
        if (!isInnermost && nest.count(Move::Next, level) == 0)
            continue;
        if (nest.levels[level].trips >= machine.lanes(nest))
            add(level, true);
        if (isInnermost || nest.count(Move::Far, level) < nest.count(Move::Far, nest.last()))
            add(level, false);
    }
    return plans;
}

} // namespace loopscope::tune
