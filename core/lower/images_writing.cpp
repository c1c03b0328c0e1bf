// Writing an image. All that a work-item writes has to lie in a small box of whole texels that meets no other
// work-item's. It then works on a private copy of that box, and stores the box when it is done.

#include "lower/entry_points.h"

#include "lower/images_access.h"
#include "lower/passes.h"
#include "poly/sets.h"

#include <algorithm>

namespace loopscope {
namespace {

constexpr std::int64_t mostPrivateTexels = 64;

/// An access in terms of the grid's indices and the work-item's own loops.
struct Site {
    std::vector<Expr> cell;
    int lanes = 1;
    std::vector<For> loops;
    std::vector<Expr> conditions;
    /// Loops that share an axis divide its index by sizes, which isl cannot follow. Their counters stay as names, and
    /// together they tell work-items apart just as the index does.
    Substitution collapsed;
    std::set<GridAxis> collapsedAxes;

    Site(const Expr& access, const Surroundings& around, const std::vector<Expr>& grid)
        : lanes(access->lanes), conditions(grid) {
        for (const For& loop : around.loops)
            if (loop.axis && !isQuasiAffine(loop.begin))
                collapsedAxes.insert(*loop.axis);
        Substitution placed;
        for (For loop : around.loops) {
            loop.begin = substitute(loop.begin, placed);
            if (loop.axis && collapsedAxes.contains(*loop.axis))
                collapsed.emplace(loop.counter, substitute(loop.begin, collapsed));
            else if (loop.axis)
                placed[loop.counter] = loop.begin;
            const Expr counter = substitute(named(loop.counter), placed);
            conditions.push_back(compare(loop.step > 0 ? Op::Ge : Op::Le, counter, loop.begin));
            if (loop.end)
                conditions.push_back(compare(loop.step > 0 ? Op::Lt : Op::Gt, counter, substitute(loop.end, placed)));
            if (loop.axis)
                continue;
            conditions.push_back(
                compare(Op::Eq, floorRemainder(counter - loop.begin, std::abs(loop.step)), integer(0)));
            loops.push_back(loop);
        }
        for (const Expr& condition : around.conditions)
            conditions.push_back(substitute(condition, placed));
        std::erase_if(conditions, [](const Expr& condition) { return !isQuasiAffine(condition); });
        for (const Expr& subscript : access->operands)
            cell.push_back(substitute(subscript, placed));
    }

    bool isAffine() const { return std::ranges::all_of(cell, isQuasiAffine); }

