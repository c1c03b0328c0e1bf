// Structs. Each has a slot that never reaches the kernel; its fields do, in one of three ways:
//   - A single struct from outside (`m->rows`, `m->data[i]`): each field is a variable like any other.
//   - An array of structs from outside (`p[i].x`): like fields share an array, with one more axis that picks among
//   them.
//   - A struct or an array of them that the nest keeps to itself: each field is a temporary.
#include "frontend/nest_reader.h"
#include "ir/expr_text.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;
using Role = Variable::Role;

/// The fields that are read as variables come after all that the file declares.
constexpr int firstOrderOfParts = 1 << 30;

const Declaration* fieldNamed(const Record& record, const Node& node) {
    const auto found = std::ranges::find(record.fields, node.text, &Declaration::name);
    if (node.text.empty() || found == record.fields.end())
        refuse(node.span, message("The fields of a struct or union without a name cannot be followed."));
    return *found;
}

bool holdsPointer(const Declaration* field) {
    return std::ranges::any_of(field->levels, &Declaration::Level::isPointer);
}

std::vector<std::vector<Expr>> countsOf(const Declaration* field) {
    std::vector<std::vector<Expr>> counts;
    counts.reserve(field->levels.size());
    for (const Declaration::Level& level : field->levels)
        counts.push_back({integer(level.extent.value)});
    return counts;
}

} // namespace

NestReader::Binding NestReader::object(const Node& node) {
    switch (node.kind) {
    case Kind::Variable: return current(node.variable, node.span);
    case Kind::Subscript: return addressOf(node);
    case Kind::Member: return member(node);
    case Kind::Conversion:
    case Kind::Cast: return object(node[0]);
    case Kind::Call: return callHelper(node);
    case Kind::Assign: return assign(node, true);
    case Kind::List: {
        Binding literal = localStruct("value", *node.type.record);
        initialiseStruct(literal, *node.type.record, node);
        return literal;
    }
    case Kind::Choice: refuse(node.span, message("?: cannot choose between structs here. Write it with if."));
    case Kind::LibraryCall: callLibrary(node); [[fallthrough]];
    default: refuseConstruct(node);
    }
}

NestReader::Binding NestReader::localStruct(const std::string& wish, const Record& record) {
    const std::string name = freeName(wish);
    state_.draft.slots.push_back(
        {.variable = {.name = name, .role = Role::Temporary}, .firstUse = statement_, .record = &record});
    return {.array = name};
}

NestReader::Binding NestReader::member(const Node& node) {
    if (!node[0].type.isStruct())
        refuse(node.span,
               message("%1 is a field of %2, which is not a plain struct.", node.text, node[0].type.spelling));
    return member(object(node[0]), fieldNamed(*node[0].type.record, node), node.span);
}

NestReader::Binding NestReader::member(Binding whole, const Declaration* field, const Span& where) {
    const Slot& slot = *state_.draft.find(whole.array);
    if (isSingle(slot, whole))
        return current(partOf(slot.declaration, field), where);
    if (holdsPointer(field))
        refuse(where, message("The pointer %1 cannot be followed: it lies in an array of structs, or in a copy of one.",
                              field->name));
    whole.member += "." + field->name;
    whole.offset += field->offset;
    if (field->type.isStruct())
        return whole;
    if (field->type.base == CType::Base::Struct)
        refuse(where, message("The array of structs %1 cannot be followed: it lies in another, or in a copy of one.",
                              field->name));
    Binding cells = cellsOf(whole, field, where);
    if (field->type.levels == 0)
        return {.number = cellAt(cells)};
    cells.number = integer(0, Type::I32);
    return cells;
}

/// A pointer is taken to point to one struct until the nest reaches a second.
bool NestReader::isSingle(const Slot& slot, const Binding& whole) {
    const Declaration* variable = slot.declaration;
    if (slot.variable.role == Role::Temporary || variable->levels.empty())
        return slot.variable.role != Role::Temporary;
    if (variable->levels.size() > 1 || variable->levels[0].extent.kind != Kind::Empty ||
        lessons_.arrays.contains(variable))
        return false;
    if (constantOf(whole.number) == 0)
        return true;
    lessons_.arrays.insert(variable);
    throw Retry();
}

const Declaration* NestReader::partOf(const Declaration* owner, const Declaration* field) {
    Declaration part = *field;
    part.name = owner->name + "_" + field->name;
    part.owner = owner;
    part.path = owner->spelling() + (owner->levels.empty() ? "." : "->") + field->name;
    return addPart(std::move(part));
}

const Declaration* NestReader::addPart(Declaration part) {
    for (const Declaration& known : lessons_.parts)
        if (known.owner == part.owner && known.path == part.path)
            return &known;
    part.name = inventedName(part.name);
    part.order = firstOrderOfParts + std::ssize(lessons_.parts);
    part.span = part.owner->span;
    part.storage = Declaration::Storage::Parameter;
    return *outside_.insert(&lessons_.parts.emplace_back(std::move(part))).first;
}

