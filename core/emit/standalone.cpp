// The generated nest in a C file of its own, for timing. Arrays have the same form and qualifiers as in the user's
// file, so that the compiler knows no more than it would there.

#include "emit/standalone.h"

#include "emit/c_printer.h"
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

std::string includesFor(const Kernel& kernel) {
    std::set<std::string> headers;
    for (const Statement& statement : kernel.statements)
        visit(statement.body, [&](const Expr& expr) {
            if (expr->op == Op::Call)
                headers.insert(expr->text.ends_with("abs") && !isFloating(expr->type) ? "stdlib.h" : "math.h");
        });
    std::string text;
    for (const std::string& header : headers)
        text += "#include <" + header + ">\n";
    return text;
}

bool isWrittenScalar(const Variable& variable) {
    return variable.isMemory() && variable.extents.empty();
}

class StandalonePrinter : public CPrinter {
public:
    StandalonePrinter(const Program& program, const std::vector<Declare>& copies)
        : CPrinter(program, {}, false), arguments_(program.kernel->arguments()), copies_(copies) {
        // Sizes come first, as the arrays' types name them.
        for (const bool memory : {false, true})
            for (std::size_t index = 0; index < arguments_.size(); ++index)
                if (arguments_[index]->isMemory() == memory)
                    addParameter(*arguments_[index], index);
        for (std::size_t index = 0; index < copies.size(); ++index) {
            const Declare& copy = copies[index];
            enter(copy);
            parameters_.push_back(
                pointerTo(CPrinter::typeName(copy.type, 1), "*restrict " + bind(copy.name), rowsOf(copy.extents)));
            passed_.push_back(fmt::format("loopscope_copies[{}]", index));
        }
    }

    /// Defines `function` with the block as its body, and `entry`, which unpacks the arguments and calls it.
    /// That first makes room for the copies from `firstCopy` to before `endCopy`.
    void define(const std::string& function, const std::string& entry, const Block& block, std::size_t firstCopy = 0,
                std::size_t endCopy = 0) {
        line("__attribute__((noinline))");
        printBraced(fmt::format("void {}({})", function,
                                parameters_.empty() ? "void" : fmt::to_string(fmt::join(parameters_, ", "))),
                    [&] { printBody(block); });
        line("");
        printBraced("void " + entry + "(void **loopscope_arguments)", [&] { printCall(function, firstCopy, endCopy); });
        line("");
    }

private:
    static std::string pointerTo(const std::string& type, const std::string& pointer, const std::string& rows) {
        return type + " " + (rows.empty() ? pointer : "(" + pointer + ")" + rows);
    }

    /// A narrow value travels as its bits.
    static std::string plainType(const Variable& variable) {
        return std::string(cName(variable.storedAs ? Type::U16 : variable.type));
    }

    static std::string cellType(const Variable& array) { return (array.isConst ? "const " : "") + plainType(array); }

    /// The stars in its type.
    static std::size_t pointersOf(const Variable& array) {
        return !array.rowPointers ? 1 : array.fields.empty() ? array.extents.size() : array.fieldAxis;
    }

    void addParameter(const Variable& variable, std::size_t index) {
        const bool unpacked = !variable.isMemory() || variable.rowPointers;
        passed_.push_back(unpacked ? (variable.rowPointers ? "(void *)" : "") + variable.name
                                   : fmt::format("loopscope_arguments[{}]", index));
        if (!variable.isMemory()) {
            parameters_.push_back(plainType(variable) + " " + variable.name);
            return;
        }
        const std::string pointer =
            fmt::format("{}{}{}{}", std::string(pointersOf(variable), '*'), variable.isRestrict ? "restrict " : "",
                        variable.name, isWrittenScalar(variable) ? "_address" : "");
        const std::vector<Expr> row(variable.extents.begin() + pointersOf(variable) - 1, variable.extents.end());
        parameters_.push_back(pointerTo(cellType(variable), pointer, variable.flat ? "" : rowsOf(row)));
    }

