// What the suites of connected devices share.
#pragma once

#include "cli/programs.h"
#include "device/bench.h"
#include "device/remote/checkup.h"
#include "runner/jobs.h"
#include "support/far_side.h"
#include "support/programs.h"

#include <QDir>

namespace loopscope::test {

inline const Program& smallMatmul() {
    static const Program program = programFrom(caseKernel("matmul"), "reorder i k j; vectorize j");
    return program;
}

inline MeasureOptions quicklyOn(const std::string& device) {
    return {.device = device, .sizes = {{"n", 33}, {"m", 40}, {"p", 29}}, .budgetSeconds = 0.02};
}

/// Each stage that was reached, with its state's number, its findings and its remedies.
inline QString storyOf(const Checkup& checkup) {
    std::string text;
    for (const Checkup::Entry& entry : checkup.entries) {
        if (entry.state == Checkup::State::NotReached)
            continue;
        text += titleOf(entry.stage).text() + (entry.state == Checkup::State::Failed ? " FAILED:" : ":");
        for (const Message& finding : entry.findings)
            text += " " + finding.text();
        for (const Message& remedy : entry.remedies)
            text += " Remedy: " + remedy.text();
        text += "\n" + entry.detail + "\n";
    }
    return QString::fromStdString(text);
}

inline void removeAllMachines() {
    QDir(QString::fromStdString(machineFolder())).removeRecursively();
}

/// Does something to the link when the timed runs begin, which then go on for far longer than a test waits.
inline Result<Measurement> disturbed(Bench& bench, const std::string& device, const std::function<void()>& disturb) {
    MeasureOptions options = quicklyOn(device);
    options.pacing.sustainSeconds = 600;
    return bench.measure(smallMatmul(), options, {.onPhase = [&](Phase phase) {
                             if (phase == Phase::Timing)
                                 disturb();
                         }});
}

} // namespace loopscope::test
