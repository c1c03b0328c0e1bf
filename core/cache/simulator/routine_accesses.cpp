#include "cache/simulator/routine_accesses.h"

namespace loopscope::cache {
namespace {

constexpr int wordBytes = 4;
/// The narrowest vectors that any of the routines use. All panels are multiples of this.
constexpr int leastVectorBytes = 32;

/// A panel as one run of cells.
class Run {
public:
    Run(Expr first, int cellBytes) : first_(std::move(first)), cellBytes_(cellBytes) {}

    Code touch(const Expr& offset, int bytes, bool writes) const {
        ExprNode cell = *first_;
        cell.type = signedOfBytes(cellBytes_);
        cell.lanes = bytes / cellBytes_;
        cell.operands.back() = cell.operands.back() + offset;
        const Expr held = element("register@", cell.type, {});
        return writes ? assign(cell, held) : assign(held, cell);
    }

    /// Touches that many cells in turn.
    Code sweep(const Expr& offset, const Expr& cells, int bytes, bool writes) const {
        const Expr cell = named("cell@");
        return {For{cell->text, integer(0), cells, bytes / cellBytes_}, {touch(offset + cell, bytes, writes)}};
    }

    int cellBytes() const { return cellBytes_; }

private:
    Expr first_;
    int cellBytes_;
};

Block multiplication(const BlockProduct& product, const Run& sums, const Run& rows, const Expr& pitch,
                     const Run& columns, const Expr& depth) {
    const bool isAmx = product.instructions == InstructionSet::Amx;
    const int vectorBytes = wordBytes * product.columns() / product.columnRegisters;
    const Expr term = named("term@");
    Block step;
    for (int cell = 0; cell < product.depthStep() * product.columns(); cell += vectorBytes / columns.cellBytes())
        step.push_back(columns.touch(term * product.columns() + cell, vectorBytes, false));
    for (int row = 0; row < product.rows(); ++row)
        step.push_back(rows.touch(pitch * row + term, isAmx ? vectorBytes : wordBytes, false));
    return {{For{term->text, integer(0), depth, product.depthStep()}, step},
            sums.sweep(integer(0), integer(std::int64_t{product.rows()} * product.columns()), vectorBytes, true)};
}

} // namespace

Block accessesOfRoutine(const Invoke& call, const std::function<int(const std::string&)>& cellBytes) {
    const std::vector<Expr>& arguments = call.arguments;
    const auto run = [&](std::size_t at) { return Run(arguments[at], cellBytes(arguments[at]->text)); };
    const BlockProduct& product = call.product;
    switch (call.routine) {
    case Invoke::Routine::Fill:
        return {run(0).sweep(integer(0), quotient(arguments[2], run(0).cellBytes()), leastVectorBytes, true)};
    case Invoke::Routine::Interleave: {
        const Expr term = named("term@");
        const Expr cells = integer(std::int64_t{product.group()} * product.columns());
        return {{For{term->text, integer(0), arguments[1], product.group()},
                 {run(0).sweep(term * product.columns(), cells, leastVectorBytes, false),
                  run(0).sweep(term * product.columns(), cells, leastVectorBytes, true)}}};
    }
    case Invoke::Routine::Multiply: return multiplication(product, run(0), run(1), arguments[2], run(3), arguments[4]);
    case Invoke::Routine::IfNaN:
        return {run(0).sweep(integer(0), integer(std::int64_t{product.rows()} * product.columns()), leastVectorBytes,
                             false)};
    default: return {};
    }
}

} // namespace loopscope::cache
