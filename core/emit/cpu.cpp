// Puts the generated nest into the user's file.

#include "emit/c_printer.h"
#include "emit/emit.h"
#include "emit/standalone.h"
#include "ir/opencl_origin.h"
#include "lower/block_products.h"
#include "lower/storage.h"

#include <algorithm>

namespace loopscope {
namespace {

std::size_t lineStartOf(const std::string& text, std::size_t offset) {
    return offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
}

std::string indentAt(const std::string& text, std::size_t lineStart) {
    return text.substr(lineStart, text.find_first_not_of(" \t", lineStart) - lineStart);
}

/// The nest's own way of indenting.
Printer::Indentation indentationOf(const Kernel& kernel) {
    const std::string& text = kernel.source.text;
    const std::size_t first = kernel.loops.empty() ? kernel.source.nest.begin : kernel.loops.front().range.begin;
    Printer::Indentation indentation{indentAt(text, lineStartOf(text, std::min(first, text.size())))};
    for (std::size_t end = text.find('\n', first); end < kernel.source.nest.end; end = text.find('\n', end + 1)) {
        if (const std::string deeper = indentAt(text, end + 1);
            deeper.size() > indentation.base.size() && deeper.starts_with(indentation.base)) {
            indentation.step = deeper.substr(indentation.base.size());
            break;
        }
    }
    return indentation;
}

bool declares(const Kernel& kernel, Type narrow) {
    bool found = std::ranges::count(kernel.variables, narrow, &Variable::storedAs) > 0;
    for (const Statement& statement : kernel.statements)
        visit(statement.body, [&](const Expr& cast) { found = found || cast->type == narrow; });
    return found;
}

/// gcc 12 lacks these types on x86. A struct lets the file build, while any other arithmetic on them still fails.
std::string missingTypesOf(const Kernel& kernel) {
    std::string text;
    if (declares(kernel, Type::BF16))
        text += "#if defined(__x86_64__) && !defined(__clang__) && __GNUC__ < 13 && !defined(__bf16)\n"
                "struct loopscope_bf16 { unsigned short bits; };\n#define __bf16 struct loopscope_bf16\n#endif\n";
    if (declares(kernel, Type::F16) && kernel.source.text.find("__fp16") != std::string::npos)
        text += "#if defined(__x86_64__) && !defined(__clang__) && !defined(__fp16)\n#define __fp16 _Float16\n#endif\n";
    return text;
}

void printForUsersFile(CPrinter& printer, const Program& program, const HostCode& lowered, const VectorUnit& vectors,
                       const std::string& indent) {
    const Block code = lowered.whole();
    // Compilers differ on arithmetic in these types, where they have it at all, so the source's text will not do.
    const bool isNarrowed = declares(*program.kernel, Type::BF16) || declares(*program.kernel, Type::F16);
    const SourceFile& source = program.kernel->source;
    const Expr condition = allOf(conditionsOnSizes(program));
    const bool tested = !constantOf(condition);
    const auto nest = [&] {
        for (const PinnedConstant& constant : source.pinnedConstants)
            printer.line((source.isCpp ? "static_assert(" : "_Static_assert(") + constant.name +
                         " == " + std::to_string(constant.value) + ", \"the loops below were made for this value\");");
        for (const std::string& name : tested && !isNarrowed ? std::vector<std::string>() : source.unusedNames)
            printer.line("(void)" + name + ";");
        printer.printConstants(lowered.constants, lowered.prepare);
        printer.printBlock(code);
    };
    // The nest may be the whole body of an `if` or a loop, and what it declares must not reach the code after it.
    const std::size_t before = source.text.find_last_not_of(" \t\n", source.nest.begin - 1);
    const bool inBlock =
        std::string_view("{};").find(source.text[before]) != std::string_view::npos && source.pinnedConstants.empty();
    if (tested) {
        printer.printBraced("if (" + printer.print(condition) + ")", nest);
        printer.printBraced("else", [&] {
            if (isNarrowed)
                return printer.printBlock(fallbackOf(program, vectors));
            printer.verbatim(indent + source.text.substr(source.nest.begin, source.nest.end - source.nest.begin) +
                             "\n");
        });
    } else if (inBlock && lowered.constants.empty() && (code.empty() || code.back().as<Declare>() == nullptr)) {
        nest();
    } else {
        printer.printBraced("", nest);
    }
}

CpuCode inUsersFile(const Program& program, const HostCode& code, const VectorUnit& vectors) {
    const SourceFile& source = program.kernel->source;
    const Printer::Indentation indentation = indentationOf(*program.kernel);
    CPrinter printer(program, indentation, true);
    printForUsersFile(printer, program, code, vectors, indentation.base);

    std::string before = source.text.substr(0, source.nest.begin);
    before.erase(before.find_last_not_of(" \t") + 1);
    before += before.empty() || before.ends_with('\n') ? "" : "\n";
    // The prelude ends in a blank line, so it goes after one that is there.
    before.insert(source.preludeAt + (before[source.preludeAt] == '\n' ? 1 : 0), printer.prelude());
    std::string after = source.text.substr(source.nest.end);
    if (const std::size_t next = after.find_first_not_of(" \t"); next != std::string::npos && after[next] == '\n')
        after.erase(0, next + 1);
    after += after.empty() || after.ends_with('\n') ? "" : "\n";

    CpuCode result;
    appendText(result.file, missingTypesOf(*program.kernel) + before);
    result.firstNestLine = static_cast<int>(result.file.lines.size()) + 1;
    appendText(result.file, scheduleComment(program, indentation.base));
    append(result.file, printer.take());
    result.lastNestLine = static_cast<int>(result.file.lines.size());
    appendText(result.file, after);
    result.products = printer.products();
    return result;
}

} // namespace

Result<CpuCode> emitCpu(const Program& program, const CpuTarget& target) {
    return attempt([&] {
        requireLifted(*program.kernel, message("There is no C for it."));
        const VectorUnit vectors = cpuVectors(target.vectorBytes, target.dots);
        const HostCode code = lowerWithPrecision(program, vectors);
        CpuCode result = inUsersFile(program, code, vectors);
        Listing standalone = standaloneFile(program, code, vectors);
        result.standalone = std::move(standalone.text);
        result.standaloneLines = std::move(standalone.lines);
        return result;
    });
}

Result<std::vector<BlockProduct>> blockProductsOf(const Program& program, const CpuTarget& target) {
    return attempt([&] { return blockProductsIn(program, cpuVectors(target.vectorBytes, target.dots)); });
}

} // namespace loopscope
