// Sorts conditions into bounds on one counter, those that the bounds imply (as in a full tile), and those that
// connect counters. Only the last kind needs isl.
#include "cache/region.h"

#include "ir/expr_text.h"
#include "poly/sets.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace loopscope::cache {
namespace {

/// A shape that is no box is covered by at most this many, so a triangle comes out a sixteenth too large.
constexpr std::int64_t mostBands = 16;

/// `Σ coefficient * name + constant >= 0`, if the condition says that.
std::optional<LinearForm> inequalityOf(const Expr& condition) {
    const Op op = condition->op;
    if (op != Op::Lt && op != Op::Le && op != Op::Gt && op != Op::Ge)
        return std::nullopt;
    const bool ascending = op == Op::Lt || op == Op::Le;
    LinearForm form(binary(Op::Sub, condition[ascending ? 1 : 0], condition[ascending ? 0 : 1]));
    if (op == Op::Lt || op == Op::Gt)
        --form.constant;
    std::erase_if(form.terms, [](const auto& term) { return term.coefficient == 0; });
    if (!std::ranges::all_of(form.terms, [](const auto& term) { return term.atom->op == Op::Name; }))
        return std::nullopt;
    return form;
}

struct Bounds {
    std::optional<std::int64_t> least;
    std::optional<std::int64_t> greatest;

    /// With `coefficient * counter + constant >= 0`.
    void narrow(std::int64_t coefficient, std::int64_t constant) {
        const std::int64_t divisor = std::abs(coefficient);
        const std::int64_t limit = constant / divisor - (constant % divisor < 0 ? 1 : 0);
        if (coefficient > 0)
            least = std::max(least.value_or(-limit), -limit);
        else
            greatest = std::min(greatest.value_or(limit), limit);
    }
};

bool followsFrom(const LinearForm& form, std::map<std::string, Bounds>& bounds) {
    std::int64_t least = form.constant;
    for (const auto& [atom, coefficient] : form.terms) {
        const auto& end = coefficient > 0 ? bounds[atom->text].least : bounds[atom->text].greatest;
        std::int64_t product = 0;
        if (!end || __builtin_mul_overflow(coefficient, *end, &product) ||
            __builtin_add_overflow(least, product, &least))
            return false;
    }
    return least >= 0;
}

/// Names that belong together, and the conditions on them.
struct Cluster {
    std::set<std::string> names;
    std::vector<Expr> conditions;
};

void join(std::vector<Cluster>& clusters, Cluster joined) {
    std::erase_if(clusters, [&](const Cluster& other) {
        if (std::ranges::none_of(other.names, [&](const std::string& name) { return joined.names.contains(name); }))
            return false;
        joined.names.insert(other.names.begin(), other.names.end());
        joined.conditions.insert(joined.conditions.end(), other.conditions.begin(), other.conditions.end());
        return true;
    });
    clusters.push_back(std::move(joined));
}

std::int64_t bounded(const std::optional<std::int64_t>& end) {
    if (!end)
        throw std::logic_error("a loop without bounds");
    return *end;
}

Expr isOnStride(const Expr& value, const Progression& values) {
    return compare(Op::Eq, floorRemainder(value - values.first, values.stride), integer(0));
}

Expr isAmong(const Expr& value, const Progression& values) {
    return allOf({compare(Op::Ge, value, integer(values.first)), compare(Op::Le, value, integer(values.last())),
                  isOnStride(value, values)});
}

Progression valuesOver(const poly::Set& set, const Expr& expr) {
    Progression values{.first = bounded(poly::least(set, expr))};
    const std::int64_t reach = bounded(poly::greatest(set, expr)) - values.first;
    if (reach > 1) {
        const poly::Set later = set & poly::setOf(compare(Op::Gt, expr, integer(values.first)));
        values.stride = std::gcd(reach, bounded(poly::least(later, expr)) - values.first);
        if (values.stride > 1 && !poly::implies(set, isOnStride(expr, values)))
            values.stride = 1;
    }
    values.count = reach / values.stride + 1;
    return values;
}

/// Adds an axis, with common factors moved into the pitch, so that the two of a diagonal become one.
void addAxis(std::vector<Axis>& axes, LinearForm form, std::int64_t pitch) {
    std::int64_t factor = 0;
    for (const auto& term : form.terms)
        factor = std::gcd(factor, term.coefficient);
    if (form.terms[0].coefficient < 0)
        factor = -factor;
    for (auto& term : form.terms)
        term.coefficient /= factor;
    const Expr subscript = form.toExpr();
    if (const auto same = std::ranges::find(axes, subscript, &Axis::subscript); same != axes.end())
        same->pitch += pitch * factor;
    else
        axes.push_back({subscript, pitch * factor});
}

} // namespace

