// For a sum that stays in one cell along some loops. Of the others, one walks along the result's rows and goes into
// vectors; another gives the rows of the tile.
//
//   other loops;  depth blocks, column panels [packed];  row blocks, column blocks [in registers];  summed loops;
//   rows [unrolled], columns [vectors]

#include "analysis/ranges.h"
#include "tune/search/plans.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope::tune {
namespace {

using Move = Nest::Move;
using Names = std::vector<std::string>;

/// Levels of the nest.
struct Roles {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<std::size_t> summed;

    std::size_t first() const { return std::min({rows, columns, summed.front()}); }
};

struct Shape {
    std::int64_t rows = 1;
    std::int64_t vectors = 1;
};

class RegisterTile {
public:
    RegisterTile(Builder& builder, Choices& choices, const Machine& machine, int statement, Roles roles)
        : builder_(builder), choices_(choices), machine_(machine), statement_(statement), roles_(std::move(roles)),
          nest_(builder.nest(statement)), lanes_(machine.lanes(nest_)) {}

    /// The sum gets a nest of its own, so its depth can be cut into blocks whose panels stay in a cache.
    bool apart() {
        if (!builder_.isolate(statement_, roles_.first()))
            return false;
        nest_ = builder_.nest(statement_);
        Names summed;
        for (const std::size_t level : roles_.summed)
            summed.push_back(nest_.name(level));
        const std::size_t longest =
            std::ranges::max(roles_.summed, {}, [&](std::size_t level) { return nest_.levels[level].trips; });
        const auto depth = choices_.number(message("depth"), {64, 128, 192, 256, 384, 512, 1024, 4096}, 256);
        if (3 * depth <= 2 * nest_.levels[longest].trips) {
            const auto parts = builder_.strip(nest_.name(longest), depth);
            if (!parts)
                return false;
            depthBlocks_ = parts->first;
            std::ranges::replace(summed, nest_.name(longest), parts->second);
        }
        return cutCells() && builder_.reorder(joined({outerOrder(), summed, {rows_, columns_}})) && finish();
    }

    /// What comes before and after the sum stays in the tile, which pays where the sums are short.
    bool fused() {
        if (!cutCells() || !builder_.reorder(joined({outerOrder(), {rows_, columns_}})))
            return false;
        const std::size_t level = findLoop(builder_.program().body, rows_)->around.size();
        if (!builder_.isolate(statement_, level))
            return false;
        const Nest nest = builder_.nest(statement_);
        Names order;
        for (std::size_t at = level + 2; at <= nest.last(); ++at)
            order.push_back(nest.name(at));
        return builder_.reorder(joined({order, {nest.name(level), nest.name(level + 1)}})) && finish();
    }

    /// For a GPU: a group shares blocks of both operands in local memory, and each work-item keeps a few sums.
    bool inGroups() {
        if (!builder_.isolate(statement_, roles_.first()))
            return false;
        nest_ = builder_.nest(statement_);
        const auto items = choices_.number(message("work-items"), {8, 16}, 16);
        const auto cells = choices_.number(message("cells a work-item"), {1, 2, 4, 8}, 4);
        const auto rows = builder_.strip(nest_.name(roles_.rows), items * cells);
        const auto columns = builder_.strip(nest_.name(roles_.columns), items * cells);
        const auto depth =
            builder_.strip(nest_.name(roles_.summed.front()), choices_.number(message("depth"), {8, 16, 32}, 16));
        // A GPU reads neighbouring cells of local memory four at a time. Where a work-item's cells lie
        // apart instead, neighbouring work-items never meet in a bank.
        const bool together = choices_.flag(message("neighbouring cells"), true);
        auto y = rows ? builder_.strip(rows->second, together ? cells : items) : std::nullopt;
        auto x = columns ? builder_.strip(columns->second, together ? cells : items) : std::nullopt;
        if (!depth || !y || !x)
            return false;
        if (together) {
            std::swap(y->first, y->second);
            std::swap(x->first, x->second);
        }
        if (!builder_.reorder(joined({otherLoops(),
                                      {rows->first, columns->first, depth->first, y->second, x->second, depth->second,
                                       y->first, x->first}})) ||
            !builder_.apply(fmt::format("bind {} group.y; bind {} group.x; bind {} item.y; bind {} item.x", rows->first,
                                        columns->first, y->second, x->second)))
            return false;
        const char* transposed = together ? " transpose pad 4" : " transpose pad 1";
        for (const Access& access : nest_.accesses) {
            const bool crosses = nest_.moveOf(access.element, roles_.summed.front()) == Move::Next;
            builder_.apply(fmt::format("stage {} at {}{}", access.array(),
                                       access.isWrite ? columns->first : depth->first,
                                       crosses && access.element->operands.size() > 1 ? transposed : ""));
        }
        if (choices_.flag(message("depth unrolled"), false) && !builder_.apply("unroll " + depth->second))
            return false;
        return builder_.apply(fmt::format("unroll {}; unroll {}", y->first, x->first));
    }

private:
    static Names joined(std::initializer_list<Names> parts) {
        Names all;
        for (const Names& part : parts)
            std::ranges::copy_if(part, std::back_inserter(all), [](const std::string& name) { return !name.empty(); });
        return all;
    }

