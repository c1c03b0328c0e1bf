// The original that every variant is checked against: the nest's own text, under declarations of the variables that
// it takes from outside.
#include "frontend/draft.h"
#include "frontend/excerpt.h"
#include "frontend/library.h"
#include "ir/expr_text.h"
#include "ir/own_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

/// Prints extents as C that needs no macros.
class ExtentPrinter : public ExprPrinter {
public:
    explicit ExtentPrinter(bool isWide) : isWide_(isWide) {}

private:
    Text spell(const Expr& expr) override {
        switch (expr->op) {
        case Op::Integer: return ExprPrinter::spell(integer(expr->value));
        case Op::Name: return {(isWide_ ? "(long long)" : "") + expr->text, Level::Prefix};
        case Op::Min:
        case Op::Max:
            return spell(select(binary(expr->op == Op::Min ? Op::Lt : Op::Gt, expr[0], expr[1]), expr[0], expr[1]));
        case Op::FloorDiv:
            return spell(binary(Op::Sub, binary(Op::Div, expr[0], expr[1]),
                                binary(Op::Lt, binary(Op::Mod, expr[0], expr[1]), integer(0))));
        default: return ExprPrinter::spell(expr);
        }
    }

    bool isWide_;
};

/// The number of cells along the first so many axes.
std::string countOf(const std::vector<Expr>& extents, std::size_t axes) {
    std::string text = "1";
    for (const Expr& extent : std::span(extents).first(axes))
        text += " * (" + plainText(maximum(extent, integer(0)), true) + ")";
    return text;
}

std::string forEach(const std::string& count, const std::string& statement) {
    return fmt::format("    for (long long loopscope_at = 0; loopscope_at < {}; loopscope_at++)\n        {};\n", count,
                       statement);
}

std::string copy(const std::string& to, const std::string& from, const std::string& bytes) {
    return fmt::format("__builtin_memcpy((void *)({}), {}, {})", to, from, bytes);
}

class ReferenceWriter {
public:
    ReferenceWriter(const Unit& unit, const ReadOptions& options, const Region& region, const Draft& draft,
                    const Kernel& kernel)
        : unit_(unit), region_(region), draft_(draft), kernel_(kernel),
          excerpter_(unit, options, kernel.source.nest.begin) {}

    std::string write() {
        Span nest = unit_.spanAt(kernel_.source.nest.begin);
        nest.end = kernel_.source.nest.end;
        const std::string text = excerpter_.quote(nest);
        const Node code = region_.code();
        note(code);
        for (const Declaration* variable : draft_.substituted)
            note(variable->initialiser);
        for (const Slot& slot : draft_.slots)
            if (slot.declaration != nullptr)
                variables_.insert(slot.declaration);

        // Sizes come first, since a global array's inferred extents may use them; then all in the source's order.
        const auto comesFirst = [&](const Declaration* variable) {
            return variable->type.isNumber() && draft_.find(variable) != nullptr;
        };
        for (const Declaration* variable : variables_)
            if (comesFirst(variable))
                declare(variable);
        std::multimap<std::size_t, std::function<void()>> ordered;
        for (const Declaration* variable : variables_)
            if (!comesFirst(variable))
                ordered.emplace(variable->storage == Declaration::Storage::Global ? 0 : variable->span.begin,
                                [this, variable] { declare(variable); });
        for (const Declaration* variable : draft_.substituted)
            if (variable->initialiser.kind != Kind::Empty)
                excerpter_.quote(unit_.widened(variable->initialiser.span));
        for (const Declaration* variable : variables_)
            if (variable->type.base == CType::Base::Struct)
                typeOf(variable);
        const std::vector<const Node*> earlier = region_.declarationsInScope();
        for (auto statement = earlier.rbegin(); statement != earlier.rend(); ++statement) {
            const auto isNeeded = [&](const Node& each) {
                return each.kind == Kind::DeclareType && excerpter_.needs(each.text);
            };
            if (std::ranges::any_of((*statement)->children, isNeeded))
                ordered.emplace((*statement)->span.begin,
                                [this, type = excerpter_.quote(unit_.wholeStatement((*statement)->span))] {
                                    before_ += "    " + type + "\n";
                                });
        }
        for (const auto& [offset, add] : ordered)
            add();
        for (auto variable = variables_.rbegin(); variable != variables_.rend(); ++variable)
            if ((*variable)->owner != nullptr)
                link(*variable);

        const Excerpter::Context context = excerpter_.screenedContext(helpers_);
        return fmt::format(
            "{}{}{}{}{}\nvoid loopscope_entry(void **loopscope_arguments) {{\n{}    {{\n    {}\n    }}\n{}}}\n{}",
            libraries_, context.headers, ownTextMark, globals_, context.before, before_, text, after_, context.after);
    }

private:
    void note(const Node& code) {
        const Variables own = declaredIn(code);
        for (const Declaration* variable : mentionedIn(code))
            if (!own.contains(variable))
                variables_.insert(variable);
        walkWithHelpers(code, [&](const Node& each) {
            if (each.helper != nullptr)
                helpers_.insert(each.helper->name);
            if (each.kind == Kind::SizeOf && !each.children.empty() && variableOf(each[0]) != nullptr)
                measured_.insert(variableOf(each[0]));
            if (each.kind != Kind::LibraryCall || each.text != plainName(each.text) || unit_.isCpp())
                return;
            // The file may call it without its header.
            const std::string line = fmt::format("#include <{}.h>\n", mathFamilyOf(each.text)        ? "math"
                                                                      : each.text.starts_with("mem") ? "string"
                                                                                                     : "stdlib");
            if (!unit_.systemNames().contains(each.text) && libraries_.find(line) == std::string::npos)
                libraries_ += line;
        });
    }

