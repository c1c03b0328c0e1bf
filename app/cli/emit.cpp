// `emit`: the code for a target, on standard output or in a file.
#include "emit/emit.h"
#include "device/bench.h"
#include "device/compute_api.h"
#include "device/jobs.h"
#include "input.h"
#include "ir/expr_text.h"
#include "ir/opencl_origin.h"
#include "output.h"
#include "output_file.h"
#include "profiles.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace loopscope::cli {
namespace {

Device::Kind defaultKind(const Kernel& kernel, const std::optional<Device>& device, const DeviceProfile* profile) {
    const Device::Kind kind = device ? device->kind : profile != nullptr ? profile->kind : Device::Kind::Cpu;
    return kind == Device::Kind::Cpu && isUnlifted(kernel) ? Device::Kind::OpenCl : kind;
}

/// The option's parser has checked the name.
Device::Kind kindNamed(const std::string& target) {
    const std::vector<Device::Kind> kinds = deviceKinds();
    return *std::ranges::find(kinds, target, targetNameOf);
}

std::string deviceCodeOf(Input& input, Device::Kind kind, const DeviceTarget& target) {
    const Program& program = input.program;
    const DeviceSource code = *device::deviceSourceOf(program, kind, target);
    for (const Message& note : code.notes)
        input.note(note.text());
    for (const Expr& condition : program.kernel->preconditions)
        input.note(fmt::format("This code is right only where {}.", toText(condition)));
    return code.source.text;
}

void save(const TextFile& file, const Options& options) {
    requireUsableOutput(options);
    *writeTextFile(*options.output, file);
}

} // namespace

ExitStatus emit(const Options& options) {
    Input input = readInput(options);
    const std::optional<Device> device = deviceOf(options);
    const std::shared_ptr<const DeviceProfile> profile = profileOf(options);
    const Device::Kind kind =
        options.target ? kindNamed(*options.target) : defaultKind(*input.program.kernel, device, profile.get());
    const std::string target = targetNameOf(kind);
    const DeviceTarget limits = *targetFor(kind, device, profile);
    const CpuTarget cpu{options.vectorBits ? *options.vectorBits / 8 : limits.vectorBytes, limits.dots};
    const TextFile file = target == "c" ? TextFile{emitCpu(input.program, cpu)->file.text, input.format}
                                        : TextFile{deviceCodeOf(input, kind, limits)};
    if (options.output)
        save(file, options);
    if (options.json)
        printJson({{"target", target},
                   {"forced", input.program.forced},
                   {"reassociates", input.program.reassociates},
                   {"reorders_sums", target == "c" ? input.program.reordersSums() : input.program.reassociates},
                   {"notes", input.notes},
                   {"code", file.text}});
    else if (!options.output)
        fmt::print("{}", file.text);
    return ExitStatus::Done;
}

} // namespace loopscope::cli
