// How programs are spread over a compute device.

#include "emit/emit.h"
#include "support/programs.h"
#include "support/suite.h"

#include <QRegularExpression>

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

    void theShippedGpuScheduleKeepsItsResultsInRegisters() {
        const DeviceSource code = codeFor("matmul", readTextFile("resources/examples/matmul.gpu.sched")->text);
        QVERIFY(code.source.text.find("    float C_tile[4][4];") != std::string::npos);
        QCOMPARE(code.plan.launches.at(0).dispatch->localBytes, 4 * 16 * (68 + 64));
    }

    /// A variable subscript moves the tile to memory, and guards between loads make a GPU wait for each.
    void interleavedCellsStayInRegistersToo() {
        const QString code = QString::fromStdString(
            codeFor("matmul", "tile i=64 j=64; strip k 16; tile i_i=16 j_i=16; reorder k_o i_i_i j_i_i k_i i_i_o j_i_o;"
                              "bind i_i_i item.y; bind j_i_i item.x; stage C at j_o; stage B at k_o; unroll i_i_o;"
                              "unroll j_i_o")
                .source.text);
        QCOMPARE(code.count(QRegularExpression(R"(C_tile\[\d\]\[\d\])")), code.count("C_tile["));
        QVERIFY(code.contains(QRegularExpression(R"(\+ 63 < m\) \{ // full tile\s+for \(int turn)")));
        QVERIFY(code.contains("local float B_tile[16][64] __attribute__((aligned(16)));"));
    }

    void boundLoopsGetTheirAxes() {
        QCOMPARE(gridOf(codeFor("matmul", "tile i=4 j=16; bind i_o group.x; bind j_o group.z; bind i_i item.x; "
                                          "bind j_i item.y")
                            .plan.launches.at(0)),
                 "25 1 4 of 4 16 1");
        QCOMPARE(gridOf(codeFor("matmul", "bind i,j group.y").plan.launches.at(0)), "1 5000 1 of 1 1 1");
        QCOMPARE(gridOf(codeFor("matmul", "bind j item.x").plan.launches.at(0)), "100 1 1 of 64 1 1");
    }

    void aLoopLongerThanTheGroupStridesAndSaysSo() {
        const DeviceSource code = codeFor("matmul", "strip j 1000; bind j_i item.x");
        QCOMPARE(gridOf(code.plan.launches.at(0)), "1 100 1 of 256 1 1");
        QVERIFY(code.notes.at(0).text().find("1000 work-items") != std::string::npos);
    }

    void sharedCellsGoToLocalMemoryAndOwnOnesToRegisters() {
        const DeviceSource code = codeFor("matmul", "tile i=8 j=16; strip k 4; reorder k_o i_i j_i; bind i_i item.y; "
                                                    "bind j_i item.x; stage A at k_o; stage B at k_o; stage C at j_o");
        QCOMPARE(code.plan.launches.at(0).dispatch->localBytes, 4 * (8 * 4 + 4 * 16));
        QCOMPARE(QString::fromStdString(code.source.text).count("barrier(CLK_LOCAL_MEM_FENCE)"), 3);
        QVERIFY(code.source.text.find("GLOBAL_MEM_FENCE") == std::string::npos);
    }

    void aTileOfWholeVectorsIsDeclaredAsVectors() {
        const std::string steps = "tile i=2 j=8; reorder k i_i j_i; stage C at j_o; unroll i_i; vectorize j_i 4";
        QVERIFY(codeFor("matmul", steps).source.text.find("float4 C_tile[2][2];") != std::string::npos);
        QVERIFY(codeFor("matmul", steps + "; stage C at j_o pad 1").source.text.find("float4 C_tile") ==
                std::string::npos);
    }

    void theAutomaticMappingSharesAStagedTile() {
        const DeviceSource code = codeFor("matmul", "specialize p=7; tile i=8 j=8; stage A at j_o");
        QCOMPARE(gridOf(code.plan.launches.at(0)), "7 13 1 of 8 8 1");
        QCOMPARE(code.plan.launches.at(0).dispatch->localBytes, 4 * 8 * 7);
    }

    void theMappingNamesEachLoopsPlace() {
        const auto placings = *mappingOf(programFrom(caseKernel("matmul"), "tile i=4 j=16; reorder k i_o j_o i_i j_i"));
        QVERIFY(placings.at("k").onHost);
        QCOMPARE(placings.at("i_o").axis->name(), "group.y");
        QCOMPARE(placings.at("j_i").axis->name(), "item.x");
    }

    void stridesAndTrafficFollowTheAccesses() {
        const Launch::Dispatch dispatch = *codeFor("matmul", "reorder j i; bind i item.x").plan.launches.at(0).dispatch;
        const Values sizes{{"n", 100}, {"m", 50}, {"p", 7}};
        std::map<std::string, std::int64_t> strides;
        for (const Launch::ItemStride& stride : dispatch.strides)
            strides[stride.array] = evaluate(stride.bytes, sizes);
        QVERIFY((strides == std::map<std::string, std::int64_t>{{"A", 4 * 7}, {"B", 0}, {"C", 4 * 50}}));
        QCOMPARE(evaluate(dispatch.trafficBytes, sizes), 4 * (100 * 7 + 7 * 50 + 2 * 100 * 50));
    }

    void whatNoGridCanDoIsRefused_data() {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("reason");
        const auto add = [](const char* steps, const char* reason) { QTest::newRow(steps) << steps << reason; };
        add("bind i item.x; bind j group.x", "cannot lie inside the work-items of i");
        add("reorder i k j; bind i group.y; bind j group.x", "work-groups cannot wait for one another");
        add("reorder i k j; bind i,j item.x", "can share the axis item.x only if");
        add("strip j 4; unroll j_i; bind j_i item.x", "unrolled wholly");
        add("bind k group.x", "the work-groups of k could run the two in either order");
        add("allow reassociate; bind k group.x", "only the work-items of one group can share a sum");
        add("allow reassociate; reorder k j; bind k item.x", "only if it goes to one cell");
    }

    void whatNoGridCanDoIsRefused() {
        QFETCH(const QString, steps);
        QFETCH(const QString, reason);
        const Result<Program> program = tryProgram(caseKernel("matmul"), steps.toStdString());
        QVERIFY(!program && program.failure().kind == Failure::Kind::Refused);
        QVERIFY2(QString::fromStdString(program.failure().text()).contains(reason), program.failure().text().c_str());
    }

    void conversionsAreDispatchesOfTheirOwn() {
        std::string kinds;
        const LaunchPlan plan = codeFor("matmul", "layout C 1 0; layout B 1 0").plan;
        for (const Launch& launch : plan.launches)
            kinds += launch.dispatch.value().converts ? 'c' : 'k';
        QCOMPARE(kinds, "cckc");
        const LaunchPlan blocked = codeFor("matmul", "layout B 1 0 block 1 4").plan;
        QCOMPARE(evaluate(blocked.launches.at(0).dispatch->strides.at(0).bytes, {{"m", 50}, {"p", 7}}), 4);
    }
};

LOOPSCOPE_SUITE(MappingTest)
#include "mapping_test.moc"
