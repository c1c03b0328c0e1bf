#include "emit/library.h"

#include "emit/function_printer.h"
#include "lower/storage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace loopscope {
namespace {

constexpr const char* withoutOpenMp = "#ifndef _OPENMP\n#pragma GCC diagnostic ignored \"-Wunknown-pragmas\"\n#endif\n";

class LibraryPrinter : public FunctionPrinter {
public:
    LibraryPrinter(const Program& program, const HostCode& code, const VectorUnit& vectors,
                   const LibraryInterface& interface)
        : FunctionPrinter(program, code, vectors), interface_(interface), weights_(bind("weights@_library")),
          key_(bind("key@_library")) {}

    std::string file() {
        std::vector<Function> steps;
        const auto add = [&](const char* name, const Block& block) {
            if (!block.empty())
                steps.push_back(define(name, tested(block)));
        };
        add("convert_in", code_.convertIn);
        steps.push_back(define("loops", nest()));
        add("convert_out", code_.convertOut);
        if (interface_.weightsType.empty())
            printBraced(head("void " + interface_.function), [&] { printRun(steps); });
        else
            printWithPacking(steps);
        const std::string text = take().text;
        const std::string before = includes() + (text.find("#pragma omp") == std::string::npos ? "" : withoutOpenMp);
        return before + (before.empty() ? "" : "\n") + prelude() + text;
    }

private:
    struct Function {
        std::string name;
        Parameters taken;
    };
    enum class Which { All, Packing };

    Function define(const std::string& name, const Block& block) {
        Function function{bind(interface_.stem + "_" + name), parametersFor(block)};
        printFunction("static void " + function.name, function.taken, block);
        return function;
    }

    std::string listOf(std::string LibraryInterface::Parameter::* part, Which which, std::string list = {}) const {
        for (const LibraryInterface::Parameter& each : interface_.parameters)
            if (which == Which::All || each.packs)
                list += (list.empty() ? "" : ", ") + each.*part;
        return list;
    }

    std::string head(const std::string& start, Which which = Which::All, const std::string& first = {}) const {
        const std::string list = listOf(&LibraryInterface::Parameter::declaration, which, first);
        return start + "(" + (list.empty() ? "void" : list) + ")";
    }

    std::string call(const std::string& function, Which which = Which::All, const std::string& first = {}) const {
        return function + "(" + listOf(&LibraryInterface::Parameter::name, which, first) + ");";
    }

    std::string memoryOf(std::size_t index) {
        const std::size_t copies = code_.copies.size();
        return index < copies ? identifier(identifier(kept()[index].name) + "_memory")
                              : fmt::format("{}->memory[{}]", weights_, index - copies);
    }

    void printCalls(const std::vector<Function>& functions, Which which) {
        std::set<std::string> used;
        for (const Function& function : functions) {
            std::vector<std::string> passed;
            for (const auto& [name, declaration, argument, index] : function.taken) {
                const bool isNew = used.insert(name).second;
                if (argument == nullptr) {
                    passed.push_back("(void *)" + alignedStartOf(memoryOf(index)));
                } else if (argument->isMemory()) {
                    passed.push_back("(void *)" + name);
                } else if (!argument->storedAs) {
                    passed.push_back(name);
                } else if (const std::string bits = name + "_bits"; isNew) {
                    unbind(bits);
                    line(fmt::format("unsigned short {0}; __builtin_memcpy(&{0}, &{1}, 2);",
                                     passed.emplace_back(bind(bits)), name));
                } else {
                    passed.push_back(identifier(bits));
                }
            }
            line(fmt::format("{}({});", function.name, fmt::join(passed, ", ")));
        }
        for (const LibraryInterface::Parameter& each : interface_.parameters)
            if (!used.contains(each.name) && (which == Which::All || each.packs))
                line("(void)" + each.name + ";");
    }

