// Loops. One trial iteration with unknown starting values shows how far each variable moves; one that moves by the
// same amount every time is then a function of the counter, and the counter is simply the one that the loop tests.
#include "frontend/nest_reader.h"
#include "frontend/polynomial.h"

#include <algorithm>

namespace loopscope::frontend {

struct NestReader::Loop {
    const Node& condition;
    const Node& increment;
    Node body;
    const Declaration* counter = nullptr;
    std::int64_t step = 0;
    std::int64_t lead = 0; ///< How far the condition itself moves the counter, as in `i-- > 0`.
    Variables changed;     ///< The bound variables that live across iterations.
    std::map<const Declaration*, Expr> strides;
    Bindings before; ///< As the first iteration finds them.
};

namespace {

using Kind = Node::Kind;

/// For an order comparison, the expression that is at least 0 exactly where it holds.
Expr slackOf(const Expr& condition) {
    switch (condition->op) {
    case Op::Lt: return condition[1] - condition[0] - 1;
    case Op::Le: return condition[1] - condition[0];
    case Op::Gt: return condition[0] - condition[1] - 1;
    case Op::Ge: return condition[0] - condition[1];
    default: return {};
    }
}

/// The number of iterations, where each part of the condition is a linear bound that the counter approaches.
Expr tripsOf(const Expr& condition, const std::string& name, const Expr& begin, std::int64_t step) {
    Expr trips;
    for (const Expr& part : conjunctsOf(condition)) {
        const Expr slack = slackOf(part);
        const std::int64_t loss = slack ? -LinearForm(slack).coefficientOf(name).value_or(0) * step : 0;
        if (loss <= 0)
            return {};
        const Expr count = floorQuotient(substitute(slack, {{name, begin}}) + loss, loss);
        trips = trips ? minimum(trips, count) : count;
    }
    return trips ? maximum(trips, integer(0)) : trips;
}

Known stepsFrom(const Expr& name, const Expr& begin, std::int64_t step) {
    Known known{binary(step > 0 ? Op::Ge : Op::Le, name, begin)};
    if (std::abs(step) > 1)
        known.push_back(binary(Op::Eq, binary(Op::Mod, name - begin, integer(std::abs(step))), integer(0)));
    return known;
}

/// A body that starts with `if (i + j >= n) break;` only adds to the loop's condition.
void takeInLeadingBreak(Node& condition, Node& body) {
    if (body.kind != Kind::Block || body.children.empty() || body[0].kind != Kind::If || body[0][2].kind != Kind::Empty)
        return;
    const Node& test = body[0][0];
    const Node& then = body[0][1];
    const bool isBraced = then.kind == Kind::Block && then.children.size() == 1;
    if ((isBraced ? then[0] : then).kind != Kind::Break || contains(test, Kind::Subscript))
        return;
    const CType truth{.base = CType::Base::Number};
    const Node goesOn{.kind = Kind::Unary, .span = test.span, .type = truth, .op = Op::Not, .children = {test}};
    condition = condition.kind == Kind::Empty ? goesOn
                                              : Node{.kind = Kind::Binary,
                                                     .span = condition.span,
                                                     .type = truth,
                                                     .op = Op::And,
                                                     .children = {condition, goesOn}};
    body.children.erase(body.children.begin());
}

Known joined(Known a, const Known& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

} // namespace

void NestReader::readLoop(const Node& node) {
    const bool isFor = node.kind == Kind::For;
    const Node nothing;
    Node condition = node[isFor ? 1 : 0];
    Node written = node.children.back();
    takeInLeadingBreak(condition, written);
    if (const Node* jump = jumpOutOf(written, false))
        refuseConstruct(*jump);
    if (isFor)
        execute(node[0]);
    Loop loop{
        .condition = condition, .increment = isFor ? node[2] : nothing, .body = withJumpsLast(written, Kind::Continue)};

    const Variables local = declaredIn(blockOf({loop.condition, written, loop.increment}));
    for (const Node* part : {&loop.condition, &loop.increment, &std::as_const(written)})
        for (const Declaration* variable : changedIn(*part))
            if (state_.bindings.contains(variable) && !local.contains(variable) && !variable->type.isStruct())
                loop.changed.insert(variable);
    for (const Declaration* variable : mentionedIn(loop.condition))
        if (loop.changed.contains(variable) && (loop.counter == nullptr || !counters_.contains(loop.counter)))
            loop.counter = variable;
    if (loop.counter == nullptr)
        refuse(loop.condition.kind == Kind::Empty ? node.span : loop.condition.span,
               message("This loop has no counter: its condition must test an integer or a pointer that it steps."));
    findStrides(loop);

    loop.before = state_.bindings;
    Run run;
    {
        const Scoped inside(place_, place_);
        run = openLoop(loop);
        const Binding counter = state_.bindings[loop.counter];
        moveAll(loop, run.position);
        state_.bindings[loop.counter] = counter;
        execute(loop.body);
        execute(loop.increment);
    }
    moveAll(loop, run.trips);
    if (Binding& last = state_.bindings[loop.counter]; loop.lead != 0 && last.number)
        last.number = cast(arithmetic(Op::Add, last.number, integer(loop.lead, Type::I32)), last.number->type);
}

/// Binds the variables that the loop changes as they are after so many iterations; with null, to unknown values.
void NestReader::moveAll(const Loop& loop, const Expr& iterations) {
    for (const Declaration* variable : loop.changed) {
        const auto stride = loop.strides.find(variable);
        Binding moved = stride != loop.strides.end() && iterations ? loop.before.at(variable) : Binding();
        if (moved.number) {
            const Type type = variable->isPointer() ? Type::I64 : variable->type.number;
            const Expr distance = valueOf(iterations * stride->second, type);
            moved.number = constantOf(moved.number) == 0
                               ? distance
                               : cast(arithmetic(Op::Add, cast(moved.number, type), distance), type);
        }
        state_.bindings[variable] = moved;
    }
}

void NestReader::findStrides(Loop& loop) {
    current(loop.counter, loop.condition.span);
    const State before = state_;
    const Node iteration = blockOf({loop.condition, loop.body, loop.increment});
    const Variables changedInBody = changedIn(loop.body);
    std::map<const Declaration*, Expr> unknowns;
    bool needsBody = false;
    for (const Declaration* variable : loop.changed) {
        Binding& binding = state_.bindings[variable];
        if (!binding.number || firstUse(iteration, variable) != FirstUse::Read) {
            binding = {};
            continue;
        }
        const Expr& unknown = unknowns[variable] =
            named("#" + std::to_string(variable->order) + "." + std::to_string(effort_));
        binding.number = named(unknown->text, variable->isPointer() ? Type::I64 : variable->type.number);
        needsBody = needsBody || changedInBody.contains(variable);
    }
    const auto distanceOf = [&](const Declaration* variable) {
        const Binding& now = state_.bindings[variable];
        const Binding& then = before.bindings.at(variable);
        if (!now.number || !now.isBeside(then))
            return Expr();
        // The loop's condition sees to it that a narrow counter does not overflow.
        const bool isNarrowCounter =
            variable == loop.counter && now.number->op == Op::Cast && bytesOf(now.number->type) < 4;
        const Expr index = indexer(Facts::Trust::Sizes).number(isNarrowCounter ? now.number[0] : now.number);
        const Expr distance = index ? Polynomial(index - unknowns.at(variable)).toExpr() : index;
        const auto isMentioned = [&](const auto& each) { return mentions(distance, each.second->text); };
        return distance && std::ranges::none_of(unknowns, isMentioned) ? distance : Expr();
    };

    if (const Variables moved = changedIn(loop.condition); !moved.empty()) {
        const Scoped silent(mayEmit_, false);
        value(loop.condition);
        const Expr lead = moved.size() == 1 && unknowns.contains(loop.counter) ? distanceOf(loop.counter) : Expr();
        if (!lead || !constantOf(lead))
            refuse(loop.condition.span, message("A loop's condition may change only its counter, and by a constant."));
        loop.lead = lead->value;
    }
    if (needsBody)
        execute(loop.body);
    execute(loop.increment);
    for (const auto& [variable, unknown] : unknowns)
        if (const Expr stride = distanceOf(variable))
            loop.strides[variable] = stride;

    const auto step = loop.strides.find(loop.counter);
    loop.step = step == loop.strides.end() ? 0 : constantOf(simplify(step->second)).value_or(0);
    if (loop.step == 0) {
        for (const Declaration* variable : mentionedIn(loop.increment))
            if (isOutside(variable) && variable->initialInteger && isStable(variable) &&
                lessons_.folded.insert(variable).second)
                throw Retry();
        refuse(
            loop.increment.kind == Kind::Empty ? loop.condition.span : loop.increment.span,
            message("The counter %1 must change by the same constant in every iteration: a number, a macro or a const.",
                    loop.counter->name));
    }
    // The strides may use sizes that the trial run was the first to meet.
    std::vector<Slot> met = std::move(state_.draft.slots);
    const Variables substituted = state_.draft.substituted;
    const auto constants = state_.draft.namedConstants;
    state_ = before;
    state_.draft.namedConstants = constants;
    state_.draft.substituted = substituted;
    for (Slot& slot : met) {
        if (slot.declaration != nullptr && state_.storage.emplace(slot.declaration, slot.variable.name).second)
            state_.draft.slots.push_back(std::move(slot));
    }
}

/// Leaves the counter bound as the body sees it.
NestReader::Run NestReader::openLoop(const Loop& loop) {
    const Declaration* counter = loop.counter;
    Binding binding = current(counter, loop.condition.span);
    const Expr start = indexer(Facts::Trust::Sizes).number(binding.number);
    const auto begin = start ? tidied(start + loop.lead) : start;
    // A pointer counts from where it starts.
    const bool isRelative = counter->isPointer() && (!begin || !isQuasiAffine(begin));
    if (!isRelative && (!begin || !isQuasiAffine(begin)))
        refuse(statement_, message("This loop must start at a sum of multiples of sizes and outer counters."));
    const Type type = counter->isPointer() ? Type::I32 : counter->type.number;
    state_.draft.needsWideIndex |= type == Type::U32 || bytesOf(type) == 8;

    const Expr name = named(loopName(counter->name, counter));
    const Expr origin = binding.number;
    const auto bindCounter = [&](const Expr& number) {
        binding.number = isRelative ? arithmetic(Op::Add, cast(origin, Type::I64), number) : number;
        state_.bindings[counter] = binding;
    };
    const Expr first = isRelative ? integer(loop.lead) : begin;
    const Expr position = quotient(loop.step > 0 ? name - first : first - name, std::abs(loop.step));
    moveAll(loop, position);
    const Expr current = named(name->text, type);
    bindCounter(loop.lead == 0 ? current : arithmetic(Op::Add, current, integer(-loop.lead, Type::I32)));
    Expr test;
    {
        const Scoped silent(mayEmit_, false);
        test = value(loop.condition);
    }
    if (const auto split = constantOf(first) == 0 ? openOverProduct(loop, test, name) : std::nullopt) {
        bindCounter(valueOf(split->counter, type));
        return *split;
    }
    const Expr condition = loopCondition(loop, test, name, first);
    open({.name = name->text, .begin = first, .condition = condition, .step = loop.step});
    bindCounter(current);
    return {.counter = name, .position = position, .trips = tripsOf(condition, name->text, first, loop.step)};
}

Expr NestReader::loopCondition(const Loop& loop, const Expr& test, const Expr& name, const Expr& begin) {
    Facts& facts = state_.draft.facts;
    const Known steps = joined(place_.known, stepsFrom(name, begin, loop.step));
    const auto earlier = [&](const Expr& condition) { return substitute(condition, {{name->text, name - loop.step}}); };

    // First suppose that nothing wraps and that `!=` is met exactly, and show it for each value that is tested.
    std::vector<Expr> obligations;
    Expr condition = Indexer(facts, steps, Facts::Trust::Sizes).conditionWithoutWrapping(test, obligations);
    if (!condition)
        refuse(loop.condition.span,
               readsMemory(test) ? message("This loop's end depends on data. Its bounds may use only outer counters, "
                                           "and sizes that are in variables before the nest starts.")
                                 : message("This loop's bound is not a sum of multiples of sizes and outer counters."));
    std::vector<Expr> parts = condition->op == Op::And ? conjunctsOf(condition) : std::vector{condition};
    for (Expr& part : parts) {
        const auto slope = part->op == Op::Ne ? LinearForm(part[0] - part[1]).coefficientOf(name->text) : std::nullopt;
        if (slope.value_or(0) != 0) {
            const bool rises = (*slope > 0) == (loop.step > 0);
            obligations.push_back(binary(rises ? Op::Le : Op::Ge, part[0], part[1]));
            part = binary(rises ? Op::Lt : Op::Gt, part[0], part[1]);
        }
        if (isComparison(part->op))
            part = binary(part->op, tidied(part[0]), tidied(part[1]));
    }
    condition = allOf(parts);
    if (const Type type = loop.counter->type.number; !loop.counter->isPointer() && bytesOf(type) < 4) {
        obligations.push_back(binary(Op::Ge, name - loop.lead, integer(limitsOf(type).first)));
        obligations.push_back(binary(Op::Le, name - loop.lead, integer(limitsOf(type).second)));
    }
    const std::vector<Expr> preconditions = facts.preconditions;
    const Known tested = steps & anyOf({compare(Op::Eq, name, begin), earlier(condition)});
    if (!obligations.empty() && !facts.demand(tested, allOf(obligations), Facts::Trust::Sizes)) {
        facts.preconditions = preconditions;
        const bool isNarrow = !loop.counter->isPointer() && bytesOf(loop.counter->type.number) < 4;
        condition = isNarrow ? Expr() : Indexer(facts, steps, Facts::Trust::Sizes).condition(test);
        if (!condition)
            refuse(loop.condition.span,
                   message("The counter %1 may wrap around before this loop ends.", loop.counter->name));
    }
    if (tripsOf(condition, name->text, begin, loop.step))
        return condition;

    const poly::Set running = facts.setOf(steps & condition);
    const auto own = poly::rangeOf(running, name->text);
    if (own && !(loop.step > 0 ? own->end : own->begin))
        refuse(loop.condition.span, message("This loop may never end."));
    if (!facts.holds(steps & condition & compare(Op::Ne, name, begin), earlier(condition)))
        refuse(loop.condition.span, message("This loop's condition can turn true again after it has turned false."));
    parts = conjunctsOf(condition);
    std::erase_if(parts, [&](const Expr& part) { return facts.holds(steps, part); });
    return allOf(parts);
}

/// `for (i = 0; i < n * m; i++)` has no affine bound, but two loops over n and m have.
std::optional<NestReader::Run> NestReader::openOverProduct(const Loop& loop, const Expr& test, const Expr& name) {
    if (loop.step != 1 || loop.lead != 0 || (test->op != Op::Lt && test->op != Op::Ne) || bytesOf(test[0]->type) < 4)
        return std::nullopt;
    Indexer translator = indexer(Facts::Trust::Sizes);
    const Expr left = translator.number(test[0]);
    const Expr right = translator.number(test[1]);
    if (!left || !right || isQuasiAffine(right))
        return std::nullopt;
    const Expr end = constantOf(left - name) == 0 ? right : Polynomial(right - left + name).toExpr();
    std::vector<Expr> counts = isQuasiAffine(end) ? std::vector{end} : factorsOf(end);
    if (mentions(end, name->text) || !std::ranges::all_of(counts, isQuasiAffine))
        return std::nullopt;
    state_.draft.facts.counters.erase(name->text);
    return openCounted(loop.counter->name, loop.counter, counts);
}

NestReader::Run NestReader::openCounted(const std::string& wish, const Declaration* counter,
                                        const std::vector<Expr>& counts) {
    Run run{.counter = integer(0), .trips = integer(1)};
    // Two negative factors would make a positive product.
    for (const Expr& count : std::span(counts).subspan(1))
        if (!state_.draft.facts.demand(place_.known, compare(Op::Ge, count, integer(0)), Facts::Trust::Sizes))
            refuse(statement_, message("A factor of this loop's bound may be negative."));
    for (const Expr& count : counts) {
        const Expr name = named(loopName(wish, counter));
        open({.name = name->text, .begin = integer(0), .condition = binary(Op::Lt, name, count)});
        run.counter = run.counter * count + name;
        run.trips = run.trips * maximum(count, integer(0));
    }
    run.position = run.counter;
    return run;
}

std::string NestReader::loopName(const std::string& wish, const Declaration* counter) {
    const std::string base = counterName(wish, counter);
    std::string name = base;
    for (int number = 2; !state_.draft.facts.counters.insert(name).second; ++number)
        name = base + "@" + std::to_string(number);
    return name;
}

void NestReader::open(SourceLoop loop) {
    constexpr std::size_t deepestLoops = 24;
    if (place_.loops.size() == deepestLoops)
        refuse(statement_, message("Loops cannot be nested more than %1 deep.", deepestLoops));
    if (!mayEmit_)
        refuse(statement_, message("A helper with a loop cannot be called in a condition or an extent."));
    place_.known = joined(place_.known, stepsFrom(named(loop.name), loop.begin, loop.step)) & loop.condition;
    place_.loops.push_back(std::ssize(state_.draft.loops));
    loop.range = rangeOf(statement_);
    state_.draft.loops.push_back(std::move(loop));
}

} // namespace loopscope::frontend
