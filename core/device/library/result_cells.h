// Relates the statements around a sum of products to the cells of its result, whether they share its loops or have
// their own.
#pragma once

#include "device/library/shape.h"

namespace loopscope::device::library {

class ResultCells {
public:
    /// Declines unless each of those statements runs once for each cell, and keeps to that cell.
    ResultCells(const SizedNest& nest, const SumOfProducts& sum, const Shape& shape);

    /// The cells that an element of such a statement stands for, along the result's axes.
    runner::Tensor tensorOf(const Expr& element) const;

private:
    void learn(const Statement& statement);
    void learnMoves(const Access& access, const runner::Tensor& tensor);
    void requireOncePerCell(const Statement& statement, const SumOfProducts& sum, const Shape& shape) const;

    const SizedNest& nest_;
    std::vector<std::int64_t> extents_;
    std::map<std::string, Move> moves_;
    std::map<std::string, runner::Tensor> written_; ///< By array.
};

} // namespace loopscope::device::library
