#include "device/library/result_cells.h"

#include "ir/expr_text.h"

#include <algorithm>
#include <numeric>

namespace loopscope::device::library {
namespace {

using runner::Tensor;

[[noreturn]] void declineElement(const Expr& element) {
    decline(message("%1 does not go with one cell of the result", toText(element)));
}

double cellsOf(const std::vector<std::int64_t>& extents) {
    return std::accumulate(extents.begin(), extents.end(), 1.0, std::multiplies());
}

/// `x = 0` before the sum and `y += …` after it may lie within its outer loops, and then add up parts of it.
bool addsUpParts(const Stmt& body, bool beforeSum) {
    if (!body.isAssignment())
        return false;
    if (beforeSum)
        return runner::valueOf(body.value) == 0;
    const Expr value = unwidened(body.value);
    return value->op == Op::Add && (unwidened(value[0]) == body.target || unwidened(value[1]) == body.target);
}

} // namespace

ResultCells::ResultCells(const SizedNest& nest, const SumOfProducts& sum, const Shape& shape)
    : nest_(nest), extents_(shape.operation.result.extents), moves_(shape.moves),
      written_{{shape.operation.result.array, shape.operation.result}} {
    if (const Expr& target = sum.statement().body.target; !written_.contains(target->text))
        written_.emplace(target->text, tensorOf(target));
    // Outwards from the sum, each statement shares an array or its loops with one that is known.
    for (std::size_t at = sum.core + 1; at < sum.statements.size(); ++at)
        learn(sum.statements[at]);
    for (std::size_t at = sum.core; at-- > 0;)
        learn(sum.statements[at]);
    for (const Statement& statement : sum.statements)
        if (&statement != &sum.statement())
            requireOncePerCell(statement, sum, shape);
}

Tensor ResultCells::tensorOf(const Expr& element) const {
    if (const auto known = written_.find(element->text); known != written_.end())
        return known->second;
    const Access access = nest_.accessOf(element);
    Tensor tensor{access.array, access.place.constant, std::vector<std::int64_t>(extents_.size(), 1),
                  std::vector<std::int64_t>(extents_.size(), 0)};
    for (const auto& [counter, stride] : access.place.coefficients) {
        if (nest_.trips(counter) == 1)
            continue;
        if (!moves_.contains(counter))
            declineElement(element);
        const auto [axis, step] = moves_.at(counter);
        if (stride % step != 0 || (tensor.strides[axis] != 0 && tensor.strides[axis] != stride / step))
            declineElement(element);
        tensor.strides[axis] = stride / step;
        tensor.extents[axis] = extents_[axis];
    }
    // A bias for each channel of a group, but the same for all groups, is no tensor.
    std::vector<std::int64_t> covered(extents_.size(), 1);
    for (const auto& term : access.place.coefficients)
        if (moves_.contains(term.first))
            covered[moves_.at(term.first).axis] *= nest_.trips(term.first);
    if (covered != tensor.extents)
        declineElement(element);
    return tensor;
}

void ResultCells::learnMoves(const Access& access, const Tensor& tensor) {
    for (const auto& [counter, stride] : access.place.coefficients)
        for (std::size_t axis = 0; axis < tensor.extents.size(); ++axis)
            if (tensor.extents[axis] > 1 && stride % tensor.strides[axis] == 0 &&
                stride / tensor.strides[axis] * nest_.trips(counter) <= tensor.extents[axis])
                moves_.emplace(counter, Move{axis, stride / tensor.strides[axis]});
}

void ResultCells::learn(const Statement& statement) {
    visit(statement.body, [&](const Expr& each) {
        if (each->op != Op::Element || !written_.contains(each->text))
            return;
        const Access access = nest_.accessOf(each);
        const Tensor& tensor = written_.at(each->text);
        learnMoves(access, tensor);
        const bool sameCell = std::ranges::all_of(access.place.coefficients, [&](const auto& term) {
            const auto move = moves_.find(term.first);
            return move == moves_.end() || nest_.trips(term.first) == 1 ||
                   term.second == move->second.step * tensor.strides[move->second.axis];
        });
        double reached = 1;
        for (const auto& term : access.place.coefficients)
            reached *= static_cast<double>(nest_.trips(term.first));
        if (!sameCell || access.place.constant != tensor.offset || reached != cellsOf(tensor.extents))
            declineElement(each);
    });
    forEachAssignment(statement.body,
                      [&](const Stmt& each) { written_.emplace(each.target->text, tensorOf(each.target)); });
}

void ResultCells::requireOncePerCell(const Statement& statement, const SumOfProducts& sum, const Shape& shape) const {
    const std::vector<std::string> ofSum = nest_.countersOf(sum.statement());
    double runs = 1;
    bool amidSum = false;
    for (const std::string& counter : nest_.countersOf(statement)) {
        if (std::ranges::count(ofSum, counter) > 0 && !shape.moves.contains(counter))
            amidSum = amidSum || nest_.trips(counter) > 1;
        else
            runs *= static_cast<double>(nest_.trips(counter));
    }
    if (runs != cellsOf(extents_) || !nest_.guardsOf(statement.conditions).empty() ||
        (amidSum && !addsUpParts(statement.body, &statement < &sum.statement())))
        decline(message("%1 does not run once for each cell of the result", toText(statement.body)));
}

} // namespace loopscope::device::library