    /// From tall to wide. The sums, a row of the columns' operand and a broadcast all have to fit in registers.
    Shape chooseShape() {
        std::vector<Shape> shapes = machine_.device.vectorBytes >= 64
                                        ? std::vector<Shape>{{14, 1}, {12, 2}, {8, 3}, {6, 4}, {4, 4}, {4, 6}, {2, 8}}
                                        : std::vector<Shape>{{8, 1}, {4, 2}, {6, 2}, {4, 3}, {3, 4}, {2, 4}, {1, 8}};
        const std::int64_t rows = nest_.levels[roles_.rows].trips;
        const std::int64_t vectors = (nest_.levels[roles_.columns].trips + lanes_ - 1) / lanes_;
        const auto speedOf = [&](const Shape& shape) {
            const auto filled = [](std::int64_t count, std::int64_t size) {
                const std::int64_t padded = (count + size - 1) / size * size;
                return static_cast<double>(count) / static_cast<double>(padded);
            };
            const auto sums = static_cast<double>(shape.rows * shape.vectors);
            return filled(rows, shape.rows) * filled(vectors, shape.vectors) * sums /
                   (sums + static_cast<double>(shape.rows) / 8 + static_cast<double>(shape.vectors) / 2 + 1);
        };
        const auto usual = std::ranges::max_element(shapes, {}, speedOf) - shapes.begin();
        return shapes[choices_.number(message("tile shape"), {0, 1, 2, 3, 4, 5, 6}, usual)];
    }

    bool cutCells() {
        const Shape shape = chooseShape();
        const std::int64_t width = shape.vectors * lanes_;
        const std::int64_t panel = width * choices_.number(message("panel"), {1, 2, 4, 8, 16},
                                                           machine_.isCpu() ? 256 / (width * nest_.cellBytes) : 1);
        const auto panels = builder_.strip(nest_.name(roles_.columns), panel);
        const auto columns = panels && panel > width ? builder_.strip(panels->second, width) : panels;
        const auto rows = builder_.strip(nest_.name(roles_.rows), shape.rows);
        if (!columns || !rows)
            return false;
        panels_ = panels->first;
        columnBlocks_ = panel > width ? columns->first : "";
        columns_ = columns->second;
        std::tie(rowBlocks_, rows_) = *rows;
        return true;
    }

    Names otherLoops() const {
        Names others;
        for (std::size_t level = roles_.first(); level <= nest_.last(); ++level)
            if (level != roles_.rows && level != roles_.columns && std::ranges::count(roles_.summed, level) == 0)
                others.push_back(nest_.name(level));
        return others;
    }

    /// Whether the array is also used where the columns do not move it, as in A × Aᵀ.
    bool servesBothSides(const std::string& array) const {
        return std::ranges::any_of(nest_.accesses, [&](const Access& access) {
            return access.array() == array && nest_.moveOf(access.element, roles_.columns) == Move::None;
        });
    }

