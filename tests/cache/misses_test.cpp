// The simulator, and the advice that rests on it.
#include "cache/conflicts.h"
#include "cache/fit.h"
#include "cache/footprint.h"
#include "cache/strides.h"
#include "cli/programs.h"
#include "support/plain_traces.h"
#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

namespace {

using enum SimulationOptions::Mode;

const CacheHierarchy small = *parseCaches("4K:4:64,32K:8:64");

Simulation exactly(const char* source, const std::string& steps, std::int64_t n, const CacheHierarchy& caches = small) {
    return *simulate(programFrom(source, steps), {{"n", n}}, caches, {.mode = Exact});
}

QString stridesText(const std::string& source, const std::string& steps = {}) {
    QStringList parts;
    for (const AccessStride& access : *stridesOf(programFrom(source, steps), {{"n", 256}}, 64))
        parts << QString::fromStdString(access.text + " " + strideText(access.innermost()).text() +
                                        (access.lineShare ? " " + percentText(*access.lineShare) : ""));
    return parts.join(", ");
}

} // namespace

class MissesTest : public QObject {
    Q_OBJECT

private slots:
    void exactCountsMatchAPlainSimulator() {
        for (const char* text : {"1K:1:32,6K:2:64", "1536:4:64,8K:8:64,24K:3:128", "512:8:64"})
            for (const int n : {1, 32, 37})
                for (const PlainTrace& trace : plainTraces) {
                    const CacheHierarchy caches = *parseCaches(text);
                    const Simulation own = exactly(trace.source, trace.steps, n, caches);
                    for (auto level = own.levels.begin(); const PlainCache& plain : trace.on(caches, n)) {
                        const MissCounts& counts = (level++)->total;
                        QVERIFY2(
                            std::tie(counts.accesses, counts.cold, counts.capacity, counts.conflict) ==
                                std::tie(plain.accesses, plain.cold, plain.capacity, plain.conflict),
                            qPrintable(QString("%1 %2 at %3 on %4").arg(trace.name, trace.steps).arg(n).arg(text)));
                    }
                }
    }

    void samplingComesClose() {
        for (const PlainTrace& trace : plainTraces) {
            const Program program = programFrom(trace.source, trace.steps);
            const Values sizes{{"n", loopsOf(programOf(program.kernel).body).size() == 3 ? 150 : 1500}};
            const Simulation exact = *simulate(program, sizes, small, {.mode = Exact});
            const Simulation sampled = *simulate(program, sizes, small, {.mode = Sampled, .effort = 1'000'000});
            QVERIFY(sampled.sampled && !exact.sampled);
            QVERIFY(sampled.simulatedAccesses < exact.simulatedAccesses);
            for (std::size_t level = 0; level < small.size(); ++level) {
                const double ratio = sampled.levels[level].total.misses() / exact.levels[level].total.misses();
                QVERIFY2(std::abs(ratio - 1) < 0.1,
                         qPrintable(QString("%1 %2: %3").arg(trace.name, trace.steps).arg(ratio)));
                QVERIFY(std::abs((sampled.levels[level].total.cold / exact.levels[level].total.cold) - 1) < 0.1);
            }
        }
    }

