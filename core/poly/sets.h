// Integer sets over names, to and from index expressions.
//
// Every size and counter is a named isl parameter and the sets have no other dimensions, so sets that mention
// different names combine freely.
#pragma once

#include "ir/index.h"
#include "poly/isl.h"

namespace loopscope::poly {

Set universe();
Set nothing();
/// Where a quasi-affine condition holds.
Set setOf(const Expr& condition);
/// Where all of them hold.
Set setOf(const std::vector<Expr>& conditions);
/// Whether the condition holds at some point of `known`. This is much quicker than forming the intersection.
bool holdsSomewhere(const Set& known, const Expr& condition);
/// Whether the condition holds throughout `known`.
bool implies(const Set& known, const Expr& condition);

/// The points for which some value of these names is in the set.
Set without(const Set& set, const std::vector<std::string>& names);
/// The opposite: only these names remain.
Set keeping(const Set& set, const std::vector<std::string>& names);

/// A condition that is exact within `known`, and as short as that allows.
Expr conditionOf(const Set& set, const Set& known = universe());

/// The extremes of an expression over a set, if it is not empty and a constant bounds them.
std::optional<std::int64_t> greatest(const Set& set, const Expr& expr);
std::optional<std::int64_t> least(const Set& set, const Expr& expr);

/// One point of a set that is not empty, with values as near zero as they come, earlier names first.
Values smallPoint(const Set& set, const std::vector<std::string>& names);

/// Bounds `begin <= name < end` in terms of the set's other names.
struct Range {
    Expr begin;
    Expr end;
};

/// A range that covers the values which `name` takes in the set, wherever `known` (which does not mention it) holds.
/// It is tight for convex sets. Nothing if there are no such values; an end is null if there is no bound there.
std::optional<Range> rangeOf(const Set& set, const std::string& name, const Set& known = universe());

/// Drops the operands of min and max that never decide within `known`.
Expr withoutIdleExtremes(const Expr& whole, const Set& known);
/// Also divides as C does, where that gives the same.
Expr simplifyWithin(const Expr& expr, const Set& known);

/// { [from…] -> [to…] : set }. Names in neither list stay parameters.
Map relationOf(const Set& set, const std::vector<std::string>& from, const std::vector<std::string>& to);
/// The reverse of `relationOf`.
Set setOf(const Map& relation, const std::vector<std::string>& from, const std::vector<std::string>& to);

} // namespace loopscope::poly
