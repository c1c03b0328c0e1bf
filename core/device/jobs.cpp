#include "device/jobs.h"

#include "device/as_written.h"
#include "device/compute_api.h"
#include "device/data_needs.h"
#include "device/device_profile.h"
#include "device/library_line.h"
#include "device/limits.h"
#include "device/narrowed_job.h"
#include "device/npy.h"
#include "device/product_job.h"
#include "device/sizes.h"
#include "device/work.h"
#include "ir/letters.h"
#include "ir/opencl_origin.h"
#include "ir/own_text.h"
#include "runner/arrays.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <sstream>

namespace loopscope::device {
namespace {

using runner::Argument;
using runner::Job;

constexpr int mostThreads = 1024;

bool canHold(Type type, double value) {
    return runner::withType(type, [&]<class T>(T) {
        const auto exact = static_cast<long double>(value);
        return exact >= std::numeric_limits<T>::lowest() && exact <= std::numeric_limits<T>::max() &&
               (isFloating(type) || value == std::trunc(value));
    });
}

Argument* findArgument(Job& job, const std::string& name) {
    const auto found = std::ranges::find(job.arguments, name, &Argument::name);
    return found == job.arguments.end() ? nullptr : &*found;
}

void applyValues(const Kernel& kernel, const MeasureOptions& options, Job& job) {
    for (const Variable* argument : kernel.arguments())
        if (isConstantOfFile(kernel, *argument) &&
            (options.scalars.contains(argument->name) || options.inputs.contains(argument->name)))
            fail(Failure::Kind::Input, message("%1 is a constant of the file. Change it there.", argument->name));
    for (const auto& [name, value] : options.scalars) {
        Argument* scalar = findArgument(job, name);
        if (scalar == nullptr || scalar->role == Variable::Role::Size || !scalar->extents.empty())
            fail(Failure::Kind::Input, message("%1 has no scalar %2.", kernel.name, name));
        if (!canHold(scalar->type, value) && !(isFloating(scalar->type) && std::isinf(value)))
            fail(Failure::Kind::Input, message("The scalar %1 is %2, which its type %3 cannot hold.", name,
                                               fmt::to_string(value), std::string(cName(scalar->type))));
        scalar->value = value;
    }
    for (const auto& [name, path] : options.inputs) {
        Argument* array = findArgument(job, name);
        if (array == nullptr || array->role == Variable::Role::Size)
            fail(Failure::Kind::Input, message("%1 has no array %2.", kernel.name, name));
        array->contents = readNpy(path, *kernel.find(name), runner::shapeOf(array->extents, job.timed.sizes));
    }
}

bool mentionsPlainChar(std::string text) {
    std::ranges::replace_if(text, std::not_fn(isWordLetter), ' ');
    std::istringstream words(text);
    for (std::string word, before; words >> word; before = word)
        if (word == "char" && !before.ends_with("signed"))
            return true;
    return false;
}

/// The original spells its arrays' types as they were read here, so its check cannot tell.
bool dependsOnSignOfChar(const Kernel& kernel) {
    const std::string& original = kernel.referenceSource;
    const auto hasBytes = [](const Variable& each) {
        return each.type == (std::is_signed_v<char> ? Type::I8 : Type::U8);
    };
    return mentionsPlainChar(original.substr(std::min(original.find(ownTextMark), original.size()))) ||
           (std::ranges::any_of(kernel.variables, hasBytes) && mentionsPlainChar(kernel.source.text));
}

Values sizesFor(const Program& program, Values sizes) {
    for (const auto& [name, value] : program.fixedSizes)
        if (const std::int64_t given = sizes.emplace(name, value).first->second; given != value)
            fail(Failure::Kind::Input,
                 message("The size %1 is %2, but the steps have specialized it to %3.", name, given, value));
    return sizes;
}

std::vector<Argument> argumentsOf(const Kernel& kernel) {
    std::vector<Argument> arguments;
    for (const Variable* variable : kernel.arguments())
        arguments.push_back(
            {.name = variable->name,
             .role = variable->role,
             .type = variable->type,
             .extents = variable->extents,
             .written = kernel.writes(variable->name),
             .storedAs = variable->storedAs,
             .value = variable->role == Variable::Role::Scalar ? variable->suggestedValue : std::nullopt});
    return arguments;
}

void addCode(const Program& program, const Device& device, const MeasureOptions& options, Job& job,
             std::vector<Message>& notes, std::vector<Listing::Line>* lines) {
    if (device.kind == Device::Kind::Cpu)
        requireLifted(*program.kernel, message("It cannot run on the CPU."));
    job.device = device.ownId();
    job.wantsMachineCode = options.machineCode;
    job.brief = options.brief;
    if (device.kind == Device::Kind::Cpu) {
        CpuCode code = *emitCpu(program, {.vectorBytes = device.vectorBytes, .dots = device.dots});
        job.products = std::move(code.products);
        job.source = std::move(code.standalone);
        job.compilerFlags = options.compilerFlags;
        if (lines != nullptr)
            *lines = std::move(code.standaloneLines);
        return;
    }
    DeviceTarget target = targetOf(device);
    target.prefersImages = options.profile && options.profile->prefersImages;
    DeviceSource code = *deviceSourceOf(program, device.kind, target);
    job.source = std::move(code.source.text);
    job.plan = std::move(code.plan);
    notes.insert(notes.end(), code.notes.begin(), code.notes.end());
    if (runsAsWritten(program, device.kind))
        prepareAsWritten(*program.kernel, options, job, notes);
}

} // namespace

Device within(Device device, const DeviceProfile* profile) {
    if (profile != nullptr) {
        device.limits = stricter(device.limits, profile->limits);
        device.vectorBytes = std::min(device.vectorBytes, profile->vectorBytes.value_or(device.vectorBytes));
    }
    return device;
}

DeviceTarget targetOf(const Device& device) {
    DeviceTarget target{.vectorBytes = device.vectorBytes, .dots = device.dots};
    const auto take = [](std::int64_t& value, std::int64_t limit) { value = limit > 0 ? limit : value; };
    take(target.maxGroupSize, device.limits.groupSize);
    for (std::size_t axis = 0; axis < 3; ++axis)
        take(target.maxGroupExtents[axis], device.limits.groupExtents[axis]);
    return target;
}

Result<DeviceSource> deviceSourceOf(const Program& program, Device::Kind kind, const DeviceTarget& target) {
    return attempt([&] {
        if (runsAsWritten(program, kind))
            return sourceAsWritten(*program.kernel);
        requireLifted(*program.kernel, message("There is no %1 for it.", apiOf(kind).language));
        return *apiOf(kind).print(program, target);
    });
}

Message forcedNote() {
    return message("A refused step was forced. Results may be wrong, even where checks pass.");
}

Job jobForOriginal(const Kernel& kernel, const Values& sizes) {
    Job job{.goal = Job::Goal::TimeOriginal,
            .arguments = argumentsOf(kernel),
            .referenceSource = kernel.referenceSource,
            .timed = {sizes, rangesOfData(kernel, sizes)}};
    markDataNeeds(kernel, job);
    describeArguments(kernel, job);
    return job;
}

Job jobFor(const Program& program, const Device& device, const MeasureOptions& options, std::vector<Message>& notes,
           std::vector<Listing::Line>* lines) {
    if (options.threads < 0 || options.threads > mostThreads)
        fail(Failure::Kind::Input,
             message("The number of threads is %1, but has to be between 1 and %2.", options.threads, mostThreads));
    if (!std::isfinite(options.budgetSeconds) || options.budgetSeconds < 0)
        fail(Failure::Kind::Input, message("The time budget has to be a number of seconds, not below zero."));
    if (std::isnan(options.abandonSeconds) || options.abandonSeconds < 0)
        fail(Failure::Kind::Input,
             message("The time after which a run is stopped has to be a number of seconds, not below zero."));
    requireSense(options.pacing);
    const Kernel& kernel = *program.kernel;
    const Values sizes = sizesFor(program, options.sizes);
    const SizeRules rules(kernel);
    requireRunnableSizes(kernel, rules, sizes, device.host);

    Job job = jobForOriginal(kernel, sizes);
    job.goal = Job::Goal::Measure;
    job.threads = options.threads;
    job.reassociates = program.reassociates;
    addStorageAndPrecision(program, device, job, notes);
    job.wantsTimeline = options.timeline;
    job.wantsStartUp = options.startUp;
    job.budgetSeconds = options.budgetSeconds;
    job.pacing = options.pacing;
    job.abandonSeconds = options.abandonSeconds;
    job.wantsSnapshots = !options.dumpFolder.empty();
    applyValues(kernel, options, job);
    addCode(program, device, options, job, notes, lines);
    addProducts(program, device, job, notes);
    for (const Rung& check : isUnlifted(kernel) ? std::vector<Rung>() : checkSizes(program, rules, sizes))
        job.checks.push_back({check.sizes, rangesOfData(kernel, check.sizes),
                              check.iterations > 5e5 || bytesOfArrays(kernel, check.sizes) > 2e6});

    for (const Variable& array : kernel.variables) {
        if (array.rowPointers)
            notes.push_back(
                message("The rows of %1 are measured side by side in one block; yours may be scattered.", array.name));
        if (!array.fields.empty() && std::ranges::count(kernel.variables, array.spelling, &Variable::spelling) > 1)
            notes.push_back(
                message("%1 is timed in a copy of %2 of its own, so it shares no cache lines with the other fields.",
                        array.name, array.spelling));
    }
    if (device.isRemote() && std::is_signed_v<char> == (device.host.architecture == "aarch64") &&
        dependsOnSignOfChar(kernel))
        notes.push_back(
            message("Plain char is signed on x86 and unsigned on Arm, so the source means one thing here and "
                    "another on %1. Write `signed char` or `unsigned char`.",
                    device.host.name));
    if (program.forced)
        notes.push_back(forcedNote());
    if (job.reassociates)
        notes.push_back(message("Sums may be reordered, so results are compared to rounding and not bit for bit."));
    if (options.library)
        addLibraryLine(program, device, options, job, notes);
    return job;
}

Job jobForBuild(const Program& program, const Device& device, const MeasureOptions& options,
                std::vector<Message>& notes, std::vector<Listing::Line>* lines) {
    Job job{.goal = Job::Goal::Build,
            .arguments = argumentsOf(*program.kernel),
            .timed = {sizesFor(program, options.sizes)}};
    addCode(program, device, options, job, notes, lines);
    return job;
}

} // namespace loopscope::device
