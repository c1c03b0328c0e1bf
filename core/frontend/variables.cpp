// Which variables are bound and which get a slot, and what they are called.
#include "frontend/aliases.h"
#include "frontend/library.h"
#include "frontend/nest_reader.h"
#include "frontend/unit.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;
using Role = Variable::Role;

/// The variables that a loop both tests and changes.
Variables countersIn(const Node& code) {
    Variables counters;
    walkWithHelpers(code, [&](const Node& loop) {
        if (loop.kind != Kind::For && loop.kind != Kind::While)
            return;
        const bool hasIncrement = loop.kind == Kind::For && loop[2].kind != Kind::Empty;
        const Variables changed = changedIn(hasIncrement ? loop[2] : loop);
        for (const Declaration* variable : mentionedIn(loop[loop.kind == Kind::For ? 1 : 0]))
            if (changed.contains(variable) && (variable->type.isInteger() || variable->isPointer()))
                counters.insert(variable);
    });
    return counters;
}

/// Adds a variable and those in its extents and its initialiser.
void addWithSources(const Declaration* variable, Variables& all) {
    if (!all.insert(variable).second)
        return;
    Variables sources = mentionedIn(variable->initialiser);
    for (const Declaration::Level& level : variable->levels)
        sources.merge(mentionedIn(level.extent));
    for (const Declaration* source : sources)
        addWithSources(source, all);
}

} // namespace

Slot* Draft::find(const std::string& name) {
    return const_cast<Slot*>(std::as_const(*this).find(name));
}

const Slot* Draft::find(const std::string& name) const {
    const auto found = std::ranges::find_if(slots, [&](const Slot& slot) { return slot.variable.name == name; });
    return found == slots.end() ? nullptr : &*found;
}

const Slot* Draft::find(const Declaration* declaration) const {
    const auto found = std::ranges::find(slots, declaration, &Slot::declaration);
    return found == slots.end() ? nullptr : &*found;
}

NestReader::NestReader(const Unit& unit, const Syntax& syntax, const Region& region,
                       const std::set<std::string>& identifiers, Lessons& lessons)
    : unit_(unit), syntax_(syntax), region_(region), identifiers_(identifiers), lessons_(lessons), code_(region.code()),
      declared_(declaredIn(code_)), changed_(changedIn(code_)), escaping_(escapingIn(code_)),
      steering_(steeringIn(code_, true)), sizeLike_(steeringIn(code_, false)),
      changedInFunction_(changedIn(region.function->body)), counters_(countersIn(code_)), statement_(code_.span) {
    for (const Declaration* variable : mentionedIn(code_))
        if (isOutside(variable))
            addWithSources(variable, outside_);
    for (const Declaration& part : lessons.parts)
        outside_.insert(&part);
    changed_.insert(lessons.written.begin(), lessons.written.end());
}

Draft NestReader::read() && {
    if (const Node* call = unknownCallIn(code_))
        refuseCall(*call);
    checkLifetimes();
    for (const Declaration* variable : changed_)
        if (isOutside(variable) && isTracked(variable))
            state_.bindings[variable] = enters(variable) ? initial(variable, code_.span) : Binding();
    execute(code_);
    checkAliases(state_.draft, region_);
    state_.draft.parts = std::move(lessons_.parts);
    return std::move(state_.draft);
}

void NestReader::checkLifetimes() const {
    for (const Node& statement : region_.statements())
        if (statement.kind == Kind::Declarations)
            for (const Node& declare : statement.children)
                if (declare.variable != nullptr && region_.isMentionedOutside(declare.variable))
                    refuse(declare.span, message("%1 is declared in the loop nest and used after it. Declare it before "
                                                 "the nest.",
                                                 declare.variable->name));
    for (const Declaration* variable : changed_) {
        if (!isOutside(variable) || !(counters_.contains(variable) || variable->type.levels > 0))
            continue;
        const auto readsFirst = [&](const Function& function) {
            return firstUse(function.body, variable) == FirstUse::Read;
        };
        if (region_.isReadAfter(variable) ||
            (!variable->isAutomatic() && std::ranges::any_of(syntax_.functions, readsFirst)))
            refuse(code_.span,
                   message("The loop nest changes %1, and later code may read it. Give the nest a counter or "
                           "pointer of its own.",
                           variable->name));
    }
}

