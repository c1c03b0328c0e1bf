#include "device/as_written.h"

#include "ir/opencl_origin.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::device {
namespace {

using runner::Argument;
using runner::Job;
using Kind = Launch::Parameter::Kind;

/// The bits of the halves from 1/8 to 1.
constexpr runner::Interval tameHalves{0x3000, 0x3c00};

const Launch::Dispatch& ownDispatchOf(const OpenClOrigin& origin) {
    return *std::ranges::find_if(origin.plan.launches, [](const Launch& each) {
                return !each.dispatch->converts;
            })->dispatch;
}

/// The kernel wants its parameters even where it never uses them.
void addUnusedParameters(const OpenClOrigin& origin, Job& job) {
    for (const Launch::Parameter& parameter : ownDispatchOf(origin).parameters) {
        if (std::ranges::count(job.arguments, parameter.name, &Argument::name) > 0)
            continue;
        if (parameter.kind == Kind::Value)
            job.arguments.push_back({parameter.name, Variable::Role::Scalar, parameter.type});
        else if (parameter.kind == Kind::Buffer)
            job.arguments.push_back({parameter.name, Variable::Role::Array, parameter.type, {integer(1)}});
    }
}

void noteRounding(const OpenClOrigin& origin, const Values& sizes, std::vector<Message>& notes) {
    for (std::size_t axis = 0; axis < origin.global.size(); ++axis) {
        const std::int64_t local = ownDispatchOf(origin).groupSize.at(axis);
        if (const std::int64_t items = evaluate(origin.global[axis], sizes); local > 0 && items % local != 0)
            notes.push_back(message("The %1 work-items along %2 are rounded up to %3, for whole groups of %4.", items,
                                    std::string(1, "xyz"[axis]), (items / local + 1) * local, local));
    }
}

/// Such a parameter may well be a stride or a count, which test data does not suit.
void noteUnsetIntegers(const Job& job, std::vector<Message>& notes) {
    std::vector<std::string> names;
    for (const Argument& argument : job.arguments)
        if (argument.role == Variable::Role::Scalar && !isFloating(argument.type) && !argument.value)
            names.push_back(argument.name);
    if (!names.empty())
        notes.push_back(message("These integers are no part of the launch size and have not been set, so they get "
                                "small test values: %1.",
                                fmt::to_string(fmt::join(names, ", "))));
}

/// The other variant runs on this one's arrays.
void addBaseline(const Kernel& other, Job& job) {
    if (!other.openCl)
        return;
    const auto refuse = [](const Message& why) {
        fail(Failure::Kind::Input, message("This variant cannot be compared with the first one: %1.", why));
    };
    for (const Variable* theirs : other.arguments()) {
        const auto ours = std::ranges::find(job.arguments, theirs->name, &Argument::name);
        if (isConstantOfFile(other, *theirs))
            continue;
        if (ours == job.arguments.end() || ours->type != theirs->type)
            return refuse(message("it has no %1 of type %2", theirs->name, std::string(cName(theirs->type))));
        if (theirs->role == Variable::Role::Size && ours->role != Variable::Role::Size)
            refuse(message("its launch size does not use %1", theirs->name));
    }
    for (const Argument& ours : job.arguments) {
        const Variable* theirs = other.find(ours.name);
        const auto count = [&](const std::vector<Expr>& extents) {
            return runner::elementsOf(runner::shapeOf(extents, job.timed.sizes));
        };
        if (theirs != nullptr && theirs->role == Variable::Role::Array && count(theirs->extents) > count(ours.extents))
            refuse(message("%1 holds %2 numbers here, and %3 there", ours.name, count(ours.extents),
                           count(theirs->extents)));
    }
    job.baseline = {other.openCl->source, other.openCl->plan, other.openCl->buildOptions};
}

} // namespace

bool runsAsWritten(const Program& program, Device::Kind kind) {
    return program.kernel->openCl != nullptr && program.steps.empty() && kind == Device::Kind::OpenCl;
}

bool isConstantOfFile(const Kernel& kernel, const Variable& argument) {
    return kernel.openCl != nullptr && !isUnlifted(kernel) && argument.role != Variable::Role::Size &&
           std::ranges::count(ownDispatchOf(*kernel.openCl).parameters, argument.name, &Launch::Parameter::name) == 0;
}

DeviceSource sourceAsWritten(const Kernel& kernel) {
    const OpenClOrigin& origin = *kernel.openCl;
    DeviceSource code{.source = {origin.source, std::vector<Listing::Line>(std::ranges::count(origin.source, '\n'))},
                      .plan = origin.plan,
                      .notes = {message("This is the kernel as it is written, launched with %1.", origin.launchText)}};
    if (!origin.plan.images.empty())
        code.notes.push_back(message("Two small kernels are added to fill and read its images. They count towards "
                                     "the code's size, and are timed apart."));
    return code;
}

void describeArguments(const Kernel& kernel, Job& job) {
    if (!kernel.openCl)
        return;
    for (Argument& argument : job.arguments) {
        if (const auto table = kernel.openCl->tables.find(argument.name); table != kernel.openCl->tables.end()) {
            argument.contents = table->second;
            argument.isTable = true;
        }
        if (!isUnlifted(kernel))
            continue;
        argument.written = argument.role == Variable::Role::Array && !kernel.find(argument.name)->isConst;
        argument.positive = !isFloating(argument.type); // They may be subscripts or divisors.
    }
    for (const Launch::Parameter& parameter : ownDispatchOf(*kernel.openCl).parameters)
        if (parameter.type == Type::F16)
            job.timed.ranges[parameter.name] = tameHalves;
}

void prepareAsWritten(const Kernel& kernel, const MeasureOptions& options, Job& job, std::vector<Message>& notes) {
    const OpenClOrigin& origin = *kernel.openCl;
    job.compilerFlags = origin.buildOptions;
    job.callsInexactMath = job.callsInexactMath || origin.roundsFreely;
    if (!isUnlifted(kernel))
        addUnusedParameters(origin, job);
    if (job.goal == Job::Goal::Build)
        return;
    noteRounding(origin, job.timed.sizes, notes);
    if (!isUnlifted(kernel))
        return;
    noteUnsetIntegers(job, notes);
    if (options.baseline && options.baseline.get() != &kernel)
        addBaseline(*options.baseline, job);
}

} // namespace loopscope::device
