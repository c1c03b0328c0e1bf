// What code does with its variables, judged from the syntax alone. Every answer errs on the safe side.
#pragma once

#include "frontend/syntax.h"

namespace loopscope::frontend {

// All of these look into the helpers that are called.
Variables mentionedIn(const Node& node);
Variables declaredIn(const Node& node);
/// The variables whose address is taken, so that anything may read or change them.
Variables escapingIn(const Node& node);
/// The variables that are assigned or escape. Writing an element does not change an array or a pointer.
Variables changedIn(const Node& node);

enum class FirstUse {
    None,        ///< The old value is not read here, but may survive.
    Read,        ///< The old value may be read.
    Overwritten, ///< The old value is replaced on every path before it is read.
};

/// Does not look into helpers.
FirstUse firstUse(const Node& node, const Declaration* variable);
FirstUse firstUse(std::span<const Node> statements, const Declaration* variable);

/// The variables whose values reach a subscript, a pointer, an extent or the head of a loop; with `conditionsToo`,
/// also those that reach the condition of an `if` or `?:`.
Variables steeringIn(const Node& node, bool conditionsToo);

/// A `break`, `return` or `goto` that leaves this statement, or with `continueToo` such a `continue`. Null if none.
const Node* jumpOutOf(const Node& statement, bool continueToo);

/// The statement with whatever follows a `continue` or `return` (as `jump` says) moved into the other branch of the
/// `if` around it, so that nothing is left to jump over.
Node withJumpsLast(const Node& statement, Node::Kind jump);

} // namespace loopscope::frontend
