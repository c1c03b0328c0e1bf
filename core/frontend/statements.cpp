// Declarations, branches, and the statements that assignments become.
#include "frontend/library.h"
#include "frontend/nest_reader.h"
#include "frontend/unit.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

/// Helpers and trial runs of loops are read many times over.
constexpr int greatestEffort = 200'000;

bool holdsArray(const CType& type) {
    return type.isStruct() && std::ranges::any_of(type.record->fields, [](const Declaration* field) {
               return (field->type.levels > 0 && !field->isPointer()) || holdsArray(field->type);
           });
}

bool copiesArray(const Node& node) {
    return (node.kind == Kind::Conversion || node.kind == Kind::Call) && holdsArray(node.type);
}

bool makesLoops(const Node& node) {
    bool found = false;
    walkWithHelpers(node, [&](const Node& each) {
        found = found || each.kind == Kind::For || each.kind == Kind::While || each.kind == Kind::List ||
                copiesArray(each) || (each.kind == Kind::LibraryCall && plainName(each.text).starts_with("mem"));
    });
    return found;
}

} // namespace

void NestReader::execute(const Node& node) {
    if (++effort_ > greatestEffort)
        refuse(statement_, message("The loop nest is too large to follow: with its helpers, it has more than %1 parts.",
                                   greatestEffort));
    const bool isOwn = frames_.empty() && !asExpression_ && node.span.file == unit_.mainFile();
    const Scoped statement(statement_, isOwn ? node.span : statement_);
    switch (node.kind) {
    case Kind::Empty:
    case Kind::DeclareType: return;
    case Kind::Block:
    case Kind::Declarations:
        for (const Node& child : node.children)
            execute(child);
        return;
    case Kind::Declare: return initialise(node.variable, node.span);
    case Kind::If: return readIf(node);
    case Kind::For:
    case Kind::While: return readLoop(node);
    case Kind::DoWhile:
        if (bare(node[1]).kind != Kind::Integer || bare(node[1]).value != 0 || jumpOutOf(node[0], true) != nullptr)
            refuseConstruct(node);
        return execute(node[0]);
    case Kind::Return: return readReturn(node);
    case Kind::Break:
    case Kind::Continue:
    case Kind::Goto:
    case Kind::Switch:
    case Kind::Unsupported: refuseConstruct(node);
    default: return perform(node);
    }
}

/// Evaluates an expression for its effects alone.
void NestReader::perform(const Node& node) {
    if (node.isAssignment()) {
        assign(node, false);
    } else if (node.kind == Kind::Comma || node.kind == Kind::Conversion || node.kind == Kind::Cast) {
        for (const Node& child : node.children)
            perform(child);
    } else if (node.kind == Kind::Call) {
        callHelper(node);
    } else if (node.kind == Kind::LibraryCall && isKnownFunction(node.text) &&
               plainName(node.text).starts_with("mem")) {
        fillOrCopy(node);
    } else if (node.kind == Kind::LibraryCall && node.text == "__builtin_prefetch") {
        // A hint is for the order that the source has, and goes with it.
        std::ranges::for_each(node.children, [&](const Node& argument) { perform(argument); });
    } else if (node.kind == Kind::LibraryCall) {
        callLibrary(node);
    } else if (node.kind != Kind::Variable && node.kind != Kind::Empty) {
        evaluate(node);
    }
}

void NestReader::initialise(const Declaration* variable, const Span& where) {
    declare(variable, where);
    const Node& written = variable->initialiser;
    if (written.kind == Kind::Empty)
        return;
    if (variable->type.levels > 0 && !variable->isPointer())
        return initialiseArray(current(variable, where), variable->type, written);
    if (variable->type.isStruct())
        return initialiseStruct(current(variable, where), *variable->type.record, written);
    const Node& initialiser = written.kind == Kind::List && written.children.size() == 1 ? written[0] : written;
    if (state_.bindings.contains(variable))
        return bind(variable, evaluate(initialiser), where);
    const Expr initialValue = converted(value(initialiser), variable->type);
    store(current(variable, where).number, initialValue);
}

void NestReader::initialiseArray(const Binding& start, const CType& type, const Node& list) {
    const Variable array = state_.draft.find(start.array)->variable;
    if (!type.holdsNumbers())
        refuse(list.span, message("Initialise this array of structs before the loop nest."));
    if (list.kind != Kind::List ||
        !std::ranges::all_of(array.extents, [](const Expr& each) { return each && constantOf(each); }))
        refuse(list.span, message("Only an array of fixed extents can be initialised, and only by a list in braces."));
    // cells[d] is the number of cells in one item of depth d, the whole array being depth 0.
    std::vector<std::int64_t> cells(array.extents.size() + 1, 1);
    for (std::size_t depth = array.extents.size(); depth-- > 0;)
        cells[depth] = cells[depth + 1] * array.extents[depth]->value;
    std::map<std::int64_t, const Node*> items;
    const std::function<void(const Node&, std::size_t, std::int64_t)> place = [&](const Node& braces, std::size_t depth,
                                                                                  std::int64_t first) {
        std::int64_t next = first;
        for (const Node& item : braces.children) {
            const bool isList = item.kind == Kind::List;
            if (next >= first + cells[depth] || (isList && (depth + 1 == cells.size() || next % cells[depth + 1] != 0)))
                refuse(item.span, message("The braces of this list do not follow the array's shape."));
            if (isList)
                place(item, depth + 1, next);
            else
                items[next] = &item;
            next += isList ? cells[depth + 1] : 1;
        }
    };
    place(list, 0, 0);

    const bool isPartial = std::ssize(items) < cells[0];
    if (isPartial) {
        std::vector<std::vector<Expr>> counts;
        counts.reserve(array.extents.size());
        for (const Expr& extent : array.extents)
            counts.push_back({extent});
        fill(start, counts, std::nullopt);
    }
    for (const auto& [position, item] : items) {
        if (isPartial && isZero(*item))
            continue;
        std::vector<Expr> subscripts;
        for (std::size_t depth = 1; depth < cells.size(); ++depth)
            subscripts.push_back(integer(position % cells[depth - 1] / cells[depth], Type::I32));
        store(element(array.name, array.type, std::move(subscripts)), converted(value(*item), type));
    }
}

