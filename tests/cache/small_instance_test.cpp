// Small instances: their accesses on a toy cache, and their iteration spaces.
#include "cache/small_instance.h"

#include "cache/iteration_space.h"
#include "cache/recording.h"
#include "cli/programs.h"
#include "support/plain_traces.h"
#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

namespace {

SmallInstance instanceOf(const std::string& source, const std::string& steps, const InstanceOptions& options = {}) {
    const Program program = programFrom(source, steps);
    return *smallInstanceOf(program.kernel, program.steps, {{"n", 1000}}, options);
}

IterationSpace spaceOf(const std::string& source, const std::string& steps, std::int64_t side = 4) {
    const SmallInstance instance = instanceOf(source, steps, {.side = side, .shrinksTiles = false});
    return *iterationSpaceOf(instance.transformed, instance.sizes);
}

/// The counters of the first iterations, each run together: "00 01".
QString orderOf(const IterationSpace& space, std::size_t count) {
    QStringList parts;
    for (std::size_t at = 0; at < count; ++at) {
        parts << "";
        for (const std::int64_t counter : space.iterations.at(at).counters)
            parts.last() += QString::number(counter);
    }
    return parts.join(' ');
}

QString dependencesOf(const IterationSpace& space) {
    QStringList parts;
    for (const IterationSpace::Dependence& each : space.dependences)
        parts << QString::fromStdString(each.text().text()) + QString(" %1/%2").arg(each.violated).arg(each.arrows);
    return parts.join("; ");
}

const char* const wavefront = "void f(int n, float A[n][n]) { for (int r = 1; r < n; r++)"
                              "for (int c = 0; c < n - 1; c++) A[r][c] += A[r - 1][c + 1]; }";

} // namespace

class SmallInstanceTest : public QObject {
    Q_OBJECT

private slots:
    void sizesAndTilesShrink() {
        const SmallInstance instance = instanceOf(squareProduct, "specialize n=1000; tile i=128 j=128; strip j_i 32");
        QCOMPARE(instance.sizes.at("n"), 16);
        QCOMPARE(instance.transformed.steps, (std::vector<std::string>{"tile i=4 j=8", "strip j_i 4"}));
        VERIFY_CONTAINS(instance.notes.at(0).text().c_str(), "shrunk");
        QVERIFY(instanceOf(squareProduct, "tile i=4 j=8").notes.empty());
        QVERIFY(!smallInstanceOf(instance.original.kernel, {}, instance.sizes, {.side = 1}));
    }

    void loopsWithConstantBoundsAreCut() {
        const SmallInstance instance = instanceOf("void f(float A[900][900]) { for (int i = 899; i > 0; i -= 2)"
                                                  "for (int j = 5; j < 900; j++) A[i][j] = 0; }",
                                                  "reorder j i");
        const CacheLevel toy = toyCacheFor(*instance.original.kernel, instance.side);
        const Recording recording = *record(instance.transformed, instance.sizes, toy);
        QCOMPARE(recording.events.size(), 16 * 16);
        QCOMPARE(recording.cellText(0, recording.events.back().cell), "A[869][20]");
        QCOMPARE(record(instance.original, instance.sizes, toy)->events.size(), 16 * 16);
    }

    void playbackAgreesWithAPlainSimulator() {
        const CacheHierarchy caches = *parseCaches("256:2:16");
        for (const PlainTrace& trace : plainTraces) {
            const Recording recording = *record(programFrom(trace.source, trace.steps), {{"n", 12}}, caches[0]);
            Playback playback(recording);
            playback.seek(recording.events.size() / 2);
            playback.seek(1);
            QCOMPARE(playback.total().cold, 1);
            playback.seek(recording.events.size() + 5);
            const std::list<PlainCache> levels = trace.on(caches, 12);
            const PlainCache& plain = levels.front();
            QCOMPARE(playback.total().accesses, plain.accesses);
            QCOMPARE(playback.total().conflict, plain.conflict);
            QCOMPARE(playback.total().misses(), plain.misses());
            for (std::int64_t line = 0; line < 3 * 12 * 12 / 4; ++line)
                QCOMPARE(playback.holds(line), std::ranges::count(plain.sets[line % 8], line) > 0);
        }
    }

    void theWriteOfAnUpdateDoesNotHideItsMiss() {
        const Recording recording = *record(programFrom(wavefront), {{"n", 8}}, parseCaches("256:2:16")->front());
        Playback playback(recording);
        playback.seek(3);
        QCOMPARE(playback.lastOutcome(0, 8), loopscope::Outcome::Cold);
    }

    void iterationsComeInTheProgramsOrder() {
        QCOMPARE(orderOf(spaceOf(squareTranspose, ""), 5), "00 01 02 03 10");
        QCOMPARE(orderOf(spaceOf(squareTranspose, "reorder j i; reverse i"), 5), "30 20 10 00 31");
        QCOMPARE(orderOf(spaceOf(squareTranspose, "jam i 3"), 14), "00 10 20 01 11 21 02 12 22 03 13 23 30 31");
        const IterationSpace tiled = spaceOf(squareTranspose, "tile i=2 j=3");
        QCOMPARE(orderOf(tiled, 9), "00 01 02 10 11 12 03 13 20");
        QCOMPARE(tiled.iterations[5].tile, 0);
        QCOMPARE(tiled.iterations[6].tile, 1);
        QCOMPARE(tiled.iterations.back().tile, 3);
        QVERIFY(tiled.arrows.empty());
    }

    void onlyAForcedStepViolatesArrows() {
        QCOMPARE(dependencesOf(spaceOf(wavefront, "")), "A (1, -1): written, then read 0/4");
        QCOMPARE(dependencesOf(spaceOf(wavefront, "skew c r 1; reorder c r")), "A (1, -1): written, then read 0/4");
        QCOMPARE(dependencesOf(spaceOf(wavefront, "force reorder c r")), "A (1, -1): written, then read 4/4");
        QCOMPARE(dependencesOf(spaceOf(wavefront, "force parallel r")), "A (1, -1): written, then read 4/4");
        QCOMPARE(dependencesOf(spaceOf(wavefront, "force tile r=4 c=2")), "A (1, -1): written, then read 2/4");
        QCOMPARE(dependencesOf(spaceOf(squareProduct, "allow reassociate; reverse k")),
                 "C (0, 0, 1): written, then read 0/48");
        const char* const two = "void f(int n, float A[n + 1], float B[n]) { for (int i = 0; i < n; i++) B[i] = A[i];"
                                "for (int j = 0; j < n; j++) A[j + 1] = 0; }";
        QCOMPARE(dependencesOf(spaceOf(two, "force fuse i j")), "A (-1): read, then overwritten 3/3");
        QVERIFY(!tellingSliceOf(spaceOf(two, "")).down);
    }

    void theTellingPlaneHasTheTilesOrTheViolation() {
        const SpaceSlice tiled = tellingSliceOf(spaceOf(squareProduct, "tile i=2 j=2"));
        QCOMPARE(tiled.down, 0);
        QCOMPARE(tiled.across, 1);
        QCOMPARE(tellingSliceOf(spaceOf(squareProduct, "tile i=2 j=2; force reverse k")).across, 2);
    }
};

LOOPSCOPE_SUITE(SmallInstanceTest)
#include "small_instance_test.moc"
