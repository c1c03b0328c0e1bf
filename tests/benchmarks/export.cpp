// Holds the time of exported benchmarks against Loopscope's own. Run it on a quiet machine, from the project's root.

#include "export/export.h"
#include "export/folder.h"
#include "frontend/text_file.h"
#include "runner/posix.h"
#include "runner/timing.h"
#include "transform/schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <unistd.h>

using namespace loopscope;

namespace {

constexpr int rounds = 5;
constexpr double tolerance = 0.1;

struct Case {
    const char* kernel;
    const char* schedule;
    const char* steps;
    const char* device;
    Values sizes;
};

/// What it printed.
std::string run(const std::vector<std::string>& command) {
    const runner::Descriptor log = runner::memoryFile();
    const pid_t process = runner::spawn(command, STDIN_FILENO, log.get(), log.get());
    if (process < 0 || runner::waitFor(process) != 0)
        fail(Failure::Kind::Device, message("%1 failed: %2", command.front(), runner::excerptOf(log.get())));
    return runner::excerptOf(log.get());
}

/// Whether the median ratio is within the tolerance.
bool compare(const Case& each, const std::string& folder, Bench& bench) {
    const std::string examples = "resources/examples/";
    const std::string path = examples + each.kernel;
    const std::string steps = (*each.schedule != '\0' ? readTextFile(examples + each.schedule)->text : "") + each.steps;
    const Program program = *applySteps(programOf(*readKernel(path, readTextFile(path)->text)), *parseSchedule(steps));
    const exporting::Request request{.program = program, .options = {.device = each.device, .sizes = each.sizes}};
    std::filesystem::remove_all(folder);
    *exporting::writeFolder(exporting::projectOf(*exporting::check(request, bench), "timed")->files, folder, {});
    run({"cmake", "-S", folder, "-B", folder + "/build"});
    run({"cmake", "--build", folder + "/build"});

    std::vector<double> own;
    std::vector<double> ratios;
    for (int round = 0; round < rounds; ++round) {
        own.push_back(bench.measure(program, request.options)->timing->median);
        const std::string said = run({"env", "OMP_PROC_BIND=close", folder + "/build/timed_benchmark"});
        const std::string_view label = "Kernel: ";
        ratios.push_back(1e-3 * std::stod(said.substr(said.find(label) + label.size())) / own.back());
    }
    const double ratio = runner::quantile(ratios, 0.5);
    fmt::print("{:<10} {:<20} {:<34} {:<7} {:8.3g} ms  {:.2f} ({:.2f}-{:.2f})\n", each.kernel, each.schedule,
               each.steps, each.device, 1e3 * runner::quantile(own, 0.5), ratio, std::ranges::min(ratios),
               std::ranges::max(ratios));
    std::fflush(stdout);
    return std::abs(ratio - 1) <= tolerance;
}

} // namespace

int main() {
    const Values large{{"n", 1024}, {"m", 1024}, {"p", 1024}};
    const Values small{{"n", 300}, {"m", 300}, {"p", 300}};
    const std::vector<Case> cases{{"matmul.c", "", "", "cpu", small},
                                  {"matmul.c", "matmul.tuned.sched", "", "cpu", large},
                                  {"matmul.c", "matmul.tuned.sched", "parallel j_o", "cpu", large},
                                  {"matmul.c", "", "constant B; layout B 1 0", "cpu", small},
                                  {"heat2d.c", "heat2d.sched", "", "cpu", {{"steps", 20}, {"h", 1000}, {"w", 1000}}},
                                  {"matmul.c", "matmul.opencl.sched", "", "opencl", large},
                                  {"matmul.c", "", "", "vulkan", small}};
    const std::string folder = std::filesystem::temp_directory_path() / fmt::format("loopscope-export-{}", getpid());
    const Result<bool> isMet = attempt([&] {
        Bench bench;
        fmt::print("Loopscope's time, and the exported benchmark's over that: the median and range of {} rounds\n",
                   rounds);
        return std::ranges::count_if(cases, [&](const Case& each) { return !compare(each, folder, bench); }) == 0;
    });
    std::filesystem::remove_all(folder);
    if (!isMet)
        fmt::print(stderr, "{}\n", isMet.failure().text());
    return isMet && *isMet ? 0 : 1;
}
