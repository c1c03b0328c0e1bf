#include "analysis/violation.h"

#include "analysis/dataflow.h"
#include "ir/expr_text.h"

#include <algorithm>

namespace loopscope {
namespace {

std::string listOf(const std::vector<std::pair<std::string, std::int64_t>>& values) {
    std::string text;
    for (const auto& [name, value] : values)
        text += (text.empty() ? "" : ", ") + name + "=" + std::to_string(value);
    return text;
}

class Witness {
public:
    Witness(const Kernel& kernel, const poly::Set& pairs, const Touch& first, const Touch& second) : kernel_(kernel) {
        std::vector<std::string> names;
        std::vector<Expr> plausible;
        for (const Touch* touch : {&first, &second})
            for (std::size_t depth = 0; depth < touch->leaf->leaf().counters.size(); ++depth)
                names.push_back(sourceCounterName(depth, touch->role));
        for (const Variable& variable : kernel.variables) {
            if (variable.role == Variable::Role::Size) {
                names.push_back(variable.name);
                plausible.push_back(binary(Op::Gt, named(variable.name), integer(0)));
            }
        }
        for (const Touch* touch : {&first, &second})
            for (std::size_t depth = 0; depth < touch->leaf->loops().size(); ++depth)
                names.push_back(touch->leaf->counter(depth, touch->role)->text);
        const poly::Set preferred = pairs & poly::setOf(plausible);
        point_ = poly::smallPoint(poly::isEmpty(preferred) ? pairs : preferred, names);
    }

    Violation::Iteration iteration(const Touch& touch) const {
        Violation::Iteration run{touch.leaf->leaf().statement, touch.access->isWrite};
        for (std::size_t depth = 0; depth < touch.leaf->leaf().counters.size(); ++depth)
            run.counters.push_back(point_.at(sourceCounterName(depth, touch.role)));
        for (std::size_t depth = 0; depth < touch.leaf->loops().size(); ++depth)
            run.loops[touch.leaf->loops()[depth]->name] = evaluate(touch.leaf->counter(depth, touch.role), point_);
        return run;
    }

    Values sizes() const {
        Values values = point_;
        std::erase_if(values, [&](const auto& entry) { return kernel_.find(entry.first) == nullptr; });
        return values;
    }

    /// "at r=2, c=1", with the statement's name if there are several.
    Message place(const Touch& touch) const {
        const std::string counters = listOf(countersOf(touch));
        const std::string statement = statementName(touch.leaf->leaf().statement);
        if (counters.empty())
            return message("by %1", statement);
        return kernel_.statements.size() == 1 ? message("at %1", counters)
                                              : message("by %1 at %2", statement, counters);
    }

    /// The element as the source spells it, with every subscript that is known filled in.
    std::string cell(const Touch& touch) const {
        Values values = sizes();
        for (const auto& [name, value] : countersOf(touch))
            values[name] = value;
        const Expr source = sourceElement(touch);
        std::vector<Expr> subscripts;
        for (const Expr& subscript : source->operands)
            subscripts.push_back(isQuasiAffine(subscript) ? integer(evaluate(subscript, values)) : subscript);
        return toText(withOperands(source, subscripts));
    }

    Expr sourceElement(const Touch& touch) const {
        const auto index = touch.access - touch.leaf->accesses().data();
        return accessesOf(kernel_.statements[touch.leaf->leaf().statement].body).at(index).element;
    }

private:
    std::vector<std::pair<std::string, std::int64_t>> countersOf(const Touch& touch) const {
        std::vector<std::pair<std::string, std::int64_t>> counters;
        for (const int loop : kernel_.statements[touch.leaf->leaf().statement].loops)
            counters.emplace_back(kernel_.loops[loop].name, point_.at(sourceCounterName(counters.size(), touch.role)));
        return counters;
    }

    const Kernel& kernel_;
    Values point_;
};

/// What the program would do to the pair, given the first loop that tells them apart.
Message consequence(const Violation& violation, const Touch& first, const Touch& second) {
    const auto end = first.leaf->loops().begin() + static_cast<std::ptrdiff_t>(sharedDepth(*first.leaf, *second.leaf));
    const auto parting = std::find_if(first.leaf->loops().begin(), end, [&](const Loop* loop) {
        return violation.first.loops.at(loop->name) != violation.second.loops.at(loop->name);
    });
    if (parting != end && (*parting)->axis)
        return (*parting)->axis->level == GridAxis::Level::Group
                   ? message("the work-groups of %1 could run the two in either order", (*parting)->name)
                   : message("the work-items of %1 could run the two in either order", (*parting)->name);
    if (parting != end && (*parting)->parallel)
        return message("the threads of %1 could run the two in either order", (*parting)->name);
    if (parting != end && (*parting)->product && (*parting)->product->role != ProductMark::Role::Depth)
        return message("the blocks of %1 could run the two in either order", (*parting)->name);
    if (parting != end && (*parting)->lanes != 1)
        return message("the lanes of %1 would run the two at once", (*parting)->name);
    if (!violation.second.writes)
        return message("this order would read it first");
    return violation.first.writes ? message("this order would swap the two writes")
                                  : message("this order would overwrite it first");
}

Message clash(const Violation& violation, const std::string& cell, const Message& first, const Message& second) {
    if (!violation.second.writes)
        return message("%1 is written %2 and read %3", cell, first, second);
    if (violation.first.writes)
        return message("%1 is written %2 and again %3", cell, first, second);
    return message("%1 is read %2 and overwritten %3", cell, first, second);
}

} // namespace

Violation describeViolation(const Kernel& kernel, const poly::Set& pairs, const Touch& first, const Touch& second,
                            Harm harm) {
    const Witness witness(kernel, pairs, first, second);
    Violation violation{.array = first.access->array(),
                        .proven = first.access->isExact() && second.access->isExact(),
                        .first = witness.iteration(first),
                        .second = witness.iteration(second),
                        .sizes = witness.sizes()};
    const Message from = witness.place(first);
    const Message to = witness.place(second);
    Message& text = violation.clash;
    text = clash(violation, witness.cell(first), from, to);
    violation.consequence = consequence(violation, first, second);
    if (!violation.proven) {
        const Expr unknown = witness.sourceElement(first.access->isExact() ? second : first);
        text = message("%1 is not known before the kernel runs, so %2 %3 may be the same cell as %4 %5",
                       toText(*std::ranges::find_if_not(unknown->operands, isQuasiAffine)), witness.cell(first), from,
                       witness.cell(second), to);
    } else if (harm == Harm::Overwritten) {
        text = message("%1 is written %2 and still needed when %3 is written %4", witness.cell(first), from,
                       witness.cell(second), to);
        violation.consequence = message("the two would share a cell");
    } else if (harm == Harm::Separated) {
        violation.consequence = message("the two would no longer share a cell");
    }
    std::vector<std::pair<std::string, std::int64_t>> relevant;
    for (const auto& [size, value] : violation.sizes)
        if (mentions(witness.sourceElement(first), size) || mentions(witness.sourceElement(second), size))
            relevant.emplace_back(size, value);
    if (!relevant.empty())
        text = message("with %1, %2", listOf(relevant), text);
    return violation;
}

} // namespace loopscope
