// storage and precision: marks that say what holds an array's cells. Neither changes the order of anything.

#include "transform/marks.h"
#include "transform/steps/steps.h"

#include <algorithm>

namespace loopscope::steps {
namespace {

const Variable& usedMemory(const Program& program, const Argument& argument) {
    const Variable& array = memoryNamed(program, argument.names[0]);
    if (!uses(program.body, array.name))
        refuse(message("%1 is not used inside the nest", array.name), array.name);
    return array;
}

/// The caller's array is converted to a copy, as for `layout`.
void checkCanBeCopied(const Program& program, const Variable& array) {
    if (array.role == Variable::Role::Array && !program.layouts.contains(array.name))
        checkCellsExist(array, program.body);
}

void checkImageCanHold(const Program& program, const Variable& array) {
    const auto narrowed = program.precisions.find(array.name);
    const Type type = narrowed == program.precisions.end() ? array.type : narrowed->second;
    if (type == Type::BF16)
        refuse(message("no image has bf16 channels; use f16 for %1, or a buffer", array.name), array.name);
    if (type == Type::F64)
        refuse(
            message("no image has channels of 64 bits; make %1 float, or first say \"precision %1 f16\"", array.name),
            array.name);
    if (bytesOf(type) > bytesOf(Type::I32))
        refuse(message("no image has channels of 64 bits, as the cells of %1 are", array.name), array.name);
}

void chooseStorage(Program& program, const Arguments& arguments) {
    const Variable& array = usedMemory(program, arguments[0]);
    const bool inImage = arguments[1].names[0] == "image";
    if (inImage) {
        if (array.extents.empty())
            refuse(message("%1 is a scalar, and an image holds an array", array.name), array.name);
        checkImageCanHold(program, array);
        checkCanBeCopied(program, array);
    }
    program.storages[array.name] = inImage ? Storage::Image : Storage::Buffer;
}

bool picksCells(const Program& program, const std::string& array) {
    bool found = false;
    for (const Placed& placed : leavesOf(program.body))
        visit(placed.node->leaf.body, [&](const Expr& expr) {
            found =
                found || (expr->op == Op::Element && std::ranges::any_of(expr->operands, [&](const Expr& subscript) {
                              return mentions(subscript, array);
                          }));
        });
    return found;
}

void choosePrecision(Program& program, const Arguments& arguments) {
    const Variable& array = usedMemory(program, arguments[0]);
    const Type type = arguments[1].names[0] == "f16" ? Type::F16 : Type::BF16;
    if (!isFloating(array.type))
        refuse(message("%1 holds integers, and only floating-point numbers can be rounded", array.name), array.name);
    if (array.storedAs)
        refuse(message("%1 is declared in %2 already; declare it as float to choose its precision here", array.name,
                       std::string(shortName(*array.storedAs))),
               array.name);
    if (array.role == Variable::Role::Array && array.extents.empty())
        refuse(message("%1 is a scalar of the caller's, and only arrays and temporaries can be narrowed", array.name),
               array.name);
    if (picksCells(program, array.name))
        refuse(message("%1 is used in a subscript, which rounding could move out of its array", array.name),
               array.name);
    checkCanBeCopied(program, array);
    program.precisions[array.name] = type;
    program.narrowArithmetic.erase(array.name);
    if (arguments[2].given()) {
        for (const std::string& other : program.narrowArithmetic)
            if (program.precisions.at(other) != type)
                refuse(message("the arithmetic on %1 is already in %2, and a nest computes in one narrow type", other,
                               std::string(shortName(program.precisions.at(other)))),
                       array.name);
        program.narrowArithmetic.insert(array.name);
    }
    if (const auto storage = program.storages.find(array.name);
        storage != program.storages.end() && storage->second == Storage::Image)
        checkImageCanHold(program, array);
    program.note = message("%1 is rounded to %2, which changes the result. Each measurement reports by how much.",
                           array.name, std::string(shortName(type)));
}

std::vector<const Variable*> arraysIn(const Program& program, const Placed& placed) {
    std::vector<const Variable*> arrays;
    for (const Variable& variable : program.kernel->variables)
        if (variable.role == Variable::Role::Array && !variable.extents.empty() &&
            uses(placed.node->body, variable.name))
            arrays.push_back(&variable);
    return arrays;
}

std::vector<Arguments> suggestOtherStorage(const Program& program, const Placed& placed) {
    std::vector<Arguments> offers;
    for (const Variable* array : arraysIn(program, placed)) {
        const auto storage = program.storages.find(array->name);
        const bool inImage = storage != program.storages.end() && storage->second == Storage::Image;
        offers.push_back({nameArgument(array->name), nameArgument(inImage ? "buffer" : "image")});
    }
    return offers;
}

std::vector<Arguments> suggestHalves(const Program& program, const Placed& placed) {
    std::vector<Arguments> offers;
    for (const Variable* array : arraysIn(program, placed))
        if (isFloating(array->type) && !program.precisions.contains(array->name))
            offers.push_back({nameArgument(array->name), nameArgument("f16"), {}});
    return offers;
}

} // namespace

StepDescription storage() {
    return {.name = "storage",
            .title = message("Storage"),
            .help = message("Keeps an array in a buffer or an image on a compute device. A texel holds four neighbours "
                            "along the last axis. The conversion is timed apart, and the CPU ignores this step."),
            .example = "storage B image",
            .parameters = {{.kind = Kind::Array, .label = message("Array")},
                           {.kind = Kind::Choice, .label = message("Memory"), .choices = {"image", "buffer"}}},
            .reshape = chooseStorage,
            .suggest = suggestOtherStorage,
            .otherNames = {"image", "texture", "buffer"}};
}

StepDescription precision() {
    return {
        .name = "precision",
        .title = message("Precision"),
        .help = message("Stores an array in 16 bits, so that every value in it is rounded. With \"arithmetic\", the "
                        "sums and products of its values are too. This changes the result; the error is reported."),
        .example = "precision B f16",
        .parameters = {{.kind = Kind::Array, .label = message("Array")},
                       {.kind = Kind::Choice, .label = message("Type"), .choices = {"f16", "bf16"}},
                       {.kind = Kind::Flag, .label = message("Arithmetic"), .keyword = "arithmetic", .optional = true}},
        .reshape = choosePrecision,
        .suggest = suggestHalves,
        .otherNames = {"half", "fp16", "f16", "bf16"}};
}

} // namespace loopscope::steps
