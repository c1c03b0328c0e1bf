// Reads the kernel, applies the steps, and holds what the options name against the kernel's variables.
#include "input.h"

#include "device/bench.h"
#include "device/jobs.h"
#include "device/npy.h"
#include "device/sizes.h"
#include "document_input.h"
#include "frontend/opencl_file.h"
#include "output.h"
#include "profiles.h"
#include "saved/options.h"
#include "transform/schedule.h"

#include <algorithm>
#include <charconv>

namespace loopscope::cli {
namespace {

std::shared_ptr<const Kernel> kernelOf(const Options& options, const std::string& text) {
    const ReadOptions reading = readOptionsOf(options);
    const std::string path = sourcePathOf(options);
    const auto kernel = readKernel(path, text, reading);
    if (kernel)
        return *kernel;
    Failure failure = kernel.failure();
    if (failure.isOverLimit())
        fail(failure);
    std::vector<std::string> usable;
    for (const NestCandidate& nest : listNests(path, text, reading))
        if (!nest.obstacle)
            usable.push_back(nest.function);
    // A kernel of a .cl file most often lacks only its launch size, and then so do the others.
    if (isOpenClPath(path) && usable.size() > 1 && reading.function.empty())
        failure.message =
            message("%1\nWith --function, choose among the kernels: %2.", failure.message, joined(usable));
    else if (!isOpenClPath(path) && !usable.empty())
        failure.message = message("%1 With --function, these open: %2. `loopscope-cli nests` tells more.",
                                  failure.message, joined(usable));
    fail(failure);
}

std::vector<Step> stepsOf(const Options& options) {
    std::vector<Step> steps = *parseSchedule(scheduleOf(options), scheduleNameOf(options));
    std::ranges::move(*parseSchedule(typedSteps(options), typedStepsName), std::back_inserter(steps));
    return steps;
}

std::string optionFor(const Variable& argument) {
    return argument.role == Variable::Role::Size ? "--size" : argument.extents.empty() ? "--set" : "--load";
}

std::int64_t sizeOf(const Setting& setting) {
    const auto& [variable, text] = setting;
    const int bits = 8 * bytesOf(variable->type) - (isUnsigned(variable->type) ? 0 : 1);
    const auto most = static_cast<std::int64_t>((std::uint64_t{1} << std::min(bits, 63)) - 1);
    const std::int64_t least = isUnsigned(variable->type) ? 0 : -most - 1;
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || value < least || value > most)
        fail(Failure::Kind::Input, message("--size: %1 is '%2', but must be a whole number that fits its type, %3.",
                                           variable->name, text, std::string(cName(variable->type))));
    return value;
}

Values sizesOf(const Options& options, const Program& program) {
    Values sizes;
    for (const Setting& setting : readSettings("--size", options.sizes, *program.kernel))
        sizes[setting.variable->name] = sizeOf(setting);
    device::requireKnownSizes(*program.kernel, sizes);
    for (const auto& [name, value] : program.fixedSizes)
        if (sizes.emplace(name, value).first->second != value)
            fail(Failure::Kind::Input,
                 message("--size: %1 is %2, but `specialize` has fixed it at %3.", name, sizes[name], value));
    return sizes;
}

/// As in the window, a document's sizes give way to all others, and to those that follow from a loaded array.
void addDocumentSizes(Values& sizes, const Options& options, const Kernel& kernel) {
    std::map<std::string, std::string> files = storedRunOptions(options, kernel).inputs;
    for (const std::string& text : options.inputs) {
        const auto [array, file] = readSetting("--load", text, kernel);
        files[array->name] = file;
    }
    sizes = device::sizesFromFiles(kernel, files, sizes);
    for (const auto& [name, value] : options.document->sizes)
        if (const Variable* size = kernel.find(name); size != nullptr && size->role == Variable::Role::Size)
            sizes.emplace(name, value);
}

} // namespace