class Group {
public:
    explicit Group(const std::vector<Expr>& conditions) : set_(poly::setOf(conditions)), empty_(poly::isEmpty(set_)) {}

    bool isEmpty() const { return empty_; }

    Progression valuesOf(const Expr& expr) {
        const std::string key = toText(expr);
        const auto found = values_.find(key);
        return found != values_.end() ? found->second : values_[key] = valuesOver(set_, expr);
    }

    std::vector<Box> addressesOf(const std::vector<Axis>& axes) {
        std::string key;
        for (const Axis& axis : axes)
            key += toText(axis.subscript) + ";";
        auto found = covers_.find(key);
        if (found == covers_.end())
            found = covers_.emplace(key, coverOf(axes)).first;
        std::vector<Box> boxes;
        for (const Block& block : found->second) {
            Box& box = boxes.emplace_back(Box{.exact = block.exact});
            for (std::size_t index = 0; index < axes.size(); ++index) {
                const Progression& side = block.sides[index];
                box.offset += side.first * axes[index].pitch;
                box.runs.push_back({side.stride * axes[index].pitch, side.count});
            }
        }
        return boxes;
    }

private:
    /// A box of subscripts.
    struct Block {
        std::vector<Progression> sides;
        bool exact = false;
    };

    static bool fills(const poly::Set& set, const std::vector<Axis>& axes, const Block& block) {
        std::vector<std::string> cell;
        std::vector<Expr> reached;
        std::vector<Expr> inside;
        for (std::size_t index = 0; index < axes.size(); ++index) {
            const Expr subscript = named(cell.emplace_back("#" + std::to_string(index)));
            reached.push_back(compare(Op::Eq, subscript, axes[index].subscript));
            inside.push_back(isAmong(subscript, block.sides[index]));
        }
        return poly::isSubset(poly::setOf(inside), poly::keeping(set & poly::setOf(reached), cell));
    }

    /// The bounding box if the subscripts fill it; otherwise a staircase of bands across its first long side.
    std::vector<Block> coverOf(const std::vector<Axis>& axes) {
        Block whole;
        for (const Axis& axis : axes)
            whole.sides.push_back(valuesOf(axis.subscript));
        const auto across = std::ranges::find_if(whole.sides, [](const Progression& side) { return side.count > 1; });
        whole.exact = across == whole.sides.end() || fills(set_, axes, whole);
        if (whole.exact)
            return {whole};

        const Expr& cut = axes[across - whole.sides.begin()].subscript;
        const std::int64_t width = (across->count + mostBands - 1) / mostBands;
        std::vector<Block> bands;
        for (std::int64_t start = 0; start < across->count; start += width) {
            const poly::Set band = set_ & poly::setOf({compare(Op::Ge, cut, integer(across->at(start))),
                                                       compare(Op::Lt, cut, integer(across->at(start + width)))});
            if (poly::isEmpty(band))
                continue;
            const bool exactSoFar = bands.empty() || bands.back().exact;
            Block& block = bands.emplace_back();
            for (const Axis& axis : axes)
                block.sides.push_back(valuesOver(band, axis.subscript));
            block.exact = exactSoFar && fills(band, axes, block);
        }
        return bands;
    }