    Names outerOrder() {
        const bool isShared = std::ranges::any_of(nest_.accesses, [&](const Access& access) {
            return nest_.moveOf(access.element, roles_.columns) == Move::Far && servesBothSides(access.array());
        });
        const bool panelsFirst = depthBlocks_.empty() || !machine_.isCpu() ||
                                 (!isShared && choices_.flag(message("panels first"), machine_.threads > 1));
        packAt_ = panelsFirst && !depthBlocks_.empty() ? depthBlocks_ : panels_;
        sharedAt_ = depthBlocks_.empty() ? "top" : depthBlocks_;
        return joined({otherLoops(),
                       panelsFirst ? Names{panels_, depthBlocks_} : Names{depthBlocks_, panels_},
                       {rowBlocks_, columnBlocks_}});
    }

    /// Whether constants bound the loops inside that one. Those over blocks of rows do not move along a panel.
    bool hasConstantDepth(const std::string& loop) const {
        const Program& program = builder_.program();
        const std::optional<Placed> outer = findLoop(program.body, loop);
        const poly::Set known = assumedSizes(program);
        return outer && std::ranges::all_of(loopsOf(outer->node->body), [&](const Placed& inner) {
                   const std::optional<poly::Range> range = rangeOf(*inner.node, known);
                   return inner.node->loop->name == rowBlocks_ || !range || mostTrips(*inner.node, *range, known);
               });
    }

    /// A compute device has only buffers of constant size, and would pass over the step for any other.
    void pack(const std::string& array, const std::string& at, const char* layout = "") {
        if (machine_.isCpu() || hasConstantDepth(at))
            builder_.apply(fmt::format("stage {} at {}{}", array, at, layout));
    }

    bool finish() {
        const std::string tile = columnBlocks_.empty() ? rowBlocks_ : columnBlocks_;
        if (!machine_.isCpu() && !builder_.apply("bind " + panels_ + " group.x"))
            return false;
        const Expr& sum = nest_.sums.front();
        std::set<std::string> staged;
        for (const Access& access : nest_.accesses) {
            const Move move = nest_.moveOf(access.element, roles_.columns);
            if (access.array() == sum->text || move == Move::None || !staged.insert(access.array()).second ||
                nest_.moveOf(access.element, roles_.rows) != Move::None)
                continue;
            // A panel of an array that serves both sides would take in all its rows each time.
            if (move == Move::Far)
                pack(access.array(), servesBothSides(access.array()) ? sharedAt_ : packAt_, " transpose");
            else if (!servesBothSides(access.array()) &&
                     choices_.flag(message("pack"), nest_.levels[roles_.rows].trips > 24))
                pack(access.array(), packAt_);
        }
        const bool isReadElsewhere = std::ranges::count(nest_.accesses, sum->text, &Access::array) > 1;
        const bool isTileAlready =
            builder_.program().find(sum->text)->role == Variable::Role::Temporary && sum->operands.empty();
        if (!isTileAlready && !isReadElsewhere) {
            if (!builder_.apply(fmt::format("stage {} at {}", sum->text, tile)))
                return false;
            if (machine_.isCpu() && choices_.flag(message("prefetch sums"), false))
                builder_.apply(fmt::format("prefetch {} at {} 1", sum->text, rowBlocks_));
        }
        return unrollCells(tile);
    }

    /// Every part that the splits made of the two loops.
    bool unrollCells(const std::string& tile) {
        const Nest own = builder_.nest(statement_);
        const Program before = builder_.program();
        for (const Placed& placed : loopsOf(findLoop(before.body, tile)->node->body)) {
            const std::string& loop = placed.node->loop->name;
            const bool isColumns = counterOf(loop) == counterOf(columns_);
            const bool done = isColumns ? builder_.apply("vectorize " + loop) && builder_.apply("unroll " + loop)
                                        : counterOf(loop) != counterOf(rows_) || builder_.apply("unroll " + loop);
            if (!done && (loop == own.name(own.last()) || loop == own.name(own.last() - 1)))
                return false;
        }
        if (const auto factor = choices_.number(message("unroll depth"), {1, 2, 4}, 1); factor > 1)
            builder_.apply(fmt::format("unroll {} {}", own.name(own.last() - 2), factor));
        return true;
    }

