// GLSL 4.50 compute shaders for Vulkan: one text for all entry points, with parameters as ShaderInterface lays them
// out.

#include "emit/glsl_expressions.h"
#include "emit/glsl_grid.h"
#include "emit/glsl_vectors.h"
#include "ir/shader_interface.h"
#include "lower/shared_loads.h"
#include "lower/storage.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope {
namespace {

using glsl::asNumber;
using glsl::asTest;

/// Those of OpenCL, so that a schedule maps to the same grid on both.
constexpr int mostLanes = 16;

void makeTests(Stmt& stmt) {
    if (stmt.condition)
        stmt.condition = asTest(stmt.condition);
    std::ranges::for_each(stmt.then, makeTests);
    std::ranges::for_each(stmt.otherwise, makeTests);
}

/// An `if` takes only a `bool`.
void makeConditionsTests(Block& body) {
    forEachCode(body, [](Code& code) {
        if (auto* branch = code.as<If>())
            branch->condition = asTest(branch->condition);
        else if (auto* action = code.as<Do>())
            makeTests(action->stmt);
    });
}

bool hasGlobalBarrier(const Block& body) {
    bool found = false;
    forEachCode(body, [&](const Code& code) { found = found || (code.as<Barrier>() && code.as<Barrier>()->global); });
    return found;
}

class GlslPrinter : public glsl::ExpressionPrinter {
public:
    GlslPrinter(const Program& program, const DeviceCode& code) : ExpressionPrinter(program, code), plan_(code.plan) {
        alias(glsl::groupsAlongX, "int(gl_NumWorkGroups.x)");
    }

private:
    void printEntryPoint(const DeviceCode::EntryPoint& entry) override {
        const Launch::Dispatch& dispatch = entry.dispatch;
        const ShaderInterface shader(dispatch);
        line(fmt::format("#if {} == {} // {}", shaderEntryMacro, shaderEntryNumber(plan_, dispatch.kernel),
                         dispatch.kernel));
        line(fmt::format("layout(local_size_x = {}, local_size_y = {}, local_size_z = {}) in;", dispatch.groupSize[0],
                         dispatch.groupSize[1], dispatch.groupSize[2]));
        const bool sharesWrites = hasGlobalBarrier(entry.body);
        for (std::size_t binding = 0; binding < shader.memory.size(); ++binding) {
            const Launch::Parameter& parameter = *shader.memory[binding];
            line(parameter.kind == Launch::Parameter::Kind::Image
                     ? imageDeclaration(parameter, binding)
                     : bufferDeclaration(parameter, binding, sharesWrites));
        }
        printValues(fmt::format("layout(binding = {}, std140) uniform ls_MoreValues", shader.memory.size()),
                    shader.uniform);
        printValues("layout(push_constant) uniform ls_Values", shader.pushed);
        for (const Declare& local : entry.locals)
            line("shared " + declarator(local) + ";");
        printBraced("void main()", [&] { printBlock(entry.body); });
        line("#endif");
    }

    std::string bufferDeclaration(const Launch::Parameter& buffer, std::size_t binding, bool sharesWrites) {
        const char* qualifier = !buffer.written ? "readonly " : sharesWrites ? "coherent " : "";
        return fmt::format("layout(binding = {0}, std430) restrict {1}buffer ls_Buffer{0} {{ {2} {3}[]; }};", binding,
                           qualifier, storedTypeName(buffer.type), identifier(buffer.name));
    }

    /// Reads go through the texture unit, as they do in OpenCL.
    std::string imageDeclaration(const Launch::Parameter& parameter, std::size_t binding) {
        needs_.insert(Feature::Images);
        const Type type = image(parameter.name)->type;
        const bool isReal = isFloating(type) && type != Type::BF16;
        const std::string prefix = isReal ? "" : isUnsigned(type) || type == Type::BF16 ? "u" : "i";
        if (!parameter.written)
            return fmt::format("layout(binding = {}) uniform {}sampler2D {};", binding, prefix,
                               identifier(parameter.name));
        return fmt::format("layout(binding = {}, rgba{}{}) uniform restrict writeonly {}image2D {};", binding,
                           8 * bytesOf(type),
                           isReal          ? "f"
                           : prefix == "u" ? "ui"
                                           : "i",
                           prefix, identifier(parameter.name));
    }