    void printRun(const std::vector<Function>& steps) {
        for (const Declare& copy : code_.copies) {
            const std::string memory = bind(identifier(copy.name) + "_memory");
            printAllocation(copy, "void *" + memory, memory);
        }
        printCalls(steps, Which::All);
        for (std::size_t index = 0; index < code_.copies.size(); ++index)
            line("__builtin_free(" + memoryOf(index) + ");");
    }

    void printWithPacking(const std::vector<Function>& steps) {
        const std::string& type = interface_.weightsType;
        const std::string& stem = interface_.stem;
        const std::size_t count = code_.constants.size();
        std::vector<Function> filling;
        if (count > 0)
            filling.push_back(define("pack_constants", tested(code_.prepare)));
        printStruct();
        printBraced(head(type + " *" + stem + "_pack", Which::Packing), [&] {
            line(fmt::format("{0} *{1} = __builtin_calloc(1, sizeof *{1});", type, weights_));
            line("if (!" + weights_ + ") __builtin_abort();");
            printPackingKey(key_, code_.constants, tested(code_.prepare));
            line(fmt::format("__builtin_memcpy({0}->key, {1}, sizeof {1});", weights_, key_));
            for (std::size_t index = code_.copies.size(); index < kept().size(); ++index)
                printAllocation(kept()[index], memoryOf(index), memoryOf(index));
            printCalls(filling, Which::Packing);
            line("return " + weights_ + ";");
        });
        line("");
        printBraced(head("void " + stem + "_packed", Which::All, "const " + type + " *" + weights_), [&] {
            printPackingKey(key_, code_.constants, tested(code_.prepare));
            printBraced(fmt::format("if (!{0} || __builtin_memcmp({0}->key, {1}, sizeof {1}) != 0)", weights_, key_),
                        [&] {
                            line("// They were packed for other arrays or sizes.");
                            line(call(interface_.function));
                            line("return;");
                        });
            printRun(steps);
        });
        line("");
        printBraced(fmt::format("void {}_free({} *{})", stem, type, weights_), [&] {
            for (std::size_t index = code_.copies.size(); index < kept().size(); ++index)
                line(fmt::format("if ({}) __builtin_free({});", weights_, memoryOf(index)));
            line("__builtin_free(" + weights_ + ");");
        });
        line("");
        printBraced(head("void " + interface_.function), [&] {
            line(fmt::format("{} *{} = {}", type, weights_, call(stem + "_pack", Which::Packing)));
            line(call(stem + "_packed", Which::All, weights_));
            line(fmt::format("{}_free({});", stem, weights_));
        });
    }

    void printStruct() {
        line("struct " + interface_.weightsType + " {");
        line(fmt::format("    long long key[{}]; // The addresses and sizes that it was packed for.",
                         packingKeyOf(*program().kernel, code_.constants, tested(code_.prepare)).size() + 1));
        if (!code_.constants.empty())
            line(fmt::format("    void *memory[{}];", code_.constants.size()));
        line("};");
        line("");
    }

    const LibraryInterface& interface_;
    std::string weights_;
    std::string key_;
};

} // namespace

Result<std::set<std::string>> packingInputsOf(const Program& program, const CpuTarget& target) {
    return attempt([&] {
        std::set<std::string> names = program.constants;
        if (names.empty())
            return names;
        const HostCode code = lowerWithPrecision(program, cpuVectors(target.vectorBytes, target.dots));
        for (const Expr& part : packingKeyOf(*program.kernel, code.constants, code.prepare))
            visit(part, [&](const Expr& expr) { names.insert(expr->text); });
        return names;
    });
}

Result<std::string> emitLibrary(const Program& program, const CpuTarget& target, const LibraryInterface& interface) {
    return attempt([&] {
        const VectorUnit vectors = cpuVectors(target.vectorBytes, target.dots);
        const HostCode code = lowerWithPrecision(program, vectors);
        return LibraryPrinter(program, code, vectors, interface).file();
    });
}

} // namespace loopscope
