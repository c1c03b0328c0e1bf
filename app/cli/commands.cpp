// The commands that need no options beyond those in Options.
#include "command.h"
#include "device/compute_api.h"
#include "device/measurement.h"

#include <algorithm>

namespace loopscope::cli {
namespace {

const Command showCommand("show", "Print the loop nest, and what its code assumes", [](Arguments& arguments) {
    arguments.addProgramOptions();
    return Command::Action(show);
});

const Command emitCommand("emit", "Print the code; for C, your file with the nest replaced", [](Arguments& arguments) {
    Options& options = arguments.shared;
    arguments.addProgramOptions();
    std::vector<std::string> targets;
    std::ranges::transform(deviceKinds(), std::back_inserter(targets), targetNameOf);
    arguments.addChoice("--target", options.target, targets, "The language (default: c, or that of --device)");
    arguments.addChoice("--vector-bits", options.vectorBits, {128, 256, 512},
                        "For C: the CPU's vector width (default: this one's)");
    arguments.add("-o,--output", options.output, "FILE", "Write to this file; C keeps its encoding and line ends");
    return Command::Action(emit);
});

const Command
    runCommand("run", "Build the kernel, verify it against the original, and time it", [](Arguments& arguments) {
        Options& options = arguments.shared;
        arguments.addProgramOptions();
        arguments.describe(
            "--device",
            "cpu (default), amx, opencl[:N], vulkan[:N], part of a name or all, each also after MACHINE/; or a list");
        arguments.addThreadsOption();
        arguments.addMeasureOptions();
        arguments.addFlag("--library", options.library, "Also time oneDNN, for a matrix product or a convolution");
        arguments.addChoice("--library-isa", options.libraryIsa, libraryIsaCaps(),
                            "Likewise, but let oneDNN use nothing newer than these instructions");
        arguments.addFlag("--start-up", options.startUp, "Also time a cold start, and a start from the program cache");
        arguments.add("--dump", options.dumpFolder, "DIR", "Save inputs and outputs there as .npy files");
        return Command::Action(run);
    });

const Command nestsCommand("nests", "List the loop nests of a file, by the names that --function takes",
                           [](Arguments& arguments) {
                               arguments.addSourceOptions();
                               return Command::Action(nests);
                           });

const Command stepsCommand("steps", "Describe the steps that a schedule can use", [](Arguments& arguments) {
    arguments.add("STEP", arguments.shared.step, "NAME", "Only this step");
    return Command::Action(steps);
});

} // namespace
} // namespace loopscope::cli