    /// The subscript with the work-item's loops at their first values, or at 0.
    Expr anchor(std::size_t axis, bool atBegin) const {
        Expr index = cell[axis];
        for (auto loop = loops.rbegin(); loop != loops.rend(); ++loop)
            index = substitute(index, {{loop->counter, atBegin ? loop->begin : integer(0)}});
        return index;
    }
};

struct Side {
    Expr origin;
    std::int64_t length = 0;
};
using Box = std::vector<Side>;

std::optional<Side> sideFrom(const Expr& anchor, const std::vector<Site>& writes, std::size_t axis) {
    const bool isLast = axis + 1 == writes.front().cell.size();
    const std::optional<std::int64_t> channel =
        isLast ? Surroundings().channelOf(substitute(anchor, writes.front().collapsed)) : 0;
    if (!channel || !isQuasiAffine(anchor))
        return std::nullopt;
    const Expr origin = anchor - *channel;
    std::int64_t lowest = INT64_MAX;
    std::int64_t highest = INT64_MIN;
    for (const Site& site : writes) {
        const Expr offset = site.cell[axis] - origin;
        std::optional<std::int64_t> low = constantOf(offset);
        std::optional<std::int64_t> high = low;
        if (!low) {
            const poly::Set reached = poly::setOf(site.conditions);
            if (poly::isEmpty(reached))
                continue;
            low = poly::least(reached, offset);
            high = poly::greatest(reached, offset);
        }
        if (!low || !high)
            return std::nullopt;
        lowest = std::min(lowest, *low);
        highest = std::max(highest, *high + (isLast ? site.lanes - 1 : 0));
    }
    if (lowest > highest)
        return std::nullopt;
    const std::int64_t unit = isLast ? channels : 1;
    const auto start = [&](std::int64_t index) { return floorQuotient(integer(index), unit)->value * unit; };
    return Side{origin + start(lowest), start(highest) + unit - start(lowest)};
}

std::optional<Box> boxAround(const std::vector<Site>& writes) {
    Box box;
    std::int64_t cells = 1;
    for (std::size_t axis = 0; axis < writes.front().cell.size(); ++axis) {
        std::optional<Side> best;
        for (const bool atBegin : {true, false})
            if (const auto side = sideFrom(writes.front().anchor(axis, atBegin), writes, axis);
                side && (!best || side->length < best->length))
                best = side;
        if (!best || best->length > mostPrivateTexels * channels / cells)
            return std::nullopt;
        cells *= best->length;
        box.push_back(*best);
    }
    return box;
}

Expr indexOn(GridAxis::Level level, int dimension) {
    return named(GridAxis{level, dimension}.name());
}

/// What holds for the indices of every work-item.
std::vector<Expr> gridOf(const Launch::Dispatch& dispatch) {
    using enum GridAxis::Level;
    std::vector<Expr> facts;
    for (const int dimension : {0, 1, 2}) {
        const Expr group = indexOn(Group, dimension);
        const Expr item = indexOn(Item, dimension);
        const std::int64_t size = dispatch.groupSize.at(dimension);
        facts.insert(facts.end(), {isWithin({item}, {integer(size)}), compare(Op::Ge, group, integer(0)),
                                   compare(Op::Eq, indexOn(Global, dimension), group * size + item)});
        if (constantOf(dispatch.groups.at(dimension)))
            facts.push_back(compare(Op::Lt, group, dispatch.groups.at(dimension)));
    }
    return facts;
}

bool boxesMeet(const Box& box, const std::vector<Expr>& grid, const Site& site) {
    using enum GridAxis::Level;
    Substitution other;
    std::vector<Expr> identity;
    for (const int dimension : {0, 1, 2}) {
        for (const GridAxis::Level level : {Global, Group, Item})
            other[indexOn(level, dimension)->text] = named("#other " + indexOn(level, dimension)->text);
        if (!site.collapsedAxes.contains({Global, dimension}))
            identity.push_back(indexOn(site.collapsedAxes.contains({Group, dimension}) ? Item : Global, dimension));
    }
    for (const auto& counter : site.collapsed) {
        other[counter.first] = named("#other " + counter.first);
        identity.push_back(named(counter.first));
    }
    std::vector<Expr> differs(identity.size());
    std::ranges::transform(identity, differs.begin(),
                           [&](const Expr& index) { return compare(Op::Lt, index, substitute(index, other)); });
    std::vector<Expr> meet{allOf(grid), substitute(allOf(grid), other)};
    for (const Side& side : box) {
        const Expr distance = side.origin - substitute(side.origin, other);
        meet.push_back(isWithin({distance + (side.length - 1)}, {integer(2 * side.length - 1)}));
    }
    return poly::holdsSomewhere(poly::setOf(meet), anyOf(differs));
}

bool waitsForBuffers(const Block& block) {
    bool waits = false;
    forEachCode(block, [&](const Code& code) { waits = waits || (code.as<Barrier>() && code.as<Barrier>()->global); });
    return waits;
}

/// A work-item's private copy of its box.
class OwnTexels {
public:
    OwnTexels(const ImageShape& shape, Box box) : shape_(shape), box_(std::move(box)) {
        memory_ = {counterOf(shape.buffer().name) + "_own@" + shape.buffer().name, shape.valueType()};
        for (const Side& side : box_)
            if (side.length > 1)
                memory_.extents.push_back(integer(side.length));
    }

    const Declare& memory() const { return memory_; }

    Expr cell(const std::vector<Expr>& subscripts, int lanes) const {
        ExprNode node{.op = Op::Element, .type = memory_.type, .text = memory_.name, .lanes = lanes};
        for (std::size_t axis = 0; axis < box_.size(); ++axis)
            if (box_[axis].length > 1)
                node.operands.push_back(subscripts[axis] - box_[axis].origin);
        return node;
    }