    void printValues(const std::string& head, const ShaderInterface::Block& block) {
        if (block.values.empty())
            return;
        line(head + " {");
        for (const ShaderInterface::Value& value : block.values)
            line("    " + typeName(value.type, 1) + " " + identifier(value.parameter->name) + ";");
        line("};");
    }

    std::string preamble() override {
        static const std::map<Feature, const char*> extensions{
            {Feature::HalfArithmetic, "GL_EXT_shader_explicit_arithmetic_types_float16"},
            {Feature::Integer64, "GL_EXT_shader_explicit_arithmetic_types_int64"},
            {Feature::Storage8, "GL_EXT_shader_8bit_storage"},
            {Feature::Storage16, "GL_EXT_shader_16bit_storage"}};
        std::string text = "#version 450\n";
        for (const auto& [feature, extension] : extensions)
            if (needs_.contains(feature))
                text += fmt::format("#extension {} : require\n", extension);
        return text +
               fmt::format("\n// Compile this once for each entry point, with its number as {0}.\n"
                           "#ifndef {0}\n#define {0} 0\n#endif\n\n",
                           shaderEntryMacro) +
               library_.text();
    }

    void printBarrier(const Barrier& barrier) override {
        if (barrier.global)
            line("memoryBarrierBuffer();");
        line("barrier();");
    }

    void printDeclaration(const Declare& declaration, const Expr& first, const std::function<void()>& inside) override {
        Printer::printDeclaration(declaration, first ? asNumber(first) : first, inside);
    }

    void printAssignmentLine(const Do& /*action*/, const Stmt& assignment) override {
        const Expr& target = assignment.target;
        const Expr& value = assignment.value;
        if (image(target->text) != nullptr)
            return line("imageStore(" + identifier(target->text) + ", " + spellTexel(target) + ", " + print(value) +
                        ");");
        const bool isNarrow = heldBytes(target->type) > bytesOf(target->type);
        if (isNarrow && isBuffer(target->text))
            return line(spellCell(target) + " = " + spellStored(value) + ";");
        const bool isCompound = assignment.compound && !isNarrow && value->op >= Op::Add && value->op <= Op::BitXor &&
                                value->op != Op::Mod && value[0] == target;
        line(printAssignment({target, isCompound ? withOperands(value, {target, asNumber(value[1])}) : asNumber(value),
                              isCompound}) +
             ";");
    }

    /// GLSL cannot prefetch.
    void printPrefetch(const Expr& /*cell*/) override { line(";"); }

    const LaunchPlan& plan_;
};

/// Narrow cells take more room in shared memory than lowering has counted.
void countSharedBytes(std::vector<Launch>& launches, const DeviceCode& code, const GlslPrinter& printer) {
    for (Launch& launch : launches) {
        countSharedBytes(launch.body, code, printer);
        for (const DeviceCode::EntryPoint& entry : code.entryPoints) {
            if (!launch.dispatch || launch.dispatch->kernel != entry.dispatch.kernel)
                continue;
            for (const Declare& local : entry.locals) {
                std::int64_t cells = local.lanes;
                for (const Expr& extent : local.extents)
                    cells *= evaluate(extent, {});
                launch.dispatch->localBytes += cells * (printer.heldBytes(local.type) - bytesOf(local.type));
            }
        }
    }
}

} // namespace

Result<DeviceSource> emitGlsl(const Program& program, const DeviceTarget& target) {
    return attempt([&] {
        DeviceCode code = lowerWithStorage(
            program, target,
            {.bytes = target.vectorBytes, .mostLanes = mostLanes, .indexesLanes = false, .splitsWideVectors = false});
        shareLoads(code);
        glsl::foldLongGrids(code);
        glsl::narrowVectors(code);
        for (DeviceCode::EntryPoint& entry : code.entryPoints)
            makeConditionsTests(entry.body);
        GlslPrinter printer(program, code);
        DeviceSource source = printer.printAll();
        countSharedBytes(source.plan.launches, code, printer);
        return source;
    });
}

} // namespace loopscope
