// OpenCL C 1.2.

#include "emit/device_printer.h"

#include "lower/precision.h"
#include "lower/storage.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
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
        "barrier read_imagef read_imagei read_imageui write_imagef write_imagei write_imageui vload_half "
        "vstore_half_rte "
        "NULL NAN INFINITY MAXFLOAT HUGE_VAL M_PI M_E inline restrict");
    std::set<std::string> names{std::istream_iterator<std::string>(words), {}};
    for (const char* type : {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float",
                             "double", "vload", "vstore", "vload_half"})
        for (const int lanes : {2, 3, 4, 8, 16})
            names.insert(type + std::to_string(lanes));
    for (const Statement& statement : kernel.statements)
        visit(statement.body, [&](const Expr& expr) {
            if (expr->op == Op::Call)
                names.insert(functionName(expr));
        });
    return names;
}

class OpenClPrinter : public DevicePrinter {
public:
    OpenClPrinter(const Program& program, const DeviceCode& code)
        : DevicePrinter(program, code, reservedNames(*program.kernel)) {}

private:
    /// OpenCL C has macros that start like this.
    std::string legalName(const std::string& name) const override {
        static constexpr std::array taken{"as_", "convert_", "cl_", "CL_", "CLK_", "FLT_", "DBL_", "HALF_", "M_PI"};
        return std::ranges::any_of(taken, [&](const char* each) { return name.starts_with(each); }) ? "v_" + name
                                                                                                    : name;
    }

    void printEntryPoint(const DeviceCode::EntryPoint& entry) override {
        std::vector<std::string> parameters;
        for (const Launch::Parameter& parameter : entry.dispatch.parameters) {
            if (parameter.kind == Launch::Parameter::Kind::Image) {
                parameters.push_back((parameter.written ? "write_only image2d_t " : "read_only image2d_t ") +
                                     identifier(parameter.name));
                continue;
            }
            const std::string type = typeName(parameter.type, 1);
            const std::string qualifier = parameter.written ? "global " : "global const ";
            parameters.push_back((isBuffer(parameter.name) ? qualifier + type + " *restrict " : type + " ") +
                                 identifier(parameter.name));
        }
        const std::array<std::int64_t, 3>& size = entry.dispatch.groupSize;
        line("__attribute__((reqd_work_group_size(" +
             printList({integer(size[0]), integer(size[1]), integer(size[2])}) + ")))");
        constexpr std::size_t width = 100;
        std::string head = "kernel void " + entry.dispatch.kernel + "(";
        for (const std::string& parameter : parameters) {
            if (head.size() + parameter.size() > width && !head.ends_with('(')) {
                line(head);
                head = "       ";
            }
            head += (head.ends_with('(') ? "" : " ") + parameter + (&parameter == &parameters.back() ? "" : ",");
        }
        printBraced(head + ")", [&] {
            // The alignment lets a GPU read four neighbouring cells at once.
            for (const Declare& local : entry.locals)
                line("local " + declarator(local) + " __attribute__((aligned(16)));");
            printBlock(entry.body);
        });
    }

    std::string spellAxis(GridAxis axis) override {
        static constexpr std::array queries{"get_global_id", "get_group_id", "get_local_id"};
        return "(" + indexType() + ")" + queries.at(static_cast<std::size_t>(axis.level)) + "(" +
               std::to_string(axis.dimension) + ")";
    }

    std::string preamble() override {
        std::string text = needs_.contains(Feature::Double) ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "";
        text += needs_.contains(Feature::HalfArithmetic) ? "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" : "";
        return text.empty() ? text : text + "\n";
    }

    void printBarrier(const Barrier& barrier) override {
        line(barrier.global ? "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);" : "barrier(CLK_LOCAL_MEM_FENCE);");
    }

    std::string typeName(Type type, int lanes) override {
        static constexpr std::array names{"char",  "uchar", "short",  "ushort", "int",    "uint", "long",
                                          "ulong", "float", "double", "half",   "ushort", "long"};
        if (type == Type::F64)
            needs_.insert(Feature::Double);
        return names.at(static_cast<std::size_t>(type)) + (lanes > 1 ? std::to_string(lanes) : "");
    }

    static std::string widthOf(const Expr& expr) { return expr->lanes > 1 ? std::to_string(expr->lanes) : ""; }

    static std::string imageSuffix(Type type) { return isFloating(type) ? "f" : isUnsigned(type) ? "ui" : "i"; }

    std::string coordinatesOf(const Expr& texel) {
        const auto asInt = [&](const Expr& subscript) {
            const bool isLong = isIndex(subscript) && program().kernel->indexType != Type::I32;
            return isLong ? "(int)" + print(subscript, Level::Prefix) : print(subscript);
        };
        return "(int2)(" + asInt(texel[1]) + ", " + asInt(texel[0]) + ")";
    }

    /// Without cl_khr_fp16, a half exists only in a buffer, and only these functions reach it.
    bool isStoredHalf(const Expr& expr) const {
        return expr->type == Type::F16 && !needs_.contains(Feature::HalfArithmetic);
    }

    std::string halfAddress(const Expr& cell) {
        const Expr offset = offsetInBuffer(cell);
        return cell->lanes == 1 ? print(offset) + ", " + identifier(cell->text)
                                : "0, " + identifier(cell->text) + " + " + print(offset, Level::Product);
    }

