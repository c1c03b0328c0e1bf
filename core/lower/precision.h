// 16-bit cells, declared or from `precision`: every value that enters such an array is rounded to nearest even,
// wherever a copy of the cell lies.
// So the roundings are the same under every schedule, and a result can be checked bit for bit.
//
// A narrow type meets only F32, in a Cast if scalar and a Convert if not. Memory that stays wide, such as a staging
// buffer, takes the round trip F32 -> narrow -> F32 at each store.
#pragma once

#include "lower/lower.h"

namespace loopscope {

/// Marks the operations that `arithmetic` narrows, before lowering can drop or move their operands.
Program withNarrowOperations(Program program);

/// Whether the caller's array is rounded on its way into an image, and so needs no narrow copy.
bool goesStraightToImage(const Program& program, const std::string& array);

/// These take code that was lowered from a marked program.
void narrowCells(const Program& program, HostCode& code);
void narrowCells(const Program& program, DeviceCode& code);
/// Only rounds, by the calls that `lowerRoundings` names. No memory changes its type.
Block withRoundings(const Program& program, Block block);

/// A conversion that is written out, by way of F32 where one side is narrow.
Expr castTo(const Expr& value, Type type);

} // namespace loopscope
