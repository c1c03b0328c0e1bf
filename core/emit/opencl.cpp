// OpenCL C 1.2.

#include "emit/emit.h"
#include "emit/printer.h"
#include "lower/lower.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>

namespace loopscope {
namespace {

constexpr int mostLanes = 16;

/// OpenCL has one name for each function of <math.h>, whatever the type.
std::string functionName(const Expr& call) {
    if (!isFloating(call->type) && call->text.ends_with("abs"))
        return "abs";
    const bool forFloat = call->text.ends_with('f') && call->text != "erf";
    const std::string name = call->text.substr(0, call->text.size() - (forFloat ? 1 : 0));
    static const std::map<std::string, std::string> renamed{{"nearbyint", "rint"}, {"lrint", "rint"},
                                                            {"llrint", "rint"},    {"lround", "round"},
                                                            {"llround", "round"},  {"scalbn", "ldexp"}};
    const auto other = renamed.find(name);
    return other == renamed.end() ? name : other->second;
}

/// The words that mean something in OpenCL C but not in C, and the functions that the nest calls.
std::set<std::string> reservedNames(const Kernel& kernel) {
    std::istringstream words(
        "kernel global local constant private generic read_only write_only read_write uniform pipe half bool "
        "true false uchar ushort uint ulong quad complex imaginary size_t ptrdiff_t intptr_t uintptr_t "
        "image1d_t image2d_t image3d_t sampler_t event_t select get_global_id get_group_id get_local_id vec_step "
        "NULL NAN INFINITY MAXFLOAT HUGE_VAL M_PI M_E inline restrict");
    std::set<std::string> names{std::istream_iterator<std::string>(words), {}};
    for (const char* type : {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float",
                             "double", "vload", "vstore"})
        for (const int lanes : {2, 3, 4, 8, 16})
            names.insert(type + std::to_string(lanes));
    for (const Statement& statement : kernel.statements)
        visit(statement.body, [&](const Expr& expr) {
            if (expr->op == Op::Call)
                names.insert(functionName(expr));
        });
    return names;
}

class OpenClPrinter : public Printer {
public:
    OpenClPrinter(const Program& program, const DeviceCode& code)
        : Printer(program, reservedNames(*program.kernel), {}), code_(code) {
        for (const Variable* argument : program.kernel->arguments()) {
            bind(argument->name);
            if (argument->isMemory())
                buffers_[argument->name] = argument->extents;
        }
        for (const Declare& scratch : code.scratch) {
            bind(scratch.name);
            buffers_[scratch.name] = scratch.extents;
        }
    }

    bool usesDouble() const { return usesDouble_; }

    void printEntryPoint(const DeviceCode::EntryPoint& entry) {
        std::vector<std::string> parameters;
        for (const Variable* argument : program().kernel->arguments()) {
            const std::string type = typeName(argument->type, 1);
            const std::string qualifier = program().kernel->writes(argument->name) ? "global " : "global const ";
            parameters.push_back((argument->isMemory() ? qualifier + type + " *restrict " : type + " ") +
                                 identifier(argument->name));
        }
        for (const Declare& scratch : code_.scratch)
            parameters.push_back("global " + typeName(scratch.type, 1) + " *restrict " + identifier(scratch.name));
        for (const std::string& counter : entry.hostCounters)
            parameters.push_back(indexType() + " " + bind(counter));

        line("__attribute__((reqd_work_group_size(" +
             printList({integer(entry.groupSize[0]), integer(entry.groupSize[1]), integer(entry.groupSize[2])}) +
             ")))");
        constexpr std::size_t width = 100;
        std::string head = "kernel void " + entry.name + "(";
        for (const std::string& parameter : parameters) {
            if (head.size() + parameter.size() > width && !head.ends_with('(')) {
                line(head);
                head = "       ";
            }
            head += (head.ends_with('(') ? "" : " ") + parameter + (&parameter == &parameters.back() ? "" : ",");
        }
        printBraced(head + ")", [&] { printBlock(entry.body); });
        for (const std::string& counter : entry.hostCounters)
            unbind(counter);
    }

private:
    std::string typeName(Type type, int lanes) override {
        static constexpr std::array names{"char", "uchar", "short", "ushort", "int", "uint",
                                          "long", "ulong", "float", "double", "long"};
        usesDouble_ = usesDouble_ || type == Type::F64;
        return names.at(static_cast<std::size_t>(type)) + (lanes > 1 ? std::to_string(lanes) : "");
    }

    Text spell(const Expr& expr) override {
        usesDouble_ = usesDouble_ || expr->type == Type::F64;
        if (expr->op == Op::Integer && expr->type != Type::Index && bytesOf(expr->type) == bytesOf(Type::I64)) {
            const bool isSigned = expr->type == Type::I64;
            return {(isSigned ? std::to_string(expr->value) : std::to_string(static_cast<std::uint64_t>(expr->value))) +
                        (isSigned ? "l" : "ul"),
                    Level::Prefix};
        }
        if (expr->op == Op::Integer && expr->type == Type::Index)
            return Printer::spell(integer(expr->value));
        if (expr->op == Op::Call) {
            std::vector<Expr> arguments;
            std::ranges::transform(expr->operands, std::back_inserter(arguments), explicitly);
            const std::string call = functionName(expr) + "(" + printList(arguments) + ")";
            return isFloating(expr->type) ? Text{call}
                                          : Text{"(" + typeName(expr->type, 1) + ")" + call, Level::Prefix};
        }
        // A condition may not be floating-point here.
        if (expr->op == Op::Select && isFloating(expr[0]->type))
            return spell(withOperands(expr, {binary(Op::Ne, expr[0], integer(0)), expr[1], expr[2]}));
        return Printer::spell(expr);
    }

