#include "frontend/aliases.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

/// A variable, and the fields that lead on from it. Subscripts do not count.
struct Place {
    const Declaration* variable = nullptr;
    std::vector<std::string> fields;

    auto operator<=>(const Place&) const = default;
    bool holds(const Place& other) const {
        return variable == other.variable && std::ranges::mismatch(fields, other.fields).in1 == fields.end();
    }
};

/// Bounds the places of `list = list->next`.
constexpr std::size_t longestPath = 8;

Place placeOf(const Node& node) {
    if (node.kind == Kind::Variable)
        return {node.variable};
    if (node.kind != Kind::Member && node.kind != Kind::Subscript && node.kind != Kind::Conversion)
        return {};
    Place place = placeOf(node[0]);
    if (node.kind == Kind::Member)
        place.fields.push_back(node.text);
    return place;
}

Place placeOf(const Declaration* variable) {
    if (variable->owner == nullptr)
        return {variable};
    Place place = placeOf(variable->owner);
    place.fields.push_back(variable->fieldName());
    return place;
}

bool holdsPointers(const CType& type) {
    return type.isStruct() && std::ranges::any_of(type.record->fields, [](const Declaration* field) {
               return field->isPointer() || holdsPointers(field->type);
           });
}

/// What a pointer expression may point into.
void addTargets(const Node& node, std::vector<Place>& targets) {
    if (const Place place = placeOf(node); place.variable != nullptr) {
        targets.push_back(place);
        return;
    }
    if ((node.kind == Kind::LibraryCall || node.kind == Kind::Call) && node.text.find("alloc") != std::string::npos)
        return;
    if (node.kind == Kind::Cast && node[0].type.isInteger()) // An address that was rounded as a number.
        walk(node[0], [&](const Node& each) {
            if (each.type.levels > 0)
                addTargets(each, targets);
        });
    for (const Node& child : node.children)
        if (child.type.levels > 0 || holdsPointers(child.type) || node.kind == Kind::Address ||
            node.kind == Kind::List || node.kind == Kind::Designated)
            addTargets(child, targets);
}

class Aliases {
public:
    explicit Aliases(const Region& region) {
        const Span nest = region.code().span;
        walk(region.function->body, [&](const Node& node) {
            const bool declares = node.kind == Kind::Declare;
            if ((!declares && node.kind != Kind::Assign) ||
                (nest.begin <= node.span.begin && node.span.begin < nest.end))
                return;
            const CType& type = declares ? node.variable->type : node[0].type;
            const Place holder = declares ? Place{node.variable} : placeOf(node[0]);
            if (holder.variable == nullptr || (type.levels == 0 && !holdsPointers(type)))
                return;
            addTargets(node.children.back(), targets_[holder]);
            copies_.emplace(holder, placeOf(node.children.back()));
        });
    }

    bool mayOverlap(const Place& a, const Place& b) const {
        if (swaps(a, b) || swaps(b, a))
            return false;
        const std::vector<Place> others = reach(b);
        return std::ranges::any_of(reach(a), [&](const Place& one) {
            return std::ranges::any_of(others,
                                       [&](const Place& other) { return one.holds(other) || other.holds(one); });
        });
    }

private:
    std::vector<Place> reach(const Place& start) const {
        std::vector<Place> found{start};
        for (std::size_t next = 0; next < found.size(); ++next) {
            const Place place = found[next];
            for (const auto& [holder, targets] : targets_) {
                if (!holder.holds(place))
                    continue;
                for (Place target : targets) {
                    target.fields.insert(target.fields.end(), place.fields.begin() + std::ssize(holder.fields),
                                         place.fields.end());
                    if (target.fields.size() <= longestPath && std::ranges::count(found, target) == 0)
                        found.push_back(std::move(target));
                }
            }
        }
        return found;
    }

    /// `t = a; a = b; b = t;` keeps two buffers apart.
    bool swaps(const Place& a, const Place& b) const {
        return copies_.contains({a, b}) && std::ranges::any_of(copies_, [&](const auto& copy) {
                   return copy.first == b && copies_.contains({copy.second, a});
               });
    }

    std::map<Place, std::vector<Place>> targets_;
    std::set<std::pair<Place, Place>> copies_;
};

} // namespace

void checkAliases(const Draft& draft, const Region& region) {
    const Kernel code{.statements = draft.statements};
    std::map<const Slot*, bool> isWritten;
    for (const Slot& slot : draft.slots) {
        const Slot* memory = slot.kind.empty() ? &slot : draft.find(slot.owner);
        if (slot.record == nullptr && memory->declaration != nullptr && !memory->declaration->testsOwner)
            isWritten[memory] |= code.writes(slot.variable.name);
    }
    const Aliases aliases(region);
    for (const auto& [one, written] : isWritten)
        for (const auto& [other, ignored] : isWritten)
            if (written && one != other && aliases.mayOverlap(placeOf(one->declaration), placeOf(other->declaration)))
                refuse(one->firstUse, message("%1 and %2 may point into the same memory.", one->declaration->spelling(),
                                              other->declaration->spelling()));
}

} // namespace loopscope::frontend
