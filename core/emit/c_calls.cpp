// The C printer's part in `amx` and `dot`: it defines each routine when it is first called.

#include "emit/c_printer.h"
#include "emit/c_routines.h"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>

namespace loopscope {
namespace {

/// "amx_int8"
std::string stemOf(const BlockProduct& product) {
    std::string stem = product.name() + (product.rowType == Type::F32 ? " fma" : "");
    for (char& letter : stem)
        letter = letter == '-' || letter == ' ' ? '_' : static_cast<char>(std::tolower(letter));
    return stem;
}

} // namespace

std::string CPrinter::routineFor(const Invoke& call) {
    const BlockProduct& product = call.product;
    // The runner counts the functions with this prefix as the kernel's code.
    const auto define = [&](const std::string& stem, const std::string& definition) {
        return helper((isForRunner() ? "loopscope_kernel_" : "") + stem, definition);
    };
    const auto usable = [&] {
        helper("Loopscope", routines::platform());
        return define("has_" + stemOf(product), routines::usable(product));
    };
    const std::string shape = fmt::format("{}x{}", product.rows(), product.columns());
    switch (call.routine) {
    case Invoke::Routine::Fill: return "__builtin_memset";
    case Invoke::Routine::ClaimTiles: return define("configure_" + stemOf(product), routines::claimTiles(usable()));
    case Invoke::Routine::ReleaseTiles: return define("release_" + stemOf(product), routines::releaseTiles(usable()));
    case Invoke::Routine::Interleave:
        return define(fmt::format("interleave_{}x{}", product.group(), product.columns()),
                      routines::interleave(product));
    case Invoke::Routine::IfNaN: return define("holds_nan_" + shape, routines::holdsNaN(product));
    case Invoke::Routine::Multiply: break;
    }
    if (std::ranges::count(products_, product) == 0)
        products_.push_back(product);
    const std::string stem =
        fmt::format("{}_{}{}_{}", stemOf(product), shortName(product.rowType), shortName(product.columnType), shape);
    const std::string test = usable();
    const std::string widen = isNarrow(product.rowType) ? halfConverter(product.rowType, true) : "";
    const std::string fast = define(stem, routines::withInstructions(product));
    const std::string plain = define(stem + "_fallback", routines::withPlainLoops(product, widen));
    const std::string record =
        isForRunner() ? fmt::format("loopscope_ran[{}]", std::ranges::find(products_, product) - products_.begin())
                      : "";
    return define("multiply_" + stem, routines::multiply(test, fast, plain, record));
}

std::string CPrinter::spellInvocation(const Invoke& call) {
    std::vector<std::string> arguments;
    arguments.reserve(call.arguments.size());
    for (const Expr& argument : call.arguments) {
        if (argument->op != Op::Element) {
            arguments.push_back(print(argument));
            continue;
        }
        // A compiler takes the address of a first cell for that of the first row alone, and warns of overruns.
        std::vector<Expr> subscripts = argument->operands;
        while (!subscripts.empty() && constantOf(subscripts.back()) == 0)
            subscripts.pop_back();
        arguments.push_back(spellCell(withOperands(argument, subscripts)));
    }
    return fmt::format("{}({})", routineFor(call), fmt::join(arguments, ", "));
}

} // namespace loopscope
