#include "support/programs.h"
#include "support/suite.h"
#include "transform/editing.h"
#include "tune/suggest.h"

using namespace loopscope;
using namespace loopscope::test;

class SuggestTest : public QObject {
    Q_OBJECT

    static constexpr const char* product = R"(void f(int n, float A[n][n], float B[n][n], float C[n][n]) {
        for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) for (int k = 0; k < n; k++)
            C[i][j] += A[i][k] * B[k][j]; })";
    static constexpr const char* total =
        "void f(int n, float X[n], float S[1]) { for (int i = 0; i < n; i++) S[0] += X[i]; }";

    struct Setting {
        std::int64_t n = 1024;
        int threads = 1;
        Device device{.id = "cpu", .computeUnits = 4, .vectorBytes = 32};
    };

    static Result<std::vector<tune::Suggestion>> ask(const Program& program, const Setting& setting) {
        return tune::suggest(program, {{"n", setting.n}}, setting.device, setting.threads,
                             *parseCaches("32K:8:64,1M:16:64,8M:16:64"));
    }

    /// The steps of each suggestion. They are applied too, which throws if one is refused.
    static QStringList offers(const std::string& source, const std::string& before, const Setting& setting) {
        QStringList texts;
        for (const tune::Suggestion& each : *ask(programFrom(source, before), setting)) {
            programFrom(source, before + ";" + joined(each.steps, ";"));
            texts << QString::fromStdString(joined(each.steps, "; "));
        }
        return texts;
    }

private slots:
    void aProductGetsThreeIdeasWithModelledFigures() {
        const QStringList found = offers(product, "", {});
        QCOMPARE(found.size(), 3);
        QCOMPARE(found[0], "reorder k j");
        QCOMPARE(found.filter("tile").size(), 1);
        const QString reason = QString::fromStdString(ask(programFrom(product), {})->front().reason.text());
        QVERIFY2(
            reason.startsWith("With j innermost, the stride of B[k][j] changes from 4 KiB to 4 B. The model expects"),
            qPrintable(reason));
    }

    void followingTheFirstEndsInARegisterTile() {
        QString steps;
        for (int round = 0; round < 8; ++round)
            if (const QStringList found = offers(product, steps.toStdString(), {}); !found.empty())
                steps += found.front() + "; ";
        QCOMPARE(offers(product, steps.toStdString(), {}), QStringList());
        QVERIFY2(steps.contains("vectorize j") && steps.contains("stage C") && steps.contains("stage B"),
                 qPrintable(steps));
    }

    void roundingChangesOnlyIfAllowed() {
        QCOMPARE(offers(total, "", {}), QStringList());
        QCOMPARE(offers(total, "allow reassociate", {}), QStringList{"vectorize i"});
    }

    void threadsNeedEnoughWork() {
        const char* scale = "void f(int n, float X[n]) { for (int i = 0; i < n; i++) X[i] = X[i] / 3; }";
        QVERIFY(offers(scale, "", {.n = 1 << 20, .threads = 0}).contains("parallel i"));
        QVERIFY(!offers(scale, "", {.n = 1 << 20, .threads = 1}).contains("parallel i"));
        QVERIFY(!offers(scale, "", {.n = 256, .threads = 4}).contains("parallel i"));
    }

    void aTranspositionIsTiledOnlyIfItOutgrowsTheCaches() {
        const char* turn = "void f(int n, float A[n][n], float B[n][n]) {"
                           "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) B[i][j] = A[j][i]; }";
        QCOMPARE(offers(turn, "", {.n = 4096}).filter("tile").size(), 1);
        QCOMPARE(offers(turn, "", {.n = 32}).filter("tile").size(), 0);
    }

    void theStepsThatAnIdeaNeedsComeFirst() {
        const char* scalarSum = R"(void f(int n, float A[n][n], float X[n], float Y[n]) {
            for (int i = 0; i < n; i++) { float s = 0; for (int k = 0; k < n; k++) s += A[k][i] * X[k]; Y[i] = s; } })";
        QCOMPARE(offers(scalarSum, "", {}).value(0), "expand s i; split i after S1; split i after S0; reorder k i@3");
    }

    void sweepsOverOneLargeArrayAreFused() {
        const char* sweeps = "void f(int n, float A[n], float B[n]) { for (int i = 0; i < n; i++) A[i] = A[i] + 1;"
                             "for (int j = 0; j < n - 1; j++) B[j] = A[j + 1]; }";
        QVERIFY(offers(sweeps, "", {.n = 1 << 24}).contains("shift j 1; fuse i j"));
    }

    void integerProductsGetTheirInstructions() {
        const char* bytes = R"(void f(int n, signed char A[n][n], signed char B[n][n], int C[n][n]) {
            for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) for (int k = 0; k < n; k++)
                C[i][j] += A[i][k] * B[k][j]; })";
        QCOMPARE(offers(bytes, "", {}).value(0), "dot k");
        const Setting amx{.n = 256, .device = {.id = "amx", .vectorBytes = 64}};
        QCOMPARE(offers(bytes, "", amx).value(0), "amx i j k");
        QCOMPARE(offers(bytes, "amx i j k", amx), QStringList{"constant B"});
    }

    void aComputeDeviceGetsItsOwnIdeas() {
        const Setting gpu{.threads = 0, .device = {.id = "opencl:0", .kind = Device::Kind::OpenCl, .computeUnits = 16}};
        QVERIFY(offers(product, "", gpu).value(0).startsWith("jam"));
        QCOMPARE(offers(product, "", gpu).filter("parallel"), QStringList());
        const char* scan = "void f(int n, float A[n][n]) {"
                           "for (int i = 1; i < n; i++) for (int j = 0; j < n; j++) A[i][j] += A[i - 1][j]; }";
        QCOMPARE(offers(scan, "", gpu).value(0), "reorder j i");
    }

    void anEmptyProblemGetsNothing() { QCOMPARE(offers(product, "", {.n = 0}), QStringList()); }

    void aForcedProgramIsRefused() {
        const auto answer = ask(programFrom(total, "force reverse i"), {});
        QVERIFY(!answer);
        QCOMPARE(answer.failure().kind, Failure::Kind::Refused);
    }
};

LOOPSCOPE_SUITE(SuggestTest)
#include "suggest_test.moc"