    /// "loopscope_arguments[2]", or empty if the variable is no argument.
    std::string argumentFor(const Slot* slot) const {
        const auto arguments = kernel_.arguments();
        const auto found =
            slot == nullptr ? arguments.end() : std::ranges::find(arguments, slot->variable.name, &Variable::name);
        return found == arguments.end() ? "" : fmt::format("loopscope_arguments[{}]", found - arguments.begin());
    }

    /// "[m][4]": the declared extents from that level on.
    static std::string extentsFrom(std::size_t first, const Declaration* variable, const Slot* slot) {
        std::string text;
        for (std::size_t level = first; level < variable->levels.size(); ++level) {
            const Node& declared = variable->levels[level].extent;
            if (declared.kind != Kind::Integer && slot == nullptr)
                refuse(variable->span, message("Declare %1 inside the loop nest.", variable->name));
            const bool isFixed = declared.kind == Kind::Integer;
            text += "[" + plainText(isFixed ? integer(declared.value) : slot->variable.extents[level], true) + "]";
        }
        return text;
    }

    /// Helpers can see a global, so it is declared outside the function.
    void addGlobal(const Declaration* variable, const std::string& text) {
        if (variable->type.base == CType::Base::Struct)
            excerpter_.replaceGlobal(variable->name, text);
        else
            globals_ += text;
    }

    /// Without a value it is all zeros.
    void define(const Declaration* variable, const std::string& declarator, const std::string& name,
                const std::string& value) {
        if (variable->storage != Declaration::Storage::Global) {
            before_ += value.empty() ? fmt::format("    static {};\n", declarator)
                                     : fmt::format("    {} = {};\n", declarator, value);
            return;
        }
        addGlobal(variable, fmt::format("static {};\n", declarator));
        before_ += value.empty() ? "" : fmt::format("    {} = {};\n", name, value);
    }

    /// That of its elements. The names in it are noted as needed.
    std::string typeOf(const Declaration* variable) {
        const CType& type = variable->type;
        if (type.base != CType::Base::Struct)
            return std::string(cName(type.number));
        if (type.spelling.find('(') != std::string::npos) // It has no name.
            return excerpter_.quote(type.record->span);
        const std::size_t name = type.spelling.find_last_of(" :") + 1;
        excerpter_.need(type.spelling.substr(name));
        return unit_.isCpp() ? type.spelling.substr(name) : type.spelling;
    }

    /// A field is declared as any other variable, and then copied into its struct.
    void link(const Declaration* part) {
        if (part->testsOwner) {
            before_ += fmt::format("    if (!{}) {} = 0;\n", part->name, part->owner->name);
            return;
        }
        const std::string own = (part->type.levels > 0 && !part->isPointer() ? "" : "&") + part->name;
        const std::string field =
            "&" + part->owner->name + (part->owner->levels.empty() ? "." : "->") + part->fieldName();
        const std::string bytes = "sizeof " + field.substr(1);
        before_ += "    " + copy(field, own, bytes) + ";\n";
        if (!part->isPointer())
            after_.insert(0, "    " + copy(own, field, bytes) + ";\n");
    }

    std::string allocate(const std::string& bytes) {
        const std::string name = fmt::format("loopscope_memory{}", ++allocations_);
        before_ += fmt::format("    void *{} = __builtin_calloc(1, {});\n", name, bytes);
        after_ += fmt::format("    __builtin_free({});\n", name);
        return name;
    }

    /// Puts an array of structs together from the arguments that hold its fields.
    std::string gather(const Slot& structs, const std::string& type) {
        const std::string count = countOf(structs.variable.extents, structs.variable.extents.size());
        const std::string storage = allocate(count + " * sizeof(" + type + ")");
        for (const Slot& slot : draft_.slots) {
            if (slot.owner != structs.variable.name)
                continue;
            for (const auto& [position, path] : slot.variable.fields) {
                const std::string field = fmt::format("(({} *){})[loopscope_at]{}", type, storage, path);
                const std::string cell =
                    fmt::format("(char *){} + (loopscope_at * {} + {}) * sizeof {}", argumentFor(&slot),
                                slot.variable.extents[slot.variable.fieldAxis]->value, position, field);
                before_ += forEach(count, copy("&" + field, cell, "sizeof " + field));
                if (kernel_.writes(slot.variable.name))
                    after_.insert(0, forEach(count, copy(cell, "&" + field, "sizeof " + field)));
            }
        }
        return storage;
    }