    void largeProblemsAreSampledAndCanBeStopped() {
        const Program program = programFrom(squareProduct);
        const Simulation found = *simulate(program, {{"n", 4096}}, small, {.effort = 1'000'000});
        QVERIFY(found.sampled);
        QVERIFY(std::abs((found.levels[0].of("B").misses() / std::pow(4096, 3)) - 1) < 0.01);
        const std::stop_source stop;
        stop.request_stop();
        QCOMPARE(simulate(program, {{"n", 4096}}, small, {.mode = Exact, .stop = stop.get_token()}).failure().kind,
                 Failure::Kind::Canceled);
        VERIFY_CONTAINS(simulate(program, {{"n", 2'000'000'000}}, small).failure().text().c_str(), "too large");
    }

    void buffersAndVectorsAreSimulated() {
        const Simulation staged =
            exactly(squareProduct, "strip j 16; reorder j_o i k j_i; stage B at j_o; vectorize j_i 8", 64);
        const auto& arrays = staged.levels[0].arrays;
        const auto buffer = std::ranges::find(arrays, "B_tile", &LevelMisses::Share::name);
        QVERIFY(buffer != arrays.end());
        QCOMPARE(buffer->cold, 64);
        QCOMPARE(buffer->accesses, (64 * 64 * 64 / 8) + (64 * 64 / 8));
        QCOMPARE(std::ranges::find(arrays, "B", &LevelMisses::Share::name)->accesses, 64 * 64 / 8);
    }

    void registersSaveTransfersAndSumsWait() {
        const Simulation summing = exactly(squareProduct, "", 16);
        QCOMPARE(summing.transfers, (2 * 16 * 16 * 16) + (2 * 16 * 16));
        QCOMPARE(summing.waiting, 3 * 16 * 16 * 16);
        const Simulation jammed = exactly(squareProduct, "reorder i k j; jam i 2", 16);
        QCOMPARE(jammed.transfers, (5 * 8 * 16 * 16) + (16 * 16));
        QCOMPARE(jammed.waiting, 0);
    }

    void whatDataDecidesIsSaid() {
        const Simulation found = exactly("void f(int n, int P[n], float X[n], float Y[n]) {"
                                         "for (int i = 0; i < n; i++) if (P[i] > 0) Y[i] = X[P[i]]; }",
                                         "", 20'000);
        QCOMPARE(found.notes.size(), 2);
        QVERIFY(found.levels[0].of("X").misses() > 15'000);
        QCOMPARE(found.levels[0].of("Y").misses(), 1250);
    }

    void stridesAndSharesOfLines() {
        QCOMPARE(stridesText(squareProduct), "C[i][j] same cell, A[i][k] 4 B 100 %, B[k][j] 1 KiB 6 %");
        VERIFY_CONTAINS(stridesText(squareProduct, "layout B 1 0"), "B[j][k] 4 B 100 %");
        VERIFY_CONTAINS(stridesText(squareProduct, "precision B f16"), "B[k][j] 512 B 3 %");
        VERIFY_CONTAINS(stridesText(squareProduct, "strip j 4; stage B at j_o"), "B_tile[k][j_i] 16 B 25 %");
        VERIFY_CONTAINS(stridesText(squareProduct, "reorder i k j; reverse j"), "C[i][j] -4 B 100 %");
        QCOMPARE(stridesText("void f(int n, int P[n], float X[4 * n], float Y[n]) { for (int i = 0; i < n; i++)"
                             "Y[P[i / 2]] = X[4 * i] + X[4 * i + 1]; }"),
                 "X[4 * i] 16 B 50 %, X[4 * i + 1] 16 B 50 %, P[i / 2] mostly 4 B 100 %, Y[P[i / 2]] from data");
        QCOMPARE(setsReached(4096, {"L1", 32768, 8}), 1);
        QCOMPARE(setsReached(3 * 1024, {"L1", 32768, 8}), 4);
        QVERIFY(!crowdsSets(4096 + 64, {"L1", 32768, 8}) && !crowdsSets(4, {"L1", 32768, 8}));
    }

    void powersOfTwoAreCalledOutWithCures() {
        const auto conflictsAt = [](std::int64_t n) {
            const std::string steps = "tile i=16 j=16 k=16";
            return *conflictsOf(programFrom(squareProduct, steps), {{"n", n}}, exactly(squareProduct, steps, n), {});
        };
        const std::vector<Conflict> found = conflictsAt(128);
        const auto own = std::ranges::find(found, "B", &Conflict::array);
        QVERIFY(own != found.end());
        VERIFY_CONTAINS(own->cause.text().c_str(), "B moves by 512 B along k_i");
        VERIFY_CONTAINS(own->cause.text().c_str(), "2 of the 16 sets of L1");
        QCOMPARE(own->cures.size(), 2);
        const double before = exactly(squareProduct, "tile i=16 j=16 k=16", 128).levels[0].total.misses();
        for (const Conflict::Cure& cure : own->cures) {
            QCOMPARE(exactly(squareProduct, "tile i=16 j=16 k=16; " + cure.step, 128).levels[0].total.misses(),
                     cure.misses);
            QVERIFY(cure.misses < before / 4);
        }
        QVERIFY(conflictsAt(144).empty());
    }

    void tilesAreFittedInWholeLines() {
        const Values sizes{{"n", 208}};
        const CacheHierarchy caches = *parseCaches("8K:8:64,64K:16:64");
        const CacheFit fit = *fitToCache(programFrom(squareProduct, "tile i=2 j=2"), sizes, caches, std::nullopt, {});
        QCOMPARE(fit.replaces, 1);
        QCOMPARE(fit.tiles.size(), 2);
        const std::vector<std::int64_t> outer = parseSchedule(fit.tiles[0].step)->front().arguments[0].numbers;
        const std::vector<std::int64_t> inner = parseSchedule(fit.tiles[1].step)->front().arguments[0].numbers;
        for (std::size_t loop = 0; loop < 3; ++loop)
            QCOMPARE(outer[loop] % inner[loop], 0);
        QVERIFY(inner[1] % 16 == 0 && inner[2] % 16 == 0);
        const Program tiled = programFrom(squareProduct, fit.tiles[0].step + ";" + fit.tiles[1].step);
        QCOMPARE(footprintOf(tiled, "i_i_i", sizes, caches)->whole.fits, 0);
        QCOMPARE(footprintOf(tiled, "i_i_o", sizes, caches)->whole.bytes, fit.tiles[0].bytes);
        QVERIFY(fit.after.levels[0].total.misses() * 10 < fit.before.levels[0].total.misses());
    }

    void fittingRepairsOrSaysWhyNot() {
        const auto fitOf = [](const char* source, std::int64_t n) {
            return fitToCache(programFrom(source), {{"n", n}}, small, 0, {.effort = 1'000'000});
        };
        const CacheFit split = *fitOf("void f(int n, float A[n][n], float B[n][n], float C[n][n]) {"
                                      "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) { C[i][j] = 0;"
                                      "for (int k = 0; k < n; k++) C[i][j] += A[i][k] * B[k][j]; } }",
                                      112);
        QVERIFY(split.steps.at(0).starts_with("split"));
        const CacheFit second = *fitOf("void f(int n, float A[n][n], float B[n][n]) {"
                                       "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) A[i][j] = 1;"
                                       "for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) B[r][c] = A[c][r]; }",
                                       208);
        QVERIFY(second.steps.at(0).starts_with("tile r="));
        VERIFY_CONTAINS(fitOf(squareProduct, 8)->sentences.at(0).text().c_str(), "all data fits in L1");
        QVERIFY(fitOf(squareStencil, 200)->steps.empty());
        VERIFY_CONTAINS(
            fitOf("void f(int n, float A[n]) { for (int i = 0; i < n; i++) A[i] = 0; }", 9000).failure().text().c_str(),
            "two nested loops");
    }
};

LOOPSCOPE_SUITE(MissesTest)
#include "misses_test.moc"