/// The array that holds a field, and the subscripts that lead to it.
NestReader::Binding NestReader::cellsOf(const Binding& at, const Declaration* field, const Span& where) {
    Variable cells = describe(field, where);
    const Slot whole = *state_.draft.find(at.array);
    const bool isOwn = whole.variable.role == Role::Temporary;
    std::int64_t bytes = bytesOf(cells.declaredType());
    std::string kind(shortName(cells.declaredType()));
    for (const Expr& extent : cells.extents) {
        bytes *= extent->value;
        kind += " " + toText(extent);
    }
    kind = isOwn ? at.member : kind + " at " + std::to_string(at.offset % bytes);

    std::vector<Slot>& slots = state_.draft.slots;
    auto slot =
        std::ranges::find_if(slots, [&](const Slot& each) { return each.owner == at.array && each.kind == kind; });
    if (slot == slots.end()) {
        std::string wish = at.array + at.member;
        std::ranges::replace(wish, '.', '_');
        cells.name = inventedName(wish);
        cells.role = whole.variable.role;
        cells.isConst = whole.variable.isConst;
        cells.isRestrict = whole.variable.isRestrict;
        cells.fieldAxis = whole.variable.extents.size();
        if (!isOwn) {
            cells.spelling = whole.variable.spelling.empty() ? at.array : whole.variable.spelling;
            cells.extents.insert(cells.extents.begin(), integer((whole.record->bytes + bytes - 1) / bytes));
        }
        cells.extents.insert(cells.extents.begin(), whole.variable.extents.begin(), whole.variable.extents.end());
        slots.push_back({.variable = std::move(cells), .firstUse = where, .owner = at.array, .kind = kind});
        slot = slots.end() - 1;
    }
    Binding result{.array = slot->variable.name, .rows = at.rows};
    if (at.number)
        result.rows.push_back(at.number);
    if (!isOwn) {
        slot->variable.fields[at.offset / bytes] = at.member;
        result.rows.push_back(integer(at.offset / bytes, Type::I32));
    }
    return result;
}

/// The cell that a number read from a field stands for. Fields are taken to be constant until one is needed.
Expr NestReader::writable(const Expr& field) {
    if (field->op == Op::Element)
        return field;
    lessons_.written.insert(state_.draft.find(field->text)->declaration);
    throw Retry();
}

/// Copies field by field, or without a source clears.
void NestReader::copyField(const Binding& target, const std::optional<Binding>& source, const Declaration* field) {
    if (holdsPointer(field))
        refuse(statement_, message("A struct that holds the pointer %1 cannot be copied in a loop nest.", field->name));
    const Binding to = member(target, field, statement_);
    const std::optional<Binding> from = source ? std::optional(member(*source, field, statement_)) : std::nullopt;
    if (field->type.isStruct()) {
        for (const Declaration* inner : field->type.record->fields)
            copyField(to, from, inner);
    } else if (field->type.levels == 0) {
        store(writable(to.number), from ? from->number : integer(0, Type::I32));
    } else if (field->type.holdsNumbers()) {
        fill(to, countsOf(field), from);
    } else {
        refuse(statement_, message("A struct that holds the array of structs %1 cannot be copied.", field->name));
    }
}

void NestReader::copyStruct(Binding target, Binding source, const Record& record) {
    pin(source, "source");
    pin(target, "target");
    for (const Declaration* field : record.fields)
        copyField(target, source, field);
}

void NestReader::initialiseStruct(const Binding& target, const Record& record, const Node& initialiser) {
    if (initialiser.kind != Kind::List)
        return copyStruct(target, object(initialiser), record);
    const bool isAllZero = initialiser.children.size() == 1 && isZero(initialiser[0]);
    std::set<const Declaration*> given;
    auto next = record.fields.begin();
    for (const Node& entry : std::span(initialiser.children).subspan(isAllZero ? 1 : 0)) {
        const bool isDesignated = entry.kind == Kind::Designated;
        const Node& item = isDesignated ? entry[0] : entry;
        if (isDesignated)
            next = std::ranges::find(record.fields, fieldNamed(record, entry));
        if (next == record.fields.end() || !given.insert(*next).second ||
            ((*next)->type.isStruct() && item.kind != Kind::List && item.type.record != (*next)->type.record))
            refuse(item.span, message("The braces of this list do not follow the struct's shape."));
        const Declaration* field = *next++;
        const Binding place = member(target, field, item.span);
        if (field->type.isStruct())
            initialiseStruct(place, *field->type.record, item);
        else if (field->type.levels > 0)
            initialiseArray(place, field->type, item);
        else
            store(place.number, converted(value(item), field->type));
    }
    for (const Declaration* field : record.fields)
        if (!given.contains(field))
            copyField(target, std::nullopt, field);
}

/// A helper works on its caller's struct in place of a copy, unless that is written while the helper runs.
void NestReader::checkBorrowed(const std::string& written) {
    for (const Slot* slot = state_.draft.find(written); slot != nullptr; slot = state_.draft.find(slot->owner)) {
        for (const Frame& frame : frames_) {
            for (const auto& [parameter, lender] : frame.borrowed) {
                if (lender == slot->variable.name) {
                    lessons_.copied.insert(parameter);
                    throw Retry();
                }
            }
        }
    }
}

} // namespace loopscope::frontend