    poly::Set set_;
    bool empty_;
    std::map<std::string, Progression> values_;
    std::map<std::string, std::vector<Block>> covers_;
};

Region::Region(const std::vector<Expr>& conditions, const std::vector<Expr>& ties, KnownGroups& known) {
    std::map<std::string, Bounds> bounds;
    std::vector<std::pair<Expr, std::optional<LinearForm>>> connecting;
    for (const Expr& condition : conditions) {
        if (const auto truth = constantOf(condition))
            empty_ = empty_ || *truth == 0;
        else if (auto form = inequalityOf(condition); form && form->terms.size() == 1)
            bounds[form->terms[0].atom->text].narrow(form->terms[0].coefficient, form->constant);
        else
            connecting.emplace_back(condition, std::move(form));
    }
    for (const auto& [name, range] : bounds)
        empty_ = empty_ || (range.least && range.greatest && *range.least > *range.greatest);
    if (empty_)
        return;

    std::vector<Cluster> clusters;
    for (const auto& [condition, form] : connecting)
        if (!form || !followsFrom(*form, bounds))
            join(clusters, {namesIn(condition), {condition}});
    for (const Expr& tie : ties)
        if (auto names = namesIn(tie); !names.empty())
            join(clusters, {std::move(names)});

    for (Cluster& cluster : clusters) {
        for (const std::string& name : cluster.names) {
            if (const auto& least = bounds[name].least)
                cluster.conditions.push_back(binary(Op::Ge, named(name), integer(*least)));
            if (const auto& greatest = bounds[name].greatest)
                cluster.conditions.push_back(binary(Op::Le, named(name), integer(*greatest)));
            bounds.erase(name);
        }
        std::string key;
        for (const Expr& condition : cluster.conditions)
            key += toText(condition) + ";";
        std::shared_ptr<Group>& group = known[key];
        if (!group)
            group = std::make_shared<Group>(cluster.conditions);
        empty_ = empty_ || group->isEmpty();
        for (const std::string& name : cluster.names)
            grouped_[name] = group;
    }
    if (!empty_)
        for (const auto& [name, range] : bounds)
            lone_[name] = {.first = bounded(range.least), .count = bounded(range.greatest) - *range.least + 1};
}

Progression Region::valuesOf(const std::string& counter) const {
    const auto group = grouped_.find(counter);
    return group == grouped_.end() ? lone_.at(counter) : group->second->valuesOf(named(counter));
}

std::vector<Box> Region::addressesOf(const std::vector<Axis>& axes) const {
    Box plain;
    std::map<std::string, std::int64_t> strides;
    std::map<Group*, std::vector<Axis>> groupAxes;
    for (const auto& [subscript, pitch] : axes) {
        const LinearForm form(subscript);
        plain.offset += form.constant * pitch;
        std::map<Group*, std::vector<LinearForm::Term>> shares;
        for (const auto& term : form.terms) {
            if (term.coefficient == 0)
                continue;
            const std::string counter = *namesIn(term.atom).begin();
            if (lone_.contains(counter))
                strides[counter] += term.coefficient * pitch;
            else
                shares[grouped_.at(counter).get()].push_back(term);
        }
        for (auto& [group, terms] : shares) {
            LinearForm share(integer(0));
            share.terms = std::move(terms);
            addAxis(groupAxes[group], std::move(share), pitch);
        }
    }
    for (const auto& [counter, stride] : strides) {
        plain.offset += lone_.at(counter).first * stride;
        plain.runs.push_back({stride, lone_.at(counter).count});
    }
    std::vector<Box> boxes{std::move(plain)};
    for (const auto& [group, own] : groupAxes)
        boxes = sums(boxes, group->addressesOf(own));
    return boxes;
}

std::set<std::string> namesIn(const Expr& expr) {
    std::set<std::string> names;
    visit(expr, [&](const Expr& node) {
        if (node->op == Op::Name)
            names.insert(node->text);
    });
    return names;
}

} // namespace loopscope::cache