/// Whether the nest may read the value that a scalar or pointer from outside has at its start.
bool NestReader::enters(const Declaration* variable) const {
    const bool hasNoValue = variable->storage == Declaration::Storage::Local && variable->owner == nullptr &&
                            variable->initialiser.kind == Kind::Empty && !region_.isMentionedOutside(variable) &&
                            !region_.repeatsWithin(variable);
    return !hasNoValue && firstUse(code_, variable) == FirstUse::Read;
}

bool NestReader::isTracked(const Declaration* variable) const {
    if (variable->isPointer() || counters_.contains(variable))
        return true;
    if (!variable->type.isInteger() || !steering_.contains(variable) || lessons_.stored.contains(variable) ||
        escaping_.contains(variable))
        return false;
    return !isOutside(variable) || (variable->isAutomatic() && !region_.isReadAfter(variable));
}

/// Whether it has one value from its declaration to the nest's end, and its name means it there.
bool NestReader::isStable(const Declaration* variable) const {
    const bool isArray = variable->type.levels > 0 && !variable->isPointer();
    if (changedInFunction_.contains(variable) || !(variable->isAutomatic() || variable->type.isConst || isArray))
        return false;
    for (const Node* statement : region_.declarationsInScope())
        for (const Node& declare : statement->children)
            if (declare.variable != nullptr && declare.variable->name == variable->name &&
                declare.variable != variable && (!variable->isAutomatic() || declare.span.begin > variable->span.begin))
                return false;
    return true;
}

void NestReader::loseTrack(const Declaration* variable, const Span& where) {
    if (variable->isPointer())
        refuse(where,
               message("Where %1 points cannot be followed. A pointer must stay in one array, and move by the same "
                       "amount in every iteration.",
                       variable->name));
    if (counters_.contains(variable) || !lessons_.stored.insert(variable).second)
        refuse(where, message("The counter %1 depends on data here. Loop bounds may use only sizes and outer counters.",
                              variable->name));
    throw Retry();
}

NestReader::Binding NestReader::current(const Declaration* variable, const Span& where) {
    if (const auto bound = state_.bindings.find(variable); bound != state_.bindings.end()) {
        if (!bound->second.isKnown())
            loseTrack(variable, where);
        return bound->second;
    }
    if (variable->type.isStruct())
        return {.array = slotOf(variable, where)};
    if (isOutside(variable) && !changed_.contains(variable))
        return initial(variable, where);
    const std::string name = slotOf(variable, where);
    if (variable->type.levels > 0)
        return {.number = integer(0, Type::I32), .array = name};
    return {.number = element(name, variable->type.number, {})};
}

NestReader::Binding NestReader::initial(const Declaration* variable, const Span& where) {
    if (variable->isConstantInteger() || lessons_.folded.contains(variable)) {
        state_.draft.substituted.insert(variable);
        const Type type = bytesOf(variable->type.number) < 4 ? Type::I32 : variable->type.number;
        return {.number = integer(*variable->initialInteger, type)};
    }
    if (const auto definition = definitionOf(variable))
        return *definition;
    const std::string name = slotOf(variable, where);
    if (variable->type.levels > 0)
        return {.number = integer(0, Type::I32), .array = name};
    return {.number = named(name, variable->type.number)};
}

