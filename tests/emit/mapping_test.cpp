// How programs are spread over a compute device.

#include "emit/emit.h"
#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

namespace {

DeviceSource codeFor(const std::string& kernel, const std::string& steps, const DeviceTarget& target = {}) {
    return *emitOpenCl(programFrom(caseKernel(kernel), steps), target);
}

/// "groups of size", for n=100, m=50 and p=7.
std::string gridOf(const Launch& launch) {
    const Launch::Dispatch& dispatch = launch.dispatch.value();
    std::string groups;
    std::string size;
    for (std::size_t axis = 0; axis < dispatch.groups.size(); ++axis) {
        groups += std::to_string(evaluate(dispatch.groups.at(axis), {{"n", 100}, {"m", 50}, {"p", 7}})) + " ";
        size += " " + std::to_string(dispatch.groupSize.at(axis));
    }
    return groups + "of" + size;
}

} // namespace

class MappingTest : public QObject {
    Q_OBJECT

private slots:
    void neighbouringItemsTakeNeighbouringCells() {
        QCOMPARE(gridOf(codeFor("matmul", "").plan.launches.at(0)), "2 25 1 of 32 4 1");
        QCOMPARE(gridOf(codeFor("matmul", "reorder j i").plan.launches.at(0)), "2 25 1 of 32 4 1");
    }

    void tilesBecomeWorkGroups() {
        QCOMPARE(gridOf(codeFor("matmul", "tile i=4 j=16").plan.launches.at(0)), "4 25 1 of 16 4 1");
    }

    void groupsKeepToTheDevicesLimit() {
        QCOMPARE(gridOf(codeFor("matmul", "tile i=4 j=16", {.maxGroupSize = 32}).plan.launches.at(0)),
                 "4 25 1 of 16 1 1");
    }

    void aSequentialOuterLoopRunsOnTheHost() {
        const LaunchPlan plan = codeFor("matmul", "reorder k i j").plan;
        QCOMPARE(plan.launches.at(0).loop.value().counter, "k");
        QCOMPARE(gridOf(plan.launches.at(0).body.at(0)), "2 25 1 of 32 4 1");
    }

    void aNestWithNothingParallelRunsInOneItemAndSaysSo() {
        const DeviceSource code = codeFor("reorder_float_total", "");
        QCOMPARE(gridOf(code.plan.launches.at(0)), "1 1 1 of 1 1 1");
        QVERIFY(code.notes.at(0).text().find("single work-item") != std::string::npos);
    }

    void conversionsAreDispatchesOfTheirOwn() {
        std::string kinds;
        const LaunchPlan plan = codeFor("matmul", "layout C 1 0; layout B 1 0").plan;
        for (const Launch& launch : plan.launches)
            kinds += launch.dispatch.value().converts ? 'c' : 'k';
        QCOMPARE(kinds, "cckc");
    }
};

LOOPSCOPE_SUITE(MappingTest)
#include "mapping_test.moc"