    /// Whether the access is inside the box; nothing if it is only at times, or in part.
    std::optional<bool> holds(const Site& site) const {
        if (!site.isAffine())
            return std::nullopt;
        std::vector<Expr> wholly;
        std::vector<Expr> partly;
        for (std::size_t axis = 0; axis < box_.size(); ++axis) {
            const Expr offset = site.cell[axis] - box_[axis].origin;
            const std::int64_t more = axis + 1 == box_.size() ? site.lanes - 1 : 0;
            wholly.push_back(isWithin({offset}, {integer(box_[axis].length - more)}));
            partly.push_back(isWithin({offset + more}, {integer(box_[axis].length + more)}));
        }
        if (constantOf(allOf(wholly)) == 1)
            return true;
        const poly::Set reached = poly::setOf(site.conditions);
        if (poly::implies(reached, allOf(wholly)))
            return true;
        return poly::holdsSomewhere(reached, allOf(partly)) ? std::nullopt : std::optional(false);
    }

    /// An assignment for each texel that is within the image. An empty name stands for the private copy.
    Block copy(const std::string& from, const std::string& to, const std::vector<Expr>& grid) const {
        const poly::Set known = poly::setOf(grid);
        Block block;
        for (const std::vector<Expr>& first : firstCells()) {
            std::vector<Expr> position = first;
            position.back() = quotient(position.back(), channels);
            const auto in = [&](const std::string& image) {
                return image.empty() ? cell(first, channels) : shape_.texel(image, position);
            };
            std::vector<Expr> tests = conjunctsOf(isWithin(first, shape_.buffer().extents));
            std::erase_if(tests, [&](const Expr& test) { return isQuasiAffine(test) && poly::implies(known, test); });
            block.push_back({If{allOf(tests)}, {assign(in(to), in(from))}});
        }
        return tidy(std::move(block));
    }

private:
    std::vector<std::vector<Expr>> firstCells() const {
        std::vector<std::vector<Expr>> cells{{}};
        for (const Side& side : box_) {
            std::vector<std::vector<Expr>> longer;
            for (const std::vector<Expr>& start : cells) {
                for (std::int64_t at = 0; at < side.length; at += &side == &box_.back() ? channels : 1) {
                    longer.push_back(start);
                    longer.back().push_back(side.origin + at);
                }
            }
            cells = std::move(longer);
        }
        return cells;
    }

    const ImageShape& shape_;
    Box box_;
    Declare memory_;
};

} // namespace

std::optional<TexelWriter> writerOf(const DeviceCode::EntryPoint& entry, const ImageShape& shape,
                                    const std::string& from, const std::string& to, bool keepsOldCells) {
    const std::vector<Expr> grid = gridOf(entry.dispatch);
    std::vector<Site> writes;
    Block body = entry.body;
    changeCells(body, shape, [&](const Expr& cell, bool isWrite, const Surroundings& around) {
        if (isWrite)
            writes.emplace_back(cell, around, grid);
        return cell;
    });
    const bool regular = !waitsForBuffers(body) && std::ranges::all_of(writes, [&](const Site& site) {
        return site.isAffine() && site.collapsed == writes.front().collapsed;
    });
    const std::optional<Box> box = regular ? boxAround(writes) : std::nullopt;
    if (!box || boxesMeet(*box, grid, writes.front()))
        return std::nullopt;

    // No work-item reads what another writes, so all outside its box is as the dispatch found it.
    const OwnTexels own(shape, *box);
    bool decided = true;
    body = entry.body;
    changeCells(body, shape, [&](const Expr& cell, bool isWrite, const Surroundings& around) {
        const Site site(cell, around, grid);
        const std::optional<bool> inside = isWrite ? true : own.holds(site);
        decided = decided && inside.has_value() && site.collapsed == writes.front().collapsed;
        return inside == true ? own.cell(site.cell, cell->lanes) : readFromImage(shape, from, cell, around);
    });
    if (!decided)
        return std::nullopt;
    const auto copy = [&](const std::string& source, const std::string& target) {
        return substitute(own.copy(source, target, grid), writes.front().collapsed, Type::Index);
    };
    Block whole = keepsOldCells ? copy(from, "") : Block();
    append(whole, std::move(body));
    append(whole, copy("", to));
    const bool readsImage = useOf(whole, from).read;
    return TexelWriter{declaring({own.memory()}, std::move(whole)), copy(to, from), readsImage};
}

} // namespace loopscope