    /// A half from another buffer passes through a float too.
    static Expr valueToRound(const Expr& half) { return half->op == Op::Element ? castTo(half, Type::F32) : half[0]; }

    Text spellHalfConversion(const Expr& conversion) {
        const std::string width = widthOf(conversion);
        const Expr& from = conversion[0];
        const auto call = [&](const std::string& stem, const char* definition, const Expr& argument) {
            return Text{
                helper(stem + (width.empty() ? "" : "x" + width), fmt::format(fmt::runtime(definition), width)) + "(" +
                print(argument) + ")"};
        };
        if (from->type == Type::BF16)
            return {fmt::format("as_float{0}(convert_uint{0}({1}) << 16)", width, print(from))};
        if (conversion->type == Type::BF16)
            return call("to_bf16",
                        "ushort{0} $(float{0} x) {{\n"
                        "    const uint{0} bits = as_uint{0}(x);\n"
                        "    return convert_ushort{0}(select(bits + 0x7fffu + (bits >> 16 & 1u), bits | 0x400000u, "
                        "isnan(x)) >> 16);\n}}",
                        from);
        if (!isStoredHalf(from))
            return {"convert_" + typeName(conversion->type, conversion->lanes) +
                    (conversion->type == Type::F16 ? "_rte(" : "(") + print(from) + ")"};
        if (from->op == Op::Element)
            return {"vload_half" + width + "(" + halfAddress(from) + ")"};
        return call("round_f16",
                    "float{0} $(float{0} x) {{\n"
                    "    ushort{0} bits;\n"
                    "    vstore_half{0}_rte(x, 0, (private half *)&bits);\n"
                    "    return vload_half{0}(0, (private half *)&bits);\n}}",
                    from[0]);
    }

    Text spell(const Expr& expr) override {
        if ((expr->op == Op::Cast || expr->op == Op::Convert) && (isNarrow(expr->type) || isNarrow(expr[0]->type)))
            return spellHalfConversion(expr);
        if (expr->type == Type::F64)
            needs_.insert(Feature::Double);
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

    Text spellVector(const Expr& expr) override {
        const std::string type = typeName(expr->type, expr->lanes);
        switch (expr->op) {
        case Op::Element:
            if (image(expr->text) != nullptr)
                return {fmt::format("read_image{}({}, {}, {})", imageSuffix(expr->type), identifier(expr->text),
                                    helper("nearest", "constant sampler_t $ = CLK_NORMALIZED_COORDS_FALSE | "
                                                      "CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;"),
                                    coordinatesOf(expr))};
            return {isVectorVariable(expr) ? spellCell(expr)
                                           : "vload" + std::to_string(expr->lanes) + "(0, &" + spellCell(expr) + ")"};
        case Op::Broadcast:
        case Op::Gather: {
            std::vector<Expr> lanes;
            std::ranges::transform(expr->operands, std::back_inserter(lanes), explicitly);
            return {"(" + type + ")(" + printList(lanes) + ")", Level::Prefix};
        }
        case Op::Lane:
            // Only a texel's lane is picked by a variable.
            if (!constantOf(expr[1]))
                return {helper("channel_" + imageSuffix(expr->type),
                               fmt::format("{0} $({0}4 v, int c) {{ return c < 2 ? (c == 0 ? v.x : v.y) : "
                                           "(c == 2 ? v.z : v.w); }}",
                                           type)) +
                        "(" + printList(expr->operands) + ")"};
            return {print(expr[0], Level::Atom) + ".s" + std::string_view("0123456789abcdef").at(expr[1]->value)};
        case Op::Convert: return {"convert_" + type + "(" + print(expr[0]) + ")"};
        case Op::Blend: return {"select(" + printList({expr[2], expr[1], expr[0]}) + ")"};
        default: return spellOperator(expr);
        }
    }

    void printAssignmentLine(const Do& action, const Stmt& assignment) override {
        const Expr& target = assignment.target;
        if (target->op == Op::Element && image(target->text) != nullptr)
            line(fmt::format("write_image{}({}, {}, {});", imageSuffix(target->type), identifier(target->text),
                             coordinatesOf(target), print(assignment.value)));
        else if (isStoredHalf(target))
            line(fmt::format("vstore_half{}_rte({}, {});", widthOf(target), print(valueToRound(assignment.value)),
                             halfAddress(target)));
        else if (target->lanes > 1 && !isVectorVariable(target))
            line("vstore" + std::to_string(target->lanes) + "(" + print(assignment.value) + ", 0, &" +
                 spellCell(target) + ");");
        else
            Printer::printAssignmentLine(action, assignment);
    }

    void printPrefetch(const Expr& cell) override { line("prefetch(&" + spellCell(cell) + ", 1);"); }
};

} // namespace

Result<DeviceSource> emitOpenCl(const Program& program, const DeviceTarget& target) {
    return attempt([&] {
        const DeviceCode code = lowerWithStorage(
            program, target,
            {.bytes = target.vectorBytes, .mostLanes = mostLanes, .indexesLanes = false, .splitsWideVectors = false});
        return OpenClPrinter(program, code).printAll();
    });
}

} // namespace loopscope