    void printBody(const Block& block) {
        for (const Variable* each : arguments_)
            if (isWrittenScalar(*each))
                line(fmt::format("{0} {1} = *{1}_address;", plainType(*each), each->name));
        printBraced("", [&] { printBlock(block); });
        for (const Variable* each : arguments_)
            if (isWrittenScalar(*each))
                line(fmt::format("*{0}_address = {0};", each->name));
    }

    void printCall(const std::string& function, std::size_t firstCopy, std::size_t endCopy) {
        for (std::size_t index = 0; index < arguments_.size(); ++index)
            if (const Variable& each = *arguments_[index]; !each.isMemory())
                line(fmt::format("{0} {1} = *({0} *)loopscope_arguments[{2}];", plainType(each), each.name, index));
        for (std::size_t index = 0; index < arguments_.size(); ++index)
            if (arguments_[index]->rowPointers)
                printRowTable(*arguments_[index], index);
        for (std::size_t index = firstCopy; index < endCopy; ++index)
            line(fmt::format("loopscope_reserve({}, {});", index, sizeOf(copies_[index])));
        line(fmt::format("{}({});", function, fmt::join(passed_, ", ")));
        for (const Variable* each : arguments_)
            if (each->rowPointers)
                line("__builtin_free(" + each->name + ");");
    }

    /// One block holds the pointers of all levels, outermost first.
    void printRowTable(const Variable& array, std::size_t index) {
        const auto cellsAlong = [&](std::size_t first, std::size_t end) {
            std::string count = "1ll";
            for (std::size_t axis = first; axis < end; ++axis)
                count += " * " + print(maximum(array.extents[axis], integer(0)), Level::Atom);
            return count;
        };
        const std::size_t levels = pointersOf(array) - 1;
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

    std::vector<const Variable*> arguments_;
    const std::vector<Declare>& copies_;
    std::vector<std::string> parameters_;
    std::vector<std::string> passed_;
};

} // namespace

Block fallbackOf(const Program& program, const VectorUnit& vectors) {
    auto unconditional = std::make_shared<Kernel>(*program.kernel);
    unconditional->preconditions.clear();
    return lowerWithPrecision(programOf(unconditional), vectors).nest;
}

Listing standaloneFile(const Program& program, const HostCode& code, const VectorUnit& vectors) {
    const Expr condition = allOf(conditionsOnSizes(program));
    const Block fallback = constantOf(condition) ? Block() : fallbackOf(program, vectors);
    const auto tested = [&](const Block& block, const Block& otherwise) {
        return constantOf(condition) ? block : Block{Code{If{condition}, block, otherwise}};
    };
    std::vector<Declare> kept = code.copies;
    kept.insert(kept.end(), code.constants.begin(), code.constants.end());
    StandalonePrinter printer(program, kept);
    printer.define("loopscope_kernel", "loopscope_entry", tested(code.nest, fallback));
    if (!code.copies.empty()) {
        printer.define("loopscope_fill_copies", "loopscope_convert_in", tested(code.convertIn, {}), 0,
                       code.copies.size());
        printer.define("loopscope_write_back", "loopscope_convert_out", tested(code.convertOut, {}));
    }
    if (!code.constants.empty())
        printer.define("loopscope_fill_constants", "loopscope_prepare", tested(code.prepare, {}), code.copies.size(),
                       kept.size());
    const std::string keeper = kept.empty() ? "" : fmt::format(copyKeeper, kept.size());
    const std::size_t products = printer.products().size();
    const std::string records = products == 0 ? "" : fmt::format("unsigned char loopscope_ran[{}];\n", products);
    Listing file;
    appendText(file, includesFor(*program.kernel) + records + printer.prelude() + keeper);
    append(file, printer.take());
    return file;
}

} // namespace loopscope