void Input::note(const std::string& text) {
    if (std::ranges::count(notes, text) == 0)
        printNote(notes.emplace_back(text));
}

Input readInput(const Options& options) {
    profileOf(options); // One that cannot be read is an error even where the answer does not depend on it.
    const TextFile file = sourceOf(options);
    Input input{
        .format = file.format, .program = programOf(kernelOf(options, file.text)), .notes = options.documentNotes};
    if (input.program.kernel->source.isCompleted)
        input.note("The file is a bare loop nest. Its function and declarations were inferred; `show` prints them.");
    if (!input.program.note.empty())
        input.note(input.program.note.text());
    for (const Step& step : stepsOf(options)) {
        input.program = *applyStep(input.program, step);
        if (!input.program.note.empty())
            input.note(input.program.note.text());
    }
    input.sizes = sizesOf(options, input.program);
    if (options.document)
        addDocumentSizes(input.sizes, options, *input.program.kernel);
    if (input.program.forced)
        input.note(device::forcedNote().text());
    return input;
}

ReadOptions readOptionsOf(const Options& options) {
    const LaunchSize launch{options.globalSize.value_or(""), options.localSize.value_or(""),
                            *parseLengths(options.lengths)};
    if (launch != LaunchSize() && !isOpenClPath(sourcePathOf(options)))
        fail(Failure::Kind::Input,
             message("--global, --local and --length are for OpenCL files, whose names end in .cl."));
    const ReadOptions given{options.function, options.includeFolders, options.defines, launch};
    return options.document ? saved::overridden(options.document->reading, given) : given;
}

std::string deviceNameOf(const Options& options, const Kernel& kernel) {
    return options.device.value_or(kernel.openCl ? "opencl" : "cpu");
}

std::optional<Device> deviceOf(const Options& options) {
    if (!options.device)
        return std::nullopt;
    return *Bench().device(*options.device);
}

std::string typedSteps(const Options& options) {
    return joined(options.steps, "\n");
}

Setting readSetting(const std::string& option, const std::string& text, const Kernel& kernel) {
    const std::size_t equals = text.find('=');
    const auto name = partsOf(text.substr(0, equals), "");
    const auto value = partsOf(equals == std::string::npos ? "" : text.substr(equals + 1), "");
    if (name.empty() || value.empty())
        fail(Failure::Kind::Input, message("%1 takes NAME=VALUE, not '%2'.", option, text));
    std::vector<std::string> names;
    for (const Variable* variable : kernel.arguments()) {
        const std::string own = optionFor(*variable);
        if (variable->name == name[0] && own == option)
            return {variable, value[0]};
        if (variable->name == name[0])
            fail(Failure::Kind::Input,
                 own == "--size" ? message("%1 cannot set %2, which is a size. Use --size.", option, name[0])
                 : own == "--set"
                     ? message("%1 cannot set %2, which is a scalar. `run` takes it with --set.", option, name[0])
                     : message("%1 cannot set %2, which is an array. `run` takes it with --load.", option, name[0]));
        if (own == option)
            names.push_back(variable->name);
    }
    fail(Failure::Kind::Input,
         names.empty() ? message("%1 cannot set %2, or anything else in this kernel.", option, name[0])
                       : message("%1 cannot set %2. In this kernel it can set: %3.", option, name[0], joined(names)));
}

std::vector<Setting> readSettings(const std::string& option, const std::vector<std::string>& lists,
                                  const Kernel& kernel) {
    std::vector<Setting> settings;
    for (const std::string& text : partsOf(joined(lists, ","), ",")) {
        Setting setting = readSetting(option, text, kernel);
        if (std::ranges::count(settings, setting.variable, &Setting::variable) > 0)
            fail(Failure::Kind::Input, message("%1 sets %2 twice.", option, setting.variable->name));
        settings.push_back(std::move(setting));
    }
    return settings;
}

} // namespace loopscope::cli
