// From the command line's options to those of a measurement.
#include "device/npy.h"
#include "device/sizes.h"
#include "document_input.h"
#include "profiles.h"
#include "run.h"

#include <atomic>
#include <cmath>
#include <cstdlib>

namespace loopscope::cli {
namespace {

double numberOf(const Setting& setting) {
    const auto& [variable, text] = setting;
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    const std::string_view rest(end);
    bool valid = end != text.c_str() && std::isfinite(value);
    if (isFloating(variable->type)) {
        valid = valid && (rest.empty() || rest == "f" || rest == "F") &&
                (variable->type == Type::F64 || std::abs(value) <= std::numeric_limits<float>::max());
    } else {
        // Beyond 53 bits, the double that carries the value would round it.
        const double limit =
            std::ldexp(1, std::min(53, 8 * bytesOf(variable->type) - (isUnsigned(variable->type) ? 0 : 1)));
        valid = valid && rest.empty() && value == std::trunc(value) && value < limit &&
                value >= (isUnsigned(variable->type) ? 0 : -limit);
    }
    if (!valid)
        fail(Failure::Kind::Input, message("--set: %1 is '%2', but must be a number that fits its type, %3.",
                                           variable->name, text, std::string(cName(variable->type))));
    return value;
}

} // namespace

void noteWaiting(const std::string& machine) {
    static std::atomic_flag said;
    if (!said.test_and_set())
        printNote("Waiting for another measurement on " + (machine.empty() ? "this machine" : machine) + ".");
}

double budgetOf(const Options& options) {
    const double seconds = options.budgetSeconds.value_or(MeasureOptions().budgetSeconds);
    if (!(seconds > 0 && seconds <= 3600))
        fail(Failure::Kind::Input, message("--budget must be above 0 and at most 3600 seconds."));
    return seconds;
}

MeasureOptions measureOptionsOf(const Options& options, const Kernel& kernel) {
    MeasureOptions measuring{.threads = options.threads, .dumpFolder = options.dumpFolder};
    measuring.device = deviceNameOf(options, kernel);
    measuring.library = options.library || options.libraryIsa;
    measuring.libraryIsa = options.libraryIsa.value_or("");
    measuring.startUp = options.startUp;
    measuring.profile = profileOf(options);
    measuring.budgetSeconds = budgetOf(options);
    saved::RunOptions stored = storedRunOptions(options, kernel);
    measuring.pacing = {options.cacheState ? options.cacheState == "cold" : stored.pacing.coldCaches,
                        options.coolDownSeconds.value_or(stored.pacing.coolDownSeconds),
                        options.sustainSeconds.value_or(stored.pacing.sustainSeconds)};
    requireSense(measuring.pacing);
    measuring.compilerFlags = options.compilerFlags ? partsOf(*options.compilerFlags, " \t\n") : stored.compilerFlags;

    for (const Setting& setting : readSettings("--set", options.scalars, kernel))
        measuring.scalars[setting.variable->name] = numberOf(setting);
    for (const std::string& text : options.inputs)
        if (const auto [array, file] = readSetting("--load", text, kernel);
            !measuring.inputs.emplace(array->name, file).second)
            fail(Failure::Kind::Input, message("%1 sets %2 twice.", "--load", array->name));
    measuring.scalars.merge(stored.scalars);
    measuring.inputs.merge(stored.inputs);
    return measuring;
}

Values sizesFor(const Input& input, const MeasureOptions& measuring, Bench& bench) {
    const Kernel& kernel = *input.program.kernel;
    const Values given = device::sizesFromFiles(kernel, measuring.inputs, input.sizes);
    return *(measuring.device == "cpu" ? bench.defaultSizes(kernel, given)
                                       : sizesOn(*bench.device(measuring.device), kernel, given, bench));
}

} // namespace loopscope::cli
