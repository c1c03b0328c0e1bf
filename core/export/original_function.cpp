#include "export/original_function.h"

#include "export/c_text.h"
#include "frontend/probes.h"
#include "ir/index.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::exporting {
namespace {

constexpr const char* opening =
    R"(// The original function, with a call in place of its loop nest. The self-check runs only that nest.

// What only the nest used is still declared.
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-local-typedefs"

)";

std::string spellingOf(const Variable& argument) {
    return argument.spelling.empty() ? argument.name : argument.spelling;
}

/// The nest steps through an array of structs in whole fields.
std::string layoutTestsOf(const Variable& array) {
    std::string element = spellingOf(array);
    for (std::size_t axis = 0; axis < (array.flat ? 1 : array.fieldAxis); ++axis)
        element += "[0]";
    std::string tests;
    for (const auto& [position, path] : array.fields)
        tests += fmt::format(
            "        _Static_assert(sizeof {0} == {1} * sizeof {0}{2} && __builtin_offsetof(__typeof__({0}), "
            "{3}) == {4} * sizeof {0}{2},\n                       \"the struct is no whole number of such fields\");\n",
            element, array.extents[array.fieldAxis]->value, path, path.substr(1), position);
    return tests;
}

/// On a device each has a copy of the whole array, and one would undo the other.
void requireOneWrittenCopy(const Api& api) {
    std::set<std::string> written;
    for (const Variable* array : api.checked.kernel().arguments())
        if (!array->fields.empty() && api.checked.kernel().writes(array->name) &&
            !written.insert(array->spelling).second)
            fail(Failure::Kind::Input,
                 message("it writes fields of several types in %1, which a device holds apart", array->spelling));
}

std::string callOf(const Api& api) {
    std::string tests;
    std::vector<std::string> passed;
    for (const Api::Parameter& parameter : api.parameters) {
        const Variable& argument = *parameter.argument;
        tests += layoutTestsOf(argument);
        passed.push_back((!argument.isMemory()       ? ""
                          : argument.extents.empty() ? "(void *)&"
                                                     : "(void *)") +
                         spellingOf(argument));
    }
    return fmt::format("\n    {{\n{}        {}({});\n    }}\n", tests, api.nest, listOf(passed));
}

} // namespace

void requireRegularStructs(const Checked& checked) {
    const Kernel& kernel = checked.kernel();
    for (const Variable* array : kernel.arguments())
        if (!kernel.openCl && !array->fields.empty() &&
            !assertionsHoldAtNest(layoutTestsOf(*array), kernel, checked.reading))
            fail(Failure::Kind::Input, message("The structs in %1 are packed, which code that does not know their type "
                                               "cannot follow. Export your file with the nest replaced.",
                                               spellingOf(*array)));
}

Result<std::string> originalFunctionOf(const Api& api) {
    return attempt([&] {
        const EnclosingFunction& function = *api.checked.function;
        if (api.isOnDevice())
            requireOneWrittenCopy(api);
        const std::string code = fmt::format(
            "void {}({});\n\n{}\n{} {}({}) {}{}{}{}\n{}", api.nest, declarationsOf(api.parameters), function.above,
            function.result, api.name, declarationsOf(parametersOf(function)), function.beforeNest, callOf(api),
            function.afterNest.size() > 1 ? "    " : "", function.afterNest, function.below);
        const std::string source = opening + halfTypesFor(code) + code;
        if (const std::optional<Failure> error = firstErrorIn(source))
            fail(Failure::Kind::Input, message("it does not build as a C file of its own (%1)", error->message));
        return source;
    });
}

} // namespace loopscope::exporting
