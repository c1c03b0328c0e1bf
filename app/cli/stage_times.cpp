#include "stage_times.h"

#include "device/generated_code.h"
#include "output.h"
#include "run.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::cli {

std::vector<Result<Measurement>> measureStages(const std::vector<Program>& stages, ModelInput& input,
                                               MeasureOptions measuring, Bench& bench) {
    for (const std::string& name : input.estimated)
        input.sizes.erase(name);
    measuring.sizes = input.sizes = sizesFor(input, measuring, bench);
    const Device device = *bench.device(measuring.device);
    const auto profile = *profileFor(device, measuring.profile);
    std::map<std::string, std::size_t> firstWithCode;
    std::vector<Result<Measurement>> measured;
    for (const Program& stage : stages) {
        const auto code = device::generatedCode(stage, device, profile.get());
        const std::size_t own = measured.size();
        const std::size_t first = code ? firstWithCode.try_emplace(code->identity, own).first->second : own;
        printAside("[{}/{}] {}\n", own + 1, stages.size(), labelOf(stage));
        measured.push_back(first == own ? measureColumn(labelOf(stage), stage, measuring, bench).result
                                        : measured[first]);
    }
    return measured;
}

ExitStatus statusOf(const std::vector<Result<Measurement>>& measured) {
    const auto isRight = [](const Result<Measurement>& each) { return each && each->verified; };
    return std::ranges::all_of(measured, isRight) ? ExitStatus::Done : ExitStatus::Failed;
}

} // namespace loopscope::cli
