// The sentences on each step, and places under the roofs, with scripted times.
#include "explain/why.h"

#include "cli/programs.h"
#include "explain/roofline.h"
#include "support/plain_traces.h"
#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

namespace {

Evidence evidenceFor(const std::string& steps, std::int64_t n = 112) {
    return *evidenceOf(programFrom(squareProduct, steps), {{"n", n}}, *parseCaches("4K:4:64,256K:8:64"), {});
}

QString modelOn(const std::string& before, const std::string& step, std::int64_t n = 112) {
    return whyOf(evidenceFor(before, n), evidenceFor(before + ";" + step, n), nullptr, nullptr).text().text().c_str();
}

Timing taking(double seconds, double spread = 0.01) {
    return {seconds, seconds, spread, 9, true};
}

} // namespace

class WhyTest : public QObject {
    Q_OBJECT

private slots:
    void theCauseIsNamed() {
        VERIFY_CONTAINS(whyOf(evidenceFor("")).text().text().c_str(),
                        "B is walked down its columns, using 6 % of each line");
        VERIFY_CONTAINS(whyOf(evidenceFor("", 8)).text().text().c_str(), "All data stays in L1");
        VERIFY_CONTAINS(modelOn("", "reorder i k j"), "B is now read along its rows; L1 misses fall 17-fold");
        VERIFY_CONTAINS(modelOn("", "reorder j k i"), "is now walked down its columns");
        VERIFY_CONTAINS(modelOn("reorder i k j", "tile i=16 k=16 j=16"),
                        "A tile touches 3 KiB, which fits L1; L1 misses fall");
        VERIFY_CONTAINS(modelOn("tile i=16 j=16 k=16", "layout B 0 1 pad 16", 128), "The lines of B no longer crowd");
        VERIFY_CONTAINS(modelOn("tile i=16 j=16 k=16", "stage B at k_o", 128), "B is now used from a dense buffer");
        QCOMPARE(modelOn("reorder i k j", "vectorize j 8"),
                 "Cache misses hardly change, but loads and stores fall 7.8-fold.");
        QCOMPARE(modelOn("", "reorder i k j", 0), "Cache misses, loads and stores hardly change.");
        VERIFY_CONTAINS(modelOn("", "tile i=8 j=16 k=16", 48),
                        "but waiting for the innermost loop's sum costs far more");
        QCOMPARE(modelOn("", "strip i 8"), "Cache misses, loads and stores hardly change.");
    }

    void disagreementIsSaid() {
        const Evidence original = evidenceFor("");
        const auto against = [&](const char* steps, const Timing& after) {
            const Timing before = taking(1);
            return whyOf(original, evidenceFor(steps), &before, &after);
        };
        QCOMPARE(against("reorder i k j", taking(0.25)).agreement, Why::Agreement::Agrees);
        VERIFY_CONTAINS(against("reorder i k j", taking(0.25)).measurement.text().c_str(), "runs 4 times as fast");
        QCOMPARE(against("reorder i k j", taking(1)).agreement, Why::Agreement::Disagrees);
        VERIFY_CONTAINS(against("reorder i k j", taking(2)).measurement.text().c_str(),
                        "expects a gain, but it takes 2 times as long");
        VERIFY_CONTAINS(against("strip i 8", taking(0.5)).measurement.text().c_str(), "does not explain");
        QCOMPARE(against("strip i 8", taking(1)).agreement, Why::Agreement::Agrees);
        QCOMPARE(against("strip i 8", taking(0.9, 0.9)).agreement, Why::Agreement::Unknown);
        QCOMPARE(against("parallel i", taking(0.5)).agreement, Why::Agreement::Unknown);
    }

    void aPointHasTheRoofThatBindsIt() {
        const Simulation simulation = evidenceFor("").simulation;
        const double flops = 2.0 * 112 * 112 * 112;
        const RooflinePoint point = *rooflinePointOf({.timing = taking(1), .flops = flops}, &simulation);
        const double fromSecondLevel = 64 * simulation.levels[0].total.misses();
        QCOMPARE(point.traffic, (std::vector{simulation.bytes, fromSecondLevel, 0.0}));
        QVERIFY(!point.intensity(2));
        Roofs roofs{
            .flopsPerSecond = 10 * flops,
            .bandwidths = {{verbatim("L1"), 1e12}, {verbatim("L2"), 2 * fromSecondLevel}, {verbatim("memory"), 1}}};
        QCOMPARE(boundText(point, roofs).text(), "50 % of the L2 roof");
        QCOMPARE(tellingBandwidthOf({point}, roofs), 1);
        roofs.flopsPerSecond = flops / 0.8;
        QCOMPARE(boundText(point, roofs).text(), "80 % of the arithmetic roof");
        QCOMPARE(boundText(*rooflinePointOf({.timing = taking(1)}, &simulation), roofs).text(), "50 % of the L2 roof");
        QVERIFY(!rooflinePointOf({.flops = flops}, &simulation));
    }
};

LOOPSCOPE_SUITE(WhyTest)
#include "why_test.moc"
