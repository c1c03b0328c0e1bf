#include "export/api.h"

#include "emit/library.h"
#include "export/c_text.h"
#include "export/names.h"
#include "export/original_function.h"
#include "ir/expr_text.h"
#include "ir/opencl_origin.h"
#include "ir/pointer_levels.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::exporting {
namespace {

/// "float (*A)[4]" for "float (*)[4]".
std::string declaredInCpp(std::string type, std::string name) {
    name += isKeywordOfCpp(name) ? "_" : "";
    const std::size_t pointer = type.find("(*");
    const std::size_t at =
        std::min(pointer == std::string::npos ? type.find('[') : type.find(')', pointer), type.size());
    return type.insert(at, (type[at - 1] == '*' || name.empty() ? "" : " ") + name);
}

/// Null unless the argument is a constant array of a `.cl` file.
const std::vector<std::uint8_t>* tableOf(const Kernel& kernel, const Variable& argument) {
    return kernel.openCl && kernel.openCl->tables.contains(argument.name) ? &kernel.openCl->tables.at(argument.name)
                                                                          : nullptr;
}

Api::Parameter parameterFor(const Variable& argument) {
    const std::string& name = argument.name;
    if (!argument.isMemory())
        return {name, numberTypeOf(argument) + " " + name, declaredInCpp(numberTypeOf(argument), name), &argument};
    std::string rows;
    bool isFixed = true;
    bool isPlain = !argument.flat && !argument.rowPointers;
    for (std::size_t axis = 1; axis < argument.extents.size(); ++axis) {
        const Expr extent = withoutMacros(argument.extents[axis]);
        rows += "[" + toText(extent) + "]";
        isFixed = isFixed && constantOf(extent);
        visit(extent, [&](const Expr& each) { isPlain = isPlain && each->op < Op::Min; });
    }
    const std::string cell = (argument.isConst ? "const " : "") + numberTypeOf(argument) + " ";
    const std::string flat = cell + std::string(pointerLevelsOf(argument), '*');
    if (!isPlain || rows.empty())
        return {name, flat + name, declaredInCpp(flat, name), &argument};
    return {name, cell + "(*" + name + ")" + rows, declaredInCpp(isFixed ? cell + "(*)" + rows : flat, name),
            &argument};
}

/// Sizes come first, as the arrays' types name them.
Api::Parameters parametersFor(const Kernel& kernel) {
    Api::Parameters parameters;
    for (const bool memory : {false, true})
        for (const Variable* argument : kernel.arguments())
            if (argument->isMemory() == memory && tableOf(kernel, *argument) == nullptr)
                parameters.push_back(parameterFor(*argument));
    return parameters;
}

std::string joined(const Api::Parameters& parameters, std::string Api::Parameter::* part, const std::string& first,
                   const std::string& none) {
    std::vector<std::string> parts(first.empty() ? 0 : 1, first);
    for (const Api::Parameter& each : parameters)
        parts.push_back(each.*part);
    return listOf(parts, none);
}

} // namespace

Api::Api(const Checked& all, const std::string& wishedName) : checked(all) {
    name = chooseName(wishedName, all.kernel(), notes);
    requireRegularStructs(all);
    chooseSignature();
    markPacking();
}

void Api::chooseSignature() {
    const Kernel& kernel = checked.kernel();
    nest = name;
    parameters = parametersFor(kernel);
    if (kernel.openCl || counterOf(kernel.name) == "main")
        return;
    if (checked.function && checked.function->isOnlyTheNest) {
        original = &*checked.function;
        parameters = parametersOf(*original);
        for (Parameter& each : parameters)
            if (const Variable* own = kernel.find(each.name); own != nullptr && own->role != Variable::Role::Temporary)
                each.argument = own;
        return;
    }
    nest = name + "_nest";
    if (const Result<std::string> source = originalFunctionOf(*this)) {
        original = &*checked.function;
        originalSource = *source;
    } else {
        notes.push_back(message("There is no function with the signature of %1, because %2. Call %3 in place of the "
                                "nest, or export your file with the nest replaced.",
                                counterOf(kernel.name), source.failure().message, nest));
    }
}

