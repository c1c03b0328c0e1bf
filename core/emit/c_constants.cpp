// The C printer's part in `constant`: in the user's function, packed arrays stay in memory between calls.

#include "emit/c_printer.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace loopscope {

std::vector<Expr> packingKeyOf(const Kernel& kernel, const std::vector<Declare>& constants, Block prepare) {
    std::vector<Expr> key;
    const auto add = [&](const Expr& part) {
        if (std::ranges::count(key, part) == 0)
            key.push_back(part);
    };
    const auto addNames = [&](const Expr& whole) {
        visit(whole, [&](const Expr& expr) {
            if ((expr->op == Op::Name || expr->op == Op::Element) && kernel.find(expr->text) != nullptr)
                add(expr->op == Op::Name ? expr : element(expr->text, expr->type, {}));
        });
        return whole;
    };
    // Weights need not be packed again for another number of rows, only if there were none.
    forEachCode(prepare, [&](Code& code) {
        auto* branch = code.as<If>();
        if (branch == nullptr)
            return;
        for (const Expr& test : conjunctsOf(std::exchange(branch->condition, integer(1)))) {
            bool isOfSizes = true;
            visit(test, [&](const Expr& expr) {
                isOfSizes = isOfSizes && (expr->op != Op::Name || kernel.find(expr->text) != nullptr);
            });
            isOfSizes ? add(test) : static_cast<void>(addNames(test));
        }
    });
    mapExprs(std::move(prepare), addNames);
    for (const Declare& constant : constants) {
        std::ranges::for_each(constant.extents, addNames);
        const std::vector<Expr>& extents = kernel.find(constant.source)->extents;
        std::for_each(extents.begin() + (extents.empty() ? 0 : 1), extents.end(), addNames);
    }
    return key;
}

std::size_t CPrinter::printPackingKey(const std::string& name, const std::vector<Declare>& constants,
                                      const Block& prepare) {
    std::vector<std::string> key{"1"};
    for (const Expr& part : packingKeyOf(*program().kernel, constants, prepare))
        key.push_back(part->op == Op::Element ? "(long long)(__UINTPTR_TYPE__)" + identifier(part->text)
                                              : "(long long)" + print(part, Level::Prefix));
    line(fmt::format("const long long {}[] = {{{}}};", name, fmt::join(key, ", ")));
    return key.size();
}

void CPrinter::printConstants(const std::vector<Declare>& constants, const Block& prepare) {
    if (constants.empty())
        return;
    const std::string wanted = bind("wanted@_key");
    const std::string kept = bind("kept@_key");
    const std::string isNew = bind("is_new@_key");
    line("// Each thread that calls this keeps its packed constants until an address or a size changes.");
    const std::size_t length = printPackingKey(wanted, constants, prepare);
    line(fmt::format("static __thread long long {}[{}];", kept, length));
    line(fmt::format("const int {0} = __builtin_memcmp({1}, {2}, sizeof {1}) != 0;", isNew, kept, wanted));
    for (const Declare& constant : constants) {
        enter(constant);
        const std::string memory = bind(bind(constant.name) + "_memory");
        line("static __thread void *" + memory + ";");
        printBraced("if (" + isNew + ")", [&] {
            line("__builtin_free(" + memory + ");");
            printAllocation(constant, memory, memory);
        });
        printPointer(constant, memory);
    }
    printBraced("if (" + isNew + ")", [&] {
        line(fmt::format("__builtin_memcpy({0}, {1}, sizeof {0});", kept, wanted));
        printBlock(prepare);
    });
}

} // namespace loopscope
