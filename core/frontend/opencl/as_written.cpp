// What it takes to launch a kernel as it is written.
#include "frontend/opencl/lift.h"
#include "frontend/usage.h"
#include "ir/expr_text.h"
#include "ir/index.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Kind = EntryParameter::Kind;

std::string imageName(const EntryParameter& parameter) {
    return parameter.name + " image";
}

/// Copies between an image and the array that holds its texels.
Launch conversionOf(const EntryParameter& image, const Grid& grid, bool fills) {
    const std::vector<Expr>& extents = grid.lengths.at(image.name);
    return {.dispatch = Launch::Dispatch{.kernel = fills ? "loopscope_fill_image" : "loopscope_read_image",
                                         .groups = {extents[0], extents[1]},
                                         .groupSize = {},
                                         .converts = true,
                                         .parameters = {{Kind::Buffer, image.name, image.type, fills, !fills},
                                                        {Kind::Image, imageName(image), image.type, !fills, fills}}}};
}

std::string conversionKernels(Type channel) {
    return fmt::format(R"(
kernel void loopscope_fill_image(global const {0}4 *texels_, write_only image2d_t image_) {{
  write_image{1}(image_, (int2)(get_global_id(0), get_global_id(1)), texels_[get_global_id(1) * get_global_size(0) + get_global_id(0)]);
}}
kernel void loopscope_read_image(global {0}4 *texels_, read_only image2d_t image_) {{
  texels_[get_global_id(1) * get_global_size(0) + get_global_id(0)] = read_image{1}(image_, (int2)(get_global_id(0), get_global_id(1)));
}}
)",
                       channel == Type::F32   ? "float"
                       : channel == Type::I32 ? "int"
                                              : "uint",
                       channel == Type::F32   ? "f"
                       : channel == Type::I32 ? "i"
                                              : "ui");
}

/// The sizes that a value is made of, through the variables that hold them.
void addSizesIn(const Node& value, const Kernel& kernel, Expr& longest) {
    for (const Declaration* variable : mentionedIn(value)) {
        const Variable* size =
            variable->storage == Declaration::Storage::Parameter ? kernel.find(variable->name) : nullptr;
        if (size != nullptr && size->role == Variable::Role::Size)
            longest = maximum(longest, named(size->name));
        else if (variable->type.isInteger() && !mentionedIn(variable->initialiser).contains(variable))
            addSizesIn(variable->initialiser, kernel, longest);
    }
}

/// Takes each loop to be as long as the largest size in its condition.
Expr workOf(const Node& code, const Kernel& kernel, int calls = 0) {
    Expr work = code.helper != nullptr && calls < 3 ? workOf(code.helper->body, kernel, calls + 1) : integer(1);
    for (const Node& child : code.children)
        if (const Expr inner = workOf(child, kernel, calls); !constantOf(inner))
            work = maximum(work, inner);
    if (!code.isLoop())
        return work;
    Expr trips = integer(1);
    addSizesIn(code[code.kind == Node::Kind::While ? 0 : 1], kernel, trips);
    return work * trips;
}

} // namespace

void planLaunch(const Entry& entry, const Grid& grid, OpenClOrigin& origin) {
    Launch::Dispatch dispatch{.kernel = entry.function->name, .groupSize = {}};
    if (!grid.local.empty())
        dispatch.groupSize = {1, 1, 1};
    std::ranges::copy(grid.local, dispatch.groupSize.begin());
    for (std::size_t axis = 0; axis < grid.global.size(); ++axis)
        dispatch.groups.at(axis) = grid.groups(axis);
    for (const CXCursor array : entry.localArrays)
        dispatch.localBytes += clang_Type_getSizeOf(clang_getCursorType(array));

    LaunchPlan& plan = origin.plan;
    std::vector<Launch> after;
    for (const EntryParameter& parameter : entry.parameters) {
        Launch::Parameter& passed = dispatch.parameters.emplace_back(Launch::Parameter{
            .kind = parameter.kind, .name = parameter.name, .type = parameter.type, .written = !parameter.isConst});
        if (parameter.kind == Kind::Local)
            passed.localBytes =
                grid.lengths.at(parameter.name)[0] * std::int64_t{parameter.lanes} * bytesOf(parameter.type);
        if (parameter.kind != Kind::Image)
            continue;
        if (plan.images.empty())
            origin.source += conversionKernels(parameter.type);
        const std::vector<Expr>& extents = grid.lengths.at(parameter.name);
        passed.name = imageName(parameter);
        passed.read = parameter.isConst;
        plan.images.push_back({passed.name, parameter.type, extents[0], extents[1]});
        plan.launches.push_back(conversionOf(parameter, grid, true));
        if (!parameter.isConst)
            after.push_back(conversionOf(parameter, grid, false));
    }
    plan.launches.push_back({.dispatch = std::move(dispatch)});
    plan.launches.insert(plan.launches.end(), after.begin(), after.end());
    plan.needs = entry.needs;
    origin.global = grid.global;
    origin.launchText = launchText(grid.text);
}

Kernel unlifted(const Entry& entry, const Grid& grid, OpenClOrigin& origin) {
    std::vector<Expr> counts = grid.global;
    for (const auto& [name, extents] : grid.lengths)
        counts.insert(counts.end(), extents.begin(), extents.end());
    for (const Expr& count : counts)
        origin.sizeRules.push_back(
            {compare(Op::Ge, count, integer(1)), message("In its launch size, %1 must be at least 1.", toText(count))});

    Kernel kernel{.name = entry.function->name};
    for (const std::string& size : grid.ownSizes)
        kernel.variables.push_back({.name = size, .role = Variable::Role::Size, .type = Type::I32});
    for (const EntryParameter& parameter : entry.parameters) {
        // Halves are held as their bits.
        Variable variable{.name = parameter.name,
                          .type = parameter.type == Type::F16 ? Type::U16 : parameter.type,
                          .isConst = parameter.isConst};
        if (parameter.kind == Kind::Local)
            continue;
        if (parameter.kind != Kind::Value) {
            const std::vector<Expr>& extents = grid.lengths.at(parameter.name);
            variable.extents.assign(extents.rbegin(), extents.rend());
        }
        if (parameter.lanes > 1)
            variable.extents.push_back(integer(parameter.lanes));
        if (variable.extents.empty())
            variable.role =
                std::ranges::any_of(counts, [&](const Expr& count) { return mentions(count, variable.name); })
                    ? Variable::Role::Size
                    : Variable::Role::Scalar;
        kernel.variables.push_back(std::move(variable));
    }
    kernel.indexType = Type::I64;
    origin.workOfItem = workOf(entry.function->body, kernel);
    return kernel;
}

} // namespace loopscope::frontend
