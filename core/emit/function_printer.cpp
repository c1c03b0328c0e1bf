#include "emit/function_printer.h"

#include "emit/standalone.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace loopscope {
namespace {

bool isWrittenScalar(const Variable& variable) {
    return variable.isMemory() && variable.extents.empty();
}

std::string pointerTo(const std::string& type, const std::string& pointer, const std::string& rows) {
    return type + " " + (rows.empty() ? pointer : "(" + pointer + ")" + rows);
}

std::set<std::string> namesIn(const Block& block) {
    std::set<std::string> names;
    mapExprs(block, [&](const Expr& whole) {
        visit(whole, [&](const Expr& expr) { names.insert(expr->text); });
        return whole;
    });
    return names;
}

} // namespace

FunctionPrinter::FunctionPrinter(const Program& program, const HostCode& code, const VectorUnit& vectors)
    : CPrinter(program, {}, false), code_(code), condition_(allOf(conditionsOnSizes(program))),
      fallback_(constantOf(condition_) ? Block() : fallbackOf(program, vectors)), kept_(code.copies) {
    const std::vector<const Variable*> arguments = program.kernel->arguments();
    for (const bool memory : {false, true})
        for (std::size_t index = 0; index < arguments.size(); ++index)
            if (const Variable* each = arguments[index]; each->isMemory() == memory)
                parameters_.push_back({each->name, declarationOf(*each), each, index});
    kept_.insert(kept_.end(), code.constants.begin(), code.constants.end());
    for (std::size_t index = 0; index < kept_.size(); ++index) {
        const Declare& copy = kept_[index];
        enter(copy);
        const std::string pointer = "*restrict " + bind(copy.name);
        parameters_.push_back(
            {copy.name, pointerTo(CPrinter::typeName(copy.type, 1), pointer, rowsOf(copy.extents)), nullptr, index});
    }
}

std::string FunctionPrinter::includes() const {
    std::set<std::string> headers;
    for (const Statement& statement : program().kernel->statements)
        visit(statement.body, [&](const Expr& expr) {
            if (expr->op == Op::Call)
                headers.insert(expr->text.ends_with("abs") && !isFloating(expr->type) ? "stdlib.h" : "math.h");
        });
    std::string text;
    for (const std::string& header : headers)
        text += "#include <" + header + ">\n";
    return text;
}

std::string FunctionPrinter::plainType(const Variable& variable) {
    return std::string(cName(variable.storedAs ? Type::U16 : variable.type));
}

std::string FunctionPrinter::declarationOf(const Variable& argument) {
    if (!argument.isMemory())
        return plainType(argument) + " " + argument.name;
    const std::size_t stars = pointerLevelsOf(argument);
    const std::string pointer = fmt::format("{}{}{}{}", std::string(stars, '*'), argument.isRestrict ? "restrict " : "",
                                            argument.name, isWrittenScalar(argument) ? "_address" : "");
    const std::vector<Expr> row(argument.extents.begin() + (stars - 1), argument.extents.end());
    return pointerTo((argument.isConst ? "const " : "") + plainType(argument), pointer,
                     argument.flat ? "" : rowsOf(row));
}

FunctionPrinter::Parameters FunctionPrinter::parametersFor(const Block& block) const {
    const std::set<std::string> used = namesIn(block);
    Parameters taken = parameters_;
    std::erase_if(taken, [&](const Parameter& each) {
        return !used.contains(each.name) && (each.argument == nullptr || each.argument->role != Variable::Role::Size);
    });
    return taken;
}

Block FunctionPrinter::nest() const {
    return constantOf(condition_) ? code_.nest : Block{Code{If{condition_}, code_.nest, fallback_}};
}

Block FunctionPrinter::tested(const Block& block) const {
    return constantOf(condition_) ? block : Block{Code{If{condition_}, block}};
}

void FunctionPrinter::printFunction(const std::string& head, const Parameters& taken, const Block& block) {
    std::vector<std::string> declarations(taken.size());
    std::ranges::transform(taken, declarations.begin(), &Parameter::declaration);
    const std::string list = taken.empty() ? "void" : fmt::to_string(fmt::join(declarations, ", "));
    const std::set<std::string> used = namesIn(block);
    const auto isCopied = [](const Parameter& each) {
        return each.argument != nullptr && isWrittenScalar(*each.argument);
    };
    line("__attribute__((noinline))");
    printBraced(fmt::format("{}({})", head, list), [&] {
        for (const Parameter& each : taken) {
            if (isCopied(each))
                line(fmt::format("{0} {1} = *{1}_address;", plainType(*each.argument), each.name));
            else if (!used.contains(each.name))
                line("(void)" + identifier(each.name) + ";");
        }
        if (std::ranges::none_of(taken, isCopied))
            return printBlock(block);
        printBraced("", [&] { printBlock(block); });
        for (const Parameter& each : taken)
            if (isCopied(each))
                line(fmt::format("*{0}_address = {0};", each.name));
    });
    line("");
}

} // namespace loopscope
