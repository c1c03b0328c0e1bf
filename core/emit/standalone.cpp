// The generated nest in a C file of its own, for timing.

#include "emit/standalone.h"

#include "emit/function_printer.h"
#include "lower/storage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace loopscope {
namespace {

constexpr const char* copyKeeper = R"(static void *loopscope_memory[{0}], *loopscope_copies[{0}];
static __SIZE_TYPE__ loopscope_bytes[{0}];

static void loopscope_reserve(int copy, __SIZE_TYPE__ bytes) {{
    if (bytes <= loopscope_bytes[copy]) return;
    __builtin_free(loopscope_memory[copy]);
    if (!(loopscope_memory[copy] = __builtin_malloc(bytes + 63))) __builtin_abort();
    loopscope_copies[copy] = (void *)(((__UINTPTR_TYPE__)loopscope_memory[copy] + 63) / 64 * 64);
    loopscope_bytes[copy] = bytes;
}}

__attribute__((destructor)) static void loopscope_release(void) {{
    for (int copy = 0; copy < {0}; copy++) __builtin_free(loopscope_memory[copy]);
}}

)";

class StandalonePrinter : public FunctionPrinter {
public:
    using FunctionPrinter::FunctionPrinter;

    Listing file() {
        const std::size_t copies = code_.copies.size();
        define("loopscope_kernel", "loopscope_entry", nest());
        if (copies > 0) {
            define("loopscope_fill_copies", "loopscope_convert_in", tested(code_.convertIn), 0, copies);
            define("loopscope_write_back", "loopscope_convert_out", tested(code_.convertOut));
        }
        if (!code_.constants.empty())
            define("loopscope_fill_constants", "loopscope_prepare", tested(code_.prepare), copies, kept().size());
        const std::string keeper = kept().empty() ? "" : fmt::format(copyKeeper, kept().size());
        const std::string records =
            products().empty() ? "" : fmt::format("unsigned char loopscope_ran[{}];\n", products().size());
        Listing listing;
        appendText(listing, includes() + records + prelude() + keeper);
        append(listing, take());
        return listing;
    }

private:
    bool isForRunner() const override { return true; }

    /// Defines `function` with the block as its body, and `entry`, which unpacks the arguments and calls it.
    /// That first makes room for the copies from `firstCopy` to before `endCopy`.
    void define(const std::string& function, const std::string& entry, const Block& block, std::size_t firstCopy = 0,
                std::size_t endCopy = 0) {
        printFunction("void " + function, parameters(), block);
        printBraced("void " + entry + "(void **loopscope_arguments)", [&] { printCall(function, firstCopy, endCopy); });
        line("");
    }

    void printCall(const std::string& function, std::size_t firstCopy, std::size_t endCopy) {
        std::vector<std::string> passed;
        std::vector<std::string> tables;
        for (const auto& [name, declaration, argument, index] : parameters()) {
            if (argument == nullptr) {
                passed.push_back(fmt::format("loopscope_copies[{}]", index));
            } else if (!argument->isMemory()) {
                line(fmt::format("{} = *({} *)loopscope_arguments[{}];", declaration, plainType(*argument), index));
                passed.push_back(name);
            } else if (argument->rowPointers) {
                printRowTable(*argument, index);
                passed.push_back("(void *)" + tables.emplace_back(name));
            } else {
                passed.push_back(fmt::format("loopscope_arguments[{}]", index));
            }
        }
        for (std::size_t index = firstCopy; index < endCopy; ++index)
            line(fmt::format("loopscope_reserve({}, {});", index, sizeOf(kept()[index])));
        line(fmt::format("{}({});", function, fmt::join(passed, ", ")));
        for (const std::string& table : tables)
            line("__builtin_free(" + table + ");");
    }

    /// One block holds the pointers of all levels, outermost first.
    void printRowTable(const Variable& array, std::size_t index) {
        const auto cellsAlong = [&](std::size_t first, std::size_t end) {
            std::string count = "1ll";
            for (std::size_t axis = first; axis < end; ++axis)
                count += " * " + print(maximum(array.extents[axis], integer(0)), Level::Atom);
            return count;
        };
        const std::size_t levels = pointerLevelsOf(array) - 1;
        std::vector<std::string> starts{"0"};
        for (std::size_t level = 1; level <= levels; ++level)
            starts.push_back(starts.back() + " + " + cellsAlong(0, level));
        line(fmt::format("void **{} = __builtin_malloc(sizeof(void *) * ({} + 1));", array.name, starts.back()));
        line("if (!" + array.name + ") __builtin_abort();");
        for (std::size_t level = 1; level <= levels; ++level) {
            const bool isLast = level == levels;
            const std::string rows = isLast ? fmt::format("({} *)loopscope_arguments[{}]", plainType(array), index)
                                            : array.name + " + " + starts[level];
            line(fmt::format("for (long long loopscope_row = 0; loopscope_row < {}; loopscope_row++)",
                             cellsAlong(0, level)));
            line(fmt::format("    {}[{} + loopscope_row] = {} + loopscope_row * {};", array.name, starts[level - 1],
                             rows, cellsAlong(level, isLast ? array.extents.size() : level + 1)));
        }
    }
};

} // namespace

Block fallbackOf(const Program& program, const VectorUnit& vectors) {
    auto unconditional = std::make_shared<Kernel>(*program.kernel);
    unconditional->preconditions.clear();
    return lowerWithPrecision(programOf(unconditional), vectors).nest;
}

Listing standaloneFile(const Program& program, const HostCode& code, const VectorUnit& vectors) {
    return StandalonePrinter(program, code, vectors).file();
}

} // namespace loopscope