    Builder& builder_;
    Choices& choices_;
    const Machine& machine_;
    int statement_;
    Roles roles_;
    Nest nest_; ///< Before any loop is stripped.
    std::int64_t lanes_;
    /// Loops; empty where there is none.
    std::string depthBlocks_, panels_, columnBlocks_, columns_, rowBlocks_, rows_;
    std::string packAt_, sharedAt_;
};

/// The loops along which the sum stays in one cell. For a scalar, those are the ones below the statements that use it.
std::vector<std::size_t> summedLevels(const Nest& nest) {
    const Expr& sum = nest.sums.front();
    std::vector<std::size_t> levels;
    for (std::size_t level = nest.firstOfBand(); level <= nest.last(); ++level)
        if (!mentions(sum, nest.name(level)))
            levels.push_back(level);
    return levels;
}

} // namespace

std::vector<Plan> registerTilePlans(const Nest& nest, const Machine& machine) {
    std::vector<Plan> plans;
    const std::vector<std::size_t> summed = nest.sums.size() == 1 ? summedLevels(nest) : std::vector<std::size_t>();
    if (summed.empty())
        return plans;
    const Expr& sum = nest.sums.front();
    const auto isCellLevel = [&](std::size_t level) {
        return sum->operands.empty() ? level < summed.front() : mentions(sum, nest.name(level));
    };
    // What moves along one of the two and not the other is loaded once for a whole row or column of the tile.
    const auto sharedBy = [&](std::size_t moving, std::size_t still, Move move) {
        return std::ranges::count_if(nest.accesses, [&](const Access& access) {
            return nest.moveOf(access.element, moving) == move && nest.moveOf(access.element, still) == Move::None;
        });
    };
    const int statement = nest.statements.front();
    for (std::size_t columns = 0; columns <= nest.last(); ++columns) {
        for (std::size_t rows = 0; rows <= nest.last(); ++rows) {
            const Roles roles{rows, columns, summed};
            if (rows == columns || !isCellLevel(rows) || !isCellLevel(columns) ||
                nest.moveOf(sum, columns) == Move::Far || nest.levels[columns].trips < machine.lanes(nest) ||
                !nest.isPlainFrom(roles.first()) ||
                nest.levels[rows].loop.blockSize + nest.levels[columns].loop.blockSize > 0 ||
                nest.count(Move::None, rows) == 0 || nest.count(Move::None, columns) == 0)
                continue;
            const bool sharesVectors = sharedBy(columns, rows, Move::Next) > 0;
            if (!sharesVectors && sharedBy(columns, rows, Move::Far) == 0)
                continue;
            const double cost =
                (0.25 * nest.operations + (sharesVectors ? 0 : 0.1)) / machine.lanes(nest) +
                0.001 * static_cast<double>(2 * nest.last() - rows - columns + (rows > columns ? 1 : 0));
            const auto add = [&](Message idea, double extra, bool (RegisterTile::*way)()) {
                plans.push_back({std::move(idea), cost + extra, [=, &machine](Builder& builder, Choices& choices) {
                                     RegisterTile tile(builder, choices, machine, statement, roles);
                                     return (tile.*way)();
                                 }});
            };
            const Message cells = message("%1 × %2", nest.name(rows), nest.name(columns));
            add(message("register tiles of %1", cells), 0, &RegisterTile::apart);
            std::int64_t depth = 1;
            for (const std::size_t level : summed)
                depth *= nest.levels[level].trips;
            if (std::max(rows, columns) + 1 == summed.front() && nest.levels[summed.front() - 1].isCrowded)
                add(message("register tiles of %1, with the statements around the sum", cells),
                    depth <= 512 ? -0.0005 : 0.0005, &RegisterTile::fused);
            if (!machine.isCpu() && summed.size() == 1)
                add(message("tiles of %1 in local memory", cells), machine.device.software ? 1 : -0.01,
                    &RegisterTile::inGroups);
        }
    }
    return plans;
}

} // namespace loopscope::tune