void Api::markPacking() {
    std::set<std::string> needed;
    for (const Variant& each : checked.variants)
        needed.merge(isOnDevice() ? std::set(each.program.constants) : *packingInputsOf(each.program, each.target));
    packs = !needed.empty();
    // A declaration can only name the parameters before it.
    for (auto each = parameters.rbegin(); packs && each != parameters.rend(); ++each) {
        each->packs =
            needed.contains(each->name) || (each->argument != nullptr && each->argument->role == Variable::Role::Size);
        if (each->packs)
            needed.merge(wordsIn(each->declaration));
    }
}

std::string Api::freeName(std::string wish) const {
    const Kernel& kernel = checked.kernel();
    const std::set<std::string> taken = wordsIn(types() + " " + declarationsOf(parameters) + " " + name);
    while (taken.contains(wish) || kernel.find(wish) != nullptr)
        wish += '_';
    return wish;
}

Api::Parameters Api::packingParameters() const {
    Parameters packing = parameters;
    std::erase_if(packing, [](const Parameter& each) { return !each.packs; });
    return packing;
}

std::string Api::stemOf(std::size_t schedule) const {
    return hasChoice() ? fmt::format("{}_{}", name, schedule) : name;
}

Fields Api::fields(Fields more) const {
    std::string capitals = name;
    for (char& letter : capitals)
        letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    more.insert(
        {{"name", name}, {"NAME", capitals}, {"nest", nest}, {"count", std::to_string(checked.variants.size())}});
    return more;
}

std::string Api::types() const {
    const std::string own = original != nullptr ? original->types : "";
    const std::string signature =
        original != nullptr ? original->result + " " + declarationsOf(parametersOf(*original)) : "";
    std::string text = (original != nullptr ? original->headers : "") +
                       halfTypesFor(own + signature + " " + declarationsOf(parameters));
    if (!own.empty())
        text += filled("// Define @NAME@_HAS_TYPES where your program has these already.\n#ifndef @NAME@_HAS_TYPES\n",
                       fields()) +
                withWordReplaced(own, "restrict", "__restrict") + "#endif\n";
    return text.empty() ? text : text + "\n";
}

std::string Api::tables() const {
    std::string text;
    for (const Variable* argument : checked.kernel().arguments()) {
        const std::vector<std::uint8_t>* table = tableOf(checked.kernel(), *argument);
        if (table == nullptr)
            continue;
        text += fmt::format("__attribute__((unused)) static const {} {}{} = {{{}}};\n", cName(argument->type),
                            argument->name, argument->isMemory() ? "[]" : "", literalsOf(argument->type, *table));
    }
    return text.empty() ? text : text + "\n";
}

std::string declarationsOf(const Api::Parameters& parameters, const std::string& first) {
    return joined(parameters, &Api::Parameter::declaration, first, "void");
}

std::string declarationsInCppOf(const Api::Parameters& parameters, const std::string& first) {
    return joined(parameters, &Api::Parameter::declarationInCpp, first, "void");
}

std::string namesOf(const Api::Parameters& parameters, const std::string& first) {
    return joined(parameters, &Api::Parameter::name, first, "");
}

Api::Parameters parametersOf(const EnclosingFunction& function) {
    Api::Parameters parameters;
    for (const EnclosingFunction::Parameter& each : function.parameters)
        parameters.push_back({each.name, each.declaration, declaredInCpp(each.typeInCpp, each.name)});
    return parameters;
}

std::string numberTypeOf(const Variable& variable) {
    if (!variable.storedAs)
        return std::string(cName(variable.type));
    return variable.storedAs == Type::BF16 ? portableBf16 : portableF16;
}

std::string halfTypesFor(const std::string& text) {
    const std::set<std::string> words = wordsIn(text);
    return words.contains(portableBf16) || words.contains(portableF16) ? fromTemplate("half_types.h") : "";
}

} // namespace loopscope::exporting