/// Null for a condition on data, and for one on a flag such as `if (transpose)`, which is no size.
Expr NestReader::conditionOnCounters(const Expr& test) {
    bool usesFlag = false;
    visit(test, [&](const Expr& each) {
        const Slot* slot = each->op == Op::Name ? state_.draft.find(each->text) : nullptr;
        usesFlag = usesFlag || (slot != nullptr && !sizeLike_.contains(slot->declaration));
    });
    if (usesFlag && !state_.draft.facts.dependsOnCounters(test))
        return {};
    return indexer(Facts::Trust::Nothing).condition(test);
}

void NestReader::readIf(const Node& node) {
    Expr test = value(node[0]);
    const Expr affine = asExpression_ || place_.branch != nullptr ? Expr() : conditionOnCounters(test);
    const bool spansLoops = !affine && !asExpression_ && (makesLoops(node[1]) || makesLoops(node[2]));
    if (spansLoops && readsMemory(test))
        test = snapshot(converted(test, {.base = CType::Base::Bool}), "taken");

    const Bindings before = state_.bindings;
    Stmt whole{.condition = test};
    const auto readBranch = [&](bool holds) {
        const Scoped inside(place_, place_);
        if (affine) {
            const Expr condition = holds ? affine : negation(affine);
            place_.known.push_back(condition);
            std::ranges::copy(conjunctsOf(condition), std::back_inserter(place_.conditions));
        } else if (spansLoops) {
            place_.guards.push_back(holds ? test : unary(Op::Not, test));
        } else {
            place_.branch = holds ? &whole.then : &whole.otherwise;
        }
        execute(node[holds ? 1 : 2]);
        return std::exchange(state_.bindings, before);
    };
    const Bindings yes = readBranch(true);
    state_.bindings = merged(test, yes, readBranch(false));

    if (whole.then.empty()) {
        whole.condition = unary(Op::Not, test);
        std::swap(whole.then, whole.otherwise);
    }
    if (!whole.then.empty())
        emit(std::move(whole));
}

NestReader::Bindings NestReader::merged(const Expr& test, const Bindings& yes, const Bindings& no) const {
    Bindings result;
    for (const auto& [key, one] : yes) {
        const auto other = no.find(key);
        if (other == no.end())
            continue;
        const Binding& two = other->second;
        Binding& both = result[key];
        if (one.isBeside(two) && (one.number && two.number ? one.number == two.number : !one.number && !two.number)) {
            both = one;
        } else if (one.number && two.number && one.isBeside(two) && (asExpression_ || !readsMemory(test))) {
            const Type type = one.number->type == two.number->type ? one.number->type : Type::I64;
            const Type wide = bytesOf(type) < 4 ? Type::I32 : type;
            both = one;
            both.number = select(test, convert(cast(one.number, type), wide), convert(cast(two.number, type), wide));
        }
    }
    return result;
}

void NestReader::store(const Expr& target, const Expr& value, bool compound) {
    checkBorrowed(target->text);
    emit({.target = target, .value = forStoringIn(target, value), .compound = compound});
}

void NestReader::emit(Stmt stmt) {
    constexpr std::size_t mostStatements = 1000;
    if (state_.draft.statements.size() == mostStatements)
        refuse(statement_, message("A loop nest may have at most %1 statements.", mostStatements));
    if (!mayEmit_)
        refuse(statement_,
               message("A condition or an extent here has side effects. Make them statements of their own."));
    if (place_.branch != nullptr) {
        place_.branch->push_back(std::move(stmt));
        return;
    }
    if (std::ranges::any_of(place_.known, [](const Expr& condition) { return constantOf(condition) == 0; }))
        return;
    for (auto guard = place_.guards.rbegin(); guard != place_.guards.rend(); ++guard)
        stmt = {.condition = *guard, .then = {stmt}};
    state_.draft.statements.push_back({place_.loops, place_.conditions, std::move(stmt), rangeOf(statement_)});
    state_.draft.domains.push_back(place_.known);
}

SourceRange NestReader::rangeOf(const Span& span) const {
    return unit_.rangeOf(unit_.wholeStatement(span));
}

} // namespace loopscope::frontend