/// The initialiser of `float *row = A + n;` or `size_t rows = n;`, where it still holds at the nest.
std::optional<NestReader::Binding> NestReader::definitionOf(const Declaration* variable) {
    const Node& initialiser = variable->initialiser;
    const bool isSize = variable->type.isInteger() && (!variable->initialInteger || changed_.contains(variable));
    if (initialiser.kind == Kind::Empty || !(isSize || variable->isPointer()) ||
        state_.draft.find(variable) != nullptr || unit_.widened(initialiser.span).begin <= variable->span.begin)
        return std::nullopt;
    bool readsField = false; // Anything may have changed it since.
    walkWithHelpers(initialiser, [&](const Node& each) { readsField = readsField || each.kind == Kind::Member; });
    bool changes = false;
    walk(region_.function->body, [&](const Node& node) {
        const bool isInNest = code_.span.begin <= node.span.begin && node.span.begin < code_.span.end;
        changes = changes || (!isInNest && node.isAssignment() && variableOf(node[0]) == variable);
    });
    const Variables sources = mentionedIn(initialiser);
    const Variables helpers = declaredIn(initialiser);
    const auto isUsable = [&](const Declaration* source) {
        return helpers.contains(source) || (source != variable && isStable(source));
    };
    if (changes || readsField || escapingIn(region_.function->body).contains(variable) ||
        !std::ranges::all_of(sources, isUsable))
        return std::nullopt;

    const State before = state_;
    const Scoped silent(mayEmit_, false);
    const Scoped outermost(place_, {});
    Result<Binding> result = attempt([&] { return evaluate(initialiser); });
    bool fits =
        result && result->number && !readsMemory(result->number) && std::ranges::none_of(result->rows, readsMemory);
    if (fits && isSize) {
        // A product makes a better size of its own, unless an array's extents tie it to its factors.
        result->number = cast(result->number, variable->type.number);
        const Expr index = indexer(Facts::Trust::Sizes).number(result->number);
        const auto hasExtentOfSources = [&](const Declaration* array) {
            return std::ranges::any_of(array->levels, [&](const Declaration::Level& level) {
                const Variables sizes = mentionedIn(level.extent);
                return std::ranges::find_first_of(sizes, sources) != sizes.end();
            });
        };
        fits = index && (isQuasiAffine(index) || std::ranges::any_of(outside_, hasExtentOfSources));
    }
    if (!fits) {
        state_ = before;
        return std::nullopt;
    }
    if (!result->rows.empty())
        state_.draft.find(result->array)->isWalked = true;
    state_.draft.substituted.insert(variable);
    return *result;
}

std::string NestReader::slotOf(const Declaration* variable, const Span& where) {
    if (const auto known = state_.storage.find(variable); known != state_.storage.end())
        return known->second;
    if (!isOutside(variable))
        refuse(where, message("%1 is used before its declaration ends.", variable->name));
    const auto hides = [&](const Declaration* other) { return other != variable && other->name == variable->name; };
    bool isHidden = state_.draft.find(variable->name) != nullptr;
    if (variable->storage == Declaration::Storage::Global) {
        isHidden = isHidden || std::ranges::any_of(region_.function->parameters, hides);
        for (const Node* statement : region_.declarationsInScope())
            for (const Node& declare : statement->children)
                isHidden = isHidden || (declare.variable != nullptr && hides(declare.variable));
    }
    if (isHidden)
        refuse(where, message("The loop nest needs a variable %1 that another of that name hides.", variable->name));

    Variable described = describe(variable, where);
    const bool isStoredTo = changed_.contains(variable) && !isTracked(variable);
    const bool isUntouched = variable->isAutomatic() && !variable->isPointer() && !described.rowPointers &&
                             variable->storage == Declaration::Storage::Local &&
                             variable->initialiser.kind == Kind::Empty && !region_.isMentionedOutside(variable) &&
                             !region_.repeatsWithin(variable);
    if (variable->type.base == CType::Base::Struct) {
        described.role = isUntouched && variable->type.isStruct() ? Role::Temporary : Role::Array;
    } else if (variable->type.levels == 0 && !isStoredTo) {
        described.role = Role::Scalar;
    } else if (variable->type.levels == 0) {
        const bool isPrivate = variable->isAutomatic() && !enters(variable) && !region_.isReadAfter(variable);
        described.role = isPrivate ? Role::Temporary : Role::Array;
    } else if (isUntouched) {
        described.role = Role::Temporary;
    }
    const bool isEmbedded = variable->owner != nullptr && !variable->isPointer() && !variable->testsOwner;
    state_.draft.slots.push_back({.variable = std::move(described),
                                  .declaration = variable,
                                  .firstUse = where,
                                  .record = variable->type.record,
                                  .owner = isEmbedded ? variable->owner->name : ""});
    return state_.storage[variable] = variable->name;
}