    /// The source has the bits of bf16 numbers where the argument has floats.
    std::string upperHalvesOf(const Variable& array, const std::string& argument) {
        const std::string count = countOf(array.extents, array.extents.size());
        std::string storage = allocate(count + " * 2");
        before_ +=
            forEach(count, fmt::format("((unsigned short *){})[loopscope_at] = ((unsigned *){})[loopscope_at] >> 16",
                                       storage, argument));
        return storage;
    }

    void declare(const Declaration* variable) {
        const Slot* slot = draft_.find(variable);
        const std::string argument = argumentFor(slot);
        const std::string& name = variable->name;
        const bool isBool = variable->type.base == CType::Base::Bool && argument.empty();
        const std::string type = isBool ? "_Bool" : typeOf(variable);
        const bool isSubstituted = draft_.substituted.contains(variable) && slot == nullptr;
        if (slot == nullptr && variable->isConstantInteger()) {
            const std::string constant = toText(integer(*variable->initialInteger, variable->type.number));
            (variable->storage == Declaration::Storage::Global ? globals_ : before_) +=
                variable->type.number == Type::I32 ? fmt::format("enum {{ {} = {} }};\n", name, constant)
                                                   : fmt::format("static const {} {} = {};\n", type, name, constant);
        } else if (isSubstituted) {
            const bool hasText = variable->initialiser.kind != Kind::Empty;
            define(variable, (variable->type.levels > 0 ? "__auto_type" : type) + " " + name, name,
                   hasText ? excerpter_.quote(unit_.widened(variable->initialiser.span))
                           : std::to_string(*variable->initialInteger));
        } else if (slot != nullptr && slot->variable.storedAs && !variable->type.storedAs) {
            declareArray(variable, slot, type, upperHalvesOf(slot->variable, argument));
        } else if (variable->type.levels > 0) {
            declareArray(variable, slot, type,
                         slot != nullptr && slot->record != nullptr ? gather(*slot, type) : argument);
        } else if (variable->type.isStruct()) {
            define(variable, type + " " + name, name, "");
        } else {
            const std::string cell = fmt::format("*({} *){}", type, argument);
            define(variable, type + " " + name, name, argument.empty() ? "0" : cell);
            if (!argument.empty() && slot->variable.isMemory())
                after_ += fmt::format("    {} = {};\n", cell, name);
        }
    }

    void declareArray(const Declaration* variable, const Slot* slot, const std::string& type, std::string storage) {
        const std::string& name = variable->name;
        if (slot != nullptr && slot->variable.rowPointers) {
            const std::vector<Expr>& extents = slot->variable.extents;
            std::string cell = type;
            for (std::size_t axis = extents.size() - 1; axis > 0; --axis, cell += " *") {
                const std::string table = allocate(countOf(extents, axis) + " * sizeof(void *)");
                before_ += forEach(countOf(extents, axis),
                                   fmt::format("(({0} **){1})[loopscope_at] = ({0} *){2} + loopscope_at * ({3})", cell,
                                               table, storage, plainText(extents[axis], true)));
                storage = table;
            }
            define(variable, cell + " *" + name, name, storage);
            return;
        }
        if (storage.empty())
            storage = slot == nullptr ? "0" : allocate("sizeof(" + type + extentsFrom(0, variable, slot) + ")");
        if (!measured_.contains(variable) || variable->isPointer()) {
            define(variable, fmt::format("{} (*{}){}", type, name, extentsFrom(1, variable, slot)), name, storage);
            return;
        }
        // Under sizeof, an array must not have become a pointer.
        const std::string whole = "loopscope_" + name;
        define(variable, fmt::format("{} (*{}){}", type, whole, extentsFrom(0, variable, slot)), whole, storage);
        const std::string macro = fmt::format("#define {} (*{})\n", name, whole);
        if (variable->storage == Declaration::Storage::Global)
            addGlobal(variable, macro);
        else
            before_ += macro;
    }

    const Unit& unit_;
    const Region& region_;
    const Draft& draft_;
    const Kernel& kernel_;
    Excerpter excerpter_;
    Variables variables_;
    Variables measured_;
    std::set<std::string> helpers_;
    std::string libraries_;
    std::string globals_;
    std::string before_;
    std::string after_;
    int allocations_ = 0;
};

} // namespace

std::string plainText(const Expr& index, bool isWide) {
    return ExtentPrinter(isWide).print(index);
}

std::string referenceSource(const Unit& unit, const ReadOptions& options, const Region& region, const Draft& draft,
                            const Kernel& kernel) {
    return ReferenceWriter(unit, options, region, draft, kernel).write();
}

} // namespace loopscope::frontend
