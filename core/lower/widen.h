// Turns the body of a vector loop into code that runs several iterations at once.
//
// It goes one statement at a time, which is the order that the legality check assumes. Whatever has no vector form
// runs lane by lane, so every body can be widened.
#pragma once

#include "lower/passes.h"

namespace loopscope {

/// A vector of partial results that stands in for one cell while the loop runs.
struct Accumulator {
    Expr cell;
    Op op = Op::Add;
    Expr vector;
};

/// The code for the `lanes` iterations that start at the counter value `first`. Adds to `accumulators` those it uses.
Block widen(const For& loop, const Block& body, const Expr& first, int lanes, std::vector<Accumulator>& accumulators,
            const PassContext& context);

Expr broadcast(const Expr& scalar, int lanes);
Expr laneOf(const Expr& vector, const Expr& lane);

} // namespace loopscope