Variable NestReader::describe(const Declaration* variable, const Span& where) {
    CType base = variable->type;
    base.levels = 0;
    Variable result{.name = variable->name,
                    .type = base.isStruct() ? Type::U8 : numberType(base, where),
                    .storedAs = base.storedAs,
                    .isConst = variable->type.isConst,
                    .isRestrict = variable->isRestrict,
                    .spelling = variable->path};
    if (lessons_.bf16Bits.contains(variable)) {
        result.type = Type::F32;
        result.storedAs = Type::BF16;
    }
    for (const Declaration::Level& level : variable->levels) {
        const bool isInner = !result.extents.empty();
        if (isInner && level.isPointer && !isOutside(variable))
            refuse(where, message("Declare and fill the array of pointers %1 before the loop nest.", variable->name));
        if (isInner && level.isPointer != variable->levels[1].isPointer)
            refuse(where, message("%1 mixes pointers and arrays in a way that cannot be followed.", variable->name));
        result.rowPointers = result.rowPointers || (isInner && level.isPointer);
        Expr extent;
        const auto isUsable = [&](const Declaration* size) { return !isOutside(variable) || isStable(size); };
        if (level.extent.kind != Kind::Empty && std::ranges::all_of(mentionedIn(level.extent), isUsable)) {
            const Scoped silent(mayEmit_, false);
            const Scoped outermost(place_, {});
            extent = indexer(Facts::Trust::Sizes).number(value(level.extent));
        }
        if (extent && state_.draft.facts.dependsOnCounters(extent))
            extent = {};
        if (!extent && isInner && !level.isPointer && isOutside(variable))
            refuse(
                variable->span,
                message("The length of the rows of %1 is not an expression of sizes that stay fixed.", variable->name));
        result.extents.push_back(extent ? tidied(extent) : extent);
    }
    return result;
}

void NestReader::declare(const Declaration* variable, const Span& where) {
    if (!variable->isAutomatic() && variable->initialiser.kind == Kind::Empty)
        refuse(where, message("Declare the static or extern variable %1 before the loop nest.", variable->name));
    if ((asExpression_ && !variable->type.isStruct()) || isTracked(variable) || variable->isConstantInteger()) {
        state_.bindings[variable] = {};
        return;
    }
    Variable described = describe(variable, where);
    described.name = freeName(variable->name);
    described.role = Role::Temporary;
    described.isConst = false;
    state_.bindings.erase(variable);
    state_.storage[variable] = described.name;
    state_.draft.slots.push_back(
        {.variable = std::move(described), .firstUse = where, .record = variable->type.record});
}

std::string NestReader::inventedName(const std::string& wish) const {
    std::string name = freeName(wish);
    for (int number = 2; identifiers_.contains(name); ++number)
        name = freeName(wish + std::to_string(number));
    return name;
}

Expr NestReader::temporary(const std::string& wish, Type type, std::optional<Type> storedAs) {
    const std::string name = inventedName(wish);
    state_.draft.slots.push_back(
        {.variable = {.name = name, .role = Role::Temporary, .type = type, .storedAs = storedAs},
         .firstUse = statement_});
    return element(name, type, {});
}

std::string NestReader::freeName(const std::string& wish) const {
    const auto isTaken = [&](const std::string& name) {
        const auto hasName = [&](const Declaration* variable) { return variable->name == name; };
        return std::ranges::any_of(outside_, hasName) || std::ranges::any_of(counters_, hasName) ||
               state_.draft.facts.counters.contains(name) ||
               std::ranges::any_of(state_.draft.slots, [&](const Slot& slot) { return slot.variable.name == name; });
    };
    std::string name = wish;
    for (int number = 2; isTaken(name) || (name != wish && identifiers_.contains(name)); ++number)
        name = wish + "_" + std::to_string(number);
    return name;
}

/// Sibling loops share their counter's name; a loop inside another, or beside a variable of that name, cannot.
std::string NestReader::counterName(const std::string& wish, const Declaration* counter) const {
    const auto isTaken = [&](const std::string& name) {
        const auto isOther = [&](const Declaration* variable) {
            return variable != counter && variable->name == name &&
                   !(counters_.contains(variable) && !enters(variable));
        };
        const auto isAround = [&](int loop) { return counterOf(state_.draft.loops[loop].name) == name; };
        return (identifiers_.contains(name) && (counter == nullptr || name != counter->name)) ||
               std::ranges::any_of(outside_, isOther) || std::ranges::any_of(place_.loops, isAround) ||
               std::ranges::any_of(state_.draft.slots, [&](const Slot& slot) { return slot.variable.name == name; });
    };
    std::string name = wish;
    for (int number = 2; isTaken(name); ++number)
        name = wish + "_" + std::to_string(number);
    return name;
}

Draft readNest(const Unit& unit, const Syntax& syntax, const Region& region, const std::set<std::string>& identifiers) {
    for (Lessons lessons;;) {
        try {
            return NestReader(unit, syntax, region, identifiers, lessons).read();
        } catch (const Retry&) {
            continue; // Each attempt adds a lesson, and there are only so many variables.
        }
    }
}

} // namespace loopscope::frontend