    std::string spellCell(const Expr& cell) override {
        const auto buffer = buffers_.find(cell->text);
        return buffer == buffers_.end() ? Printer::spellCell(cell)
                                        : identifier(cell->text) + "[" + print(flatOffset(cell, buffer->second)) + "]";
    }

    bool isVectorVariable(const Expr& cell) const {
        return declared(cell->text) != nullptr && declared(cell->text)->lanes > 1;
    }

    Text spellVector(const Expr& expr) override {
        const std::string type = typeName(expr->type, expr->lanes);
        switch (expr->op) {
        case Op::Element:
            return {isVectorVariable(expr) ? spellCell(expr)
                                           : "vload" + std::to_string(expr->lanes) + "(0, &" + spellCell(expr) + ")"};
        case Op::Broadcast:
        case Op::Gather: {
            std::vector<Expr> lanes;
            std::ranges::transform(expr->operands, std::back_inserter(lanes), explicitly);
            return {"(" + type + ")(" + printList(lanes) + ")", Level::Prefix};
        }
        case Op::Lane:
            return {print(expr[0], Level::Atom) + ".s" + std::string_view("0123456789abcdef").at(expr[1]->value)};
        case Op::Convert: return {"convert_" + type + "(" + print(expr[0]) + ")"};
        case Op::Blend: return {"select(" + printList({expr[2], expr[1], expr[0]}) + ")"};
        default: return spellOperator(expr);
        }
    }

    void printAssignmentLine(const Do& action, const Stmt& assignment) override {
        const Expr& target = assignment.target;
        if (target->lanes > 1 && !isVectorVariable(target))
            line("vstore" + std::to_string(target->lanes) + "(" + print(assignment.value) + ", 0, &" +
                 spellCell(target) + ");");
        else
            Printer::printAssignmentLine(action, assignment);
    }

    void printLoop(const Code& code) override {
        const For& loop = *code.as<For>();
        if (!loop.axis) {
            Printer::printLoop(code);
            return;
        }
        static constexpr std::array queries{"get_global_id", "get_group_id", "get_local_id"};
        const std::string query =
            queries.at(static_cast<std::size_t>(loop.axis->level)) + ("(" + std::to_string(loop.axis->dimension) + ")");
        const bool plain = constantOf(loop.begin) == 0 && loop.step == 1;
        withinLoop(loop, [&] {
            const Expr index = named(plain ? query : "(" + indexType() + ")" + query);
            line("const " + indexType() + " " + identifier(loop.counter) + " = " +
                 print(loop.begin + index * loop.step) + ";");
            printCompound("if (" + loopTest(loop) + ")", code.body);
        });
    }

    void printPrefetch(const Expr& cell) override { line("prefetch(&" + spellCell(cell) + ", 1);"); }

    const DeviceCode& code_;
    std::map<std::string, std::vector<Expr>> buffers_; ///< Global memory, which has one subscript.
    bool usesDouble_ = false;
};

void describeLaunches(const std::vector<Launch>& launches, const std::string& indent, std::string& text) {
    for (const Launch& launch : launches) {
        if (const auto& loop = launch.loop) {
            text += indent + "for " + loop->counter + " from " + toText(loop->begin) +
                    (loop->step > 0 ? " while below " : " while above ") + toText(loop->end) +
                    (loop->step == 1 ? "" : " by " + std::to_string(loop->step)) + ":\n";
            describeLaunches(launch.body, indent + "  ", text);
            continue;
        }
        const Launch::Dispatch& dispatch = *launch.dispatch;
        text += indent + dispatch.kernel + " on (" + toText(dispatch.groups[0]) + ", " + toText(dispatch.groups[1]) +
                ", " + toText(dispatch.groups[2]) + ") work-groups\n";
    }
}

} // namespace

Result<OpenClCode> emitOpenCl(const Program& program, const OpenClTarget& target) {
    return attempt([&] {
        const DeviceCode code = lowerForDevice(
            program, {target.maxGroupSize, target.maxGroupExtents},
            {.bytes = target.vectorBytes, .mostLanes = mostLanes, .indexesLanes = false, .splitsWideVectors = false});
        OpenClPrinter printer(program, code);
        for (const DeviceCode::EntryPoint& entry : code.entryPoints) {
            printer.printEntryPoint(entry);
            if (&entry != &code.entryPoints.back())
                printer.line("");
        }
        std::string header = scheduleComment(program, "") + "// The host launches:\n";
        describeLaunches(code.plan.launches, "//   ", header);
        if (const Expr condition = allOf(conditionsOnSizes(program)); !constantOf(condition))
            header += "// This code is right only if " + toText(condition) + ".\n";
        header += printer.usesDouble() ? "\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n\n" : "\n";

        OpenClCode result{.plan = code.plan, .needsDouble = printer.usesDouble(), .notes = code.notes};
        appendText(result.source, header + printer.prelude());
        append(result.source, printer.take());
        return result;
    });
}

} // namespace loopscope
