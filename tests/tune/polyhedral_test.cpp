#include "support/programs.h"
#include "support/suite.h"
#include "transform/editing.h"
#include "tune/polyhedral.h"

using namespace loopscope;
using namespace loopscope::test;

class PolyhedralTest : public QObject {
    Q_OBJECT

    static constexpr const char* twoSweeps = R"(void f(int steps, int n, float U[n][n], float V[n][n]) {
        for (int t = 0; t < steps; t++) {
            for (int y = 1; y < n - 1; y++) for (int x = 1; x < n - 1; x++)
                V[y][x] = U[y - 1][x] + U[y + 1][x] + U[y][x - 1] + U[y][x + 1];
            for (int y = 1; y < n - 1; y++) for (int x = 1; x < n - 1; x++)
                U[y][x] = V[y - 1][x] + V[y + 1][x] + V[y][x - 1] + V[y][x + 1];
        } })";

    /// Each as "step; step | band | band". Its steps are applied anew and its bands tiled, which throws if refused.
    static QStringList reshapings(const std::string& source, const std::string& before = {}) {
        QStringList texts;
        for (const tune::Reshaping& each : tune::polyhedralReshapings(programFrom(source, before))) {
            std::string text = joined(each.steps, "; ");
            std::string steps = before + ";" + text;
            for (const std::vector<std::string>& band : each.bands) {
                text += " | " + joined(band, " ");
                steps += "; tile " + joined(band, "=8 ") + "=8";
            }
            programFrom(source, steps);
            texts << QString::fromStdString(text);
        }
        return texts;
    }

    static void expect(const QStringList& found, const char* wanted) {
        QVERIFY2(found.contains(wanted), qPrintable(found.join('\n')));
    }

private slots:
    void sweepsInATimeLoopBecomeOneBand() {
        const QStringList found = reshapings(twoSweeps);
        expect(found, "skew y t 2; skew y@2 t 2; shift y@2 1; fuse y y@2 | t y");
        expect(found, "skew y t 2; skew y@2 t 2; shift y@2 1; fuse y y@2; "
                      "skew x t 2; skew x@2 t 2; shift x@2 1; fuse x x@2 | t y x");
    }

    void theIdeaNamesTheLoops() {
        QCOMPARE(tune::polyhedralReshapings(programFrom(twoSweeps)).front().idea.text(),
                 "shift and fuse along y; skew by t");
    }

    void aSweepInPlaceIsSkewed() {
        expect(reshapings("void f(int steps, int n, float U[n]) { for (int t = 0; t < steps; t++)"
                          "for (int x = 1; x < n - 1; x++) U[x] = U[x - 1] + U[x + 1]; }"),
               "skew x t 1 | t x");
    }

    void aPipelineIsFusedSoThatItsBufferCanShrink() {
        const std::string source = R"(void f(int h, int w, float In[h][w], float Out[h][w]) {
            float Wide[h][w];
            for (int y = 0; y < h; y++) for (int x = 0; x < w - 1; x++) Wide[y][x] = In[y][x] + In[y][x + 1];
            for (int y = 0; y < h - 2; y++) for (int x = 0; x < w - 1; x++) Out[y][x] = Wide[y][x] + Wide[y + 2][x];
        })";
        expect(reshapings(source), "shift y@2 2; fuse y y@2");
        const Program contracted = programFrom(source, "shift y@2 2; fuse y y@2; contract Wide");
        QCOMPARE(constantOf(contracted.find("Wide")->extents.front()), 3);
    }

    void nestsThatReadOneMatrixAreFused() {
        expect(reshapings(R"(void f(int n, float M[n][n], float Rows[n], float Columns[n]) {
            for (int a = 0; a < n; a++) for (int b = 0; b < n; b++) Rows[a] += M[a][b];
            for (int c = 0; c < n; c++) for (int d = 0; d < n; d++) Columns[c] += M[d][c]; })"),
               "reorder d c; fuse a d; fuse b c | a b");
    }

    void aPrivateScalarDoesNotKeepLoopsFromFusing() {
        expect(reshapings(R"(void f(int n, float A[n][n], float B[n][n], float C[n][n]) {
            float s;
            for (int a = 0; a < n; a++) for (int b = 0; b < n; b++) { s = A[a][b] + 1; B[a][b] = s * s; }
            for (int c = 0; c < n; c++) for (int d = 0; d < n; d++) { s = B[c][d] + 2; C[c][d] = s * s; } })"),
               "fuse a c; fuse b d | a b");
    }

    void sumsChangeOrderOnlyIfAllowed() {
        const std::string source = R"(void f(int n, float A[n][n], float S[1]) {
            for (int a = 0; a < n; a++) for (int b = 0; b < n; b++) S[0] += A[a][b];
            for (int c = 0; c < n; c++) for (int d = 0; d < n; d++) S[0] += A[c][d] * A[c][d]; })";
        QCOMPARE(reshapings(source).filter("fuse"), QStringList());
        QVERIFY(!reshapings(source, "allow reassociate").filter("fuse a c").empty());
    }

    void itGoesOnFromEarlierSteps() { expect(reshapings(twoSweeps, "shift y@2 1; fuse y y@2"), "skew y t 2 | t y"); }

    void marksAndTilesAreLeftAlone() {
        QCOMPARE(reshapings(twoSweeps, "vectorize x"), QStringList());
        QCOMPARE(reshapings(twoSweeps, "strip y 8"), QStringList());
    }
};

LOOPSCOPE_SUITE(PolyhedralTest)
#include "polyhedral_test.moc"
