// The schedules that a search starts from. Nothing is measured here.

#include "support/programs.h"
#include "support/suite.h"
#include "tune/ranges.h"
#include "tune/search/proposer.h"

#include <fmt/ranges.h>

using namespace loopscope;
using namespace loopscope::test;
using namespace loopscope::tune;

namespace {

const Machine avx2{.device = {.id = "cpu", .vectorBytes = 32}};

std::string kernelWith(const std::string& nest) {
    return "void f(int n, float A[n][n], float B[n][n], float C[n][n], float X[n], float Y[n], signed char P[n][n],"
           "signed char Q[n][n], int R[n][n]) {\n" +
           nest + "\n}\n";
}

const std::string square = "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) ";
const std::string product = square + "for (int k = 0; k < n; k++) C[i][j] += A[i][k] * B[k][j];";

SearchRequest requestFor(const std::string& nest, const std::string& steps = {}) {
    return {.kernel = *readKernel("kernel.c", kernelWith(nest)),
            .start = *parseRangedSchedule(steps),
            .options = {.sizes = {{"n", 1000}}}};
}

QString textOf(const Result<Proposal>& proposal) {
    return QString::fromStdString(fmt::format("{}", fmt::join(proposal->program->steps, "; ")));
}

QString usualFor(const std::string& nest, const std::string& steps = {}, const Machine& machine = avx2) {
    const SearchRequest request = requestFor(nest, steps);
    return textOf(Proposer(request, machine, {}).propose({}));
}

} // namespace

class ProposerTest : public QObject {
    Q_OBJECT

private slots:
    void aProductGetsPackedRegisterTiles() {
        QCOMPARE(usualFor(product),
                 "strip k 256; strip j 64; strip j_i 16; strip i 6; reorder k_o j_o i_o j_i_o k_i i_i j_i_i; "
                 "stage B at j_o; stage C at j_i_o; unroll i_i; vectorize j_i_i; unroll j_i_i");
    }

    void aDeviceGetsNoPanelThatItCannotHold() {
        const Machine software{
            .device = {.id = "opencl:0", .kind = Device::Kind::OpenCl, .software = true, .vectorBytes = 32}};
        SearchRequest shallow = requestFor(product);
        shallow.options.sizes = {{"n", 96}};
        const QString steps = textOf(Proposer(shallow, software, {}).propose({}));
        QVERIFY2(steps.contains("stage C") && !steps.contains("strip k") && !steps.contains("stage B"),
                 qPrintable(steps));
        QVERIFY(usualFor(product, {}, software).contains("stage B"));
    }

    void threadsAloneAreAnIdea() {
        Machine two = avx2;
        two.threads = 2;
        const SearchRequest request = requestFor(product, "reorder i k j; vectorize j");
        QCOMPARE(Proposer(request, two, {}).propose({})->idea.text(), "threads along i");
    }

    void plansFollowTheAccesses_data() {
        QTest::addColumn<std::string>("nest");
        QTest::addColumn<QString>("part");
        const auto row = [](const char* name, const std::string& nest, const char* part) {
            QTest::newRow(name) << nest << QString(part);
        };
        row("a minimum of sums",
            square + "for (int k = 0; k < n; k++) if (A[i][k] + B[k][j] < C[i][j]) C[i][j] = A[i][k] + B[k][j];",
            "stage C at j_i_o");
        row("a triangle",
            "for (int i = 0; i < n; i++) for (int j = 0; j <= i; j++) for (int k = 0; k < n; k++) C[i][j] += A[i][k] * "
            "A[j][k];",
            "stage A at k_o transpose");
        row("a scalar sum",
            square +
                "{ float s = X[j]; for (int k = 0; k < 64; k++) s += A[i][k] * B[k][j]; C[i][j] = s > 0 ? s : 0; }",
            "expand s i_i");
        row("columns", square + "Y[i] += A[j][i] * X[j];", "reorder j i; vectorize i; jam j 4");
        row("a transpose", square + "B[j][i] = A[i][j];", "reorder j i; tile j=");
        row("a recurrence",
            "for (int i = 1; i < n; i++) for (int j = 1; j < n - 1; j++) A[i][j] = A[i - 1][j + 1] / A[i][j - 1];",
            "skew j i 1; jam i 4");
        row("bytes", square + "for (int k = 0; k < n; k++) R[i][j] += P[i][k] * Q[k][j];", "dot k");
    }
    void plansFollowTheAccesses() {
        QFETCH(std::string, nest);
        QFETCH(QString, part);
        const QString steps = usualFor(nest);
        QVERIFY2(steps.contains(part), qPrintable(steps));
    }

    void solversRunInBlocks_data() {
        QTest::addColumn<std::string>("nest");
        QTest::addColumn<QString>("part");
        QTest::newRow("substitution")
            << square + "{ for (int k = 0; k < i; k++) B[i][j] -= A[i][k] * B[k][j]; B[i][j] /= A[i][i]; }"
            << "sink S1 into k; tile i=16 j=128; reorder k i_i j_i";
        QTest::newRow("in a scalar")
            << square +
                   "{ float s = B[i][j]; for (int k = 0; k < i; k++) s -= A[i][k] * B[k][j]; B[i][j] = s / A[i][i]; }"
            << "expand s j_i; expand s i_i; reorder k i_i j_i";
        QTest::newRow("along rows")
            << std::string("for (int i = 0; i < n; i++) { for (int j = 0; j < i; j++) { for (int k = 0; k < j; k++) "
                           "A[i][j] -= A[i][k] * A[j][k]; A[i][j] /= A[j][j]; } A[i][i] += 1; }")
            << "sink S2 into j; strip i 32; reorder j i_i; vectorize k; jam i_i 4";
    }
    void solversRunInBlocks() {
        QFETCH(std::string, nest);
        QFETCH(QString, part);
        const QString steps = usualFor(nest, "allow reassociate");
        QVERIFY2(steps.contains(part) && steps.contains("vectorize"), qPrintable(steps));
    }

    void roundingChangesOnlyWhereAllowed() {
        const std::string rows = square + "Y[i] += A[i][j] * X[j];";
        QVERIFY(!usualFor(rows).contains("vectorize j"));
        QVERIFY(usualFor(rows, "allow reassociate").contains("vectorize j"));
        const std::string halves = "precision A bf16; precision B bf16";
        QVERIFY(!usualFor(product, halves).contains("dot"));
        QVERIFY(usualFor(product, halves + "; allow reassociate").contains("dot k"));
    }

    void tilesAreUsedWhereTheMachineHasThem() {
        Machine xeon = avx2;
        xeon.hasAmx = true;
        QVERIFY(usualFor(square + "for (int k = 0; k < n; k++) R[i][j] += P[i][k] * Q[k][j];", {}, xeon)
                    .contains("amx i j"));
    }

    void threadsTakeAnIndependentLoop() {
        Machine two = avx2;
        two.threads = 2;
        QVERIFY(usualFor(product, {}, two).endsWith("parallel j_o"));
        QVERIFY(!usualFor("for (int i = 1; i < n; i++) X[i] += X[i - 1];", {}, two).contains("parallel"));
    }

    void aGpuGetsLocalMemory() {
        const QString steps = usualFor(product, {}, {.device = {.kind = Device::Kind::OpenCl, .vectorBytes = 16}});
        QVERIFY2(steps.contains("item.x") && steps.contains("stage A at k_o transpose"), qPrintable(steps));
    }

    void theUsersStepsStayAndTheirRangesAreAsked() {
        const SearchRequest request = requestFor(product, "tile i={8,16,32} j=64");
        Proposer proposer(request, avx2, {});
        const Result<Proposal> usual = proposer.propose({});
        QVERIFY2(textOf(usual).startsWith("tile i=16 j=64; ") && textOf(usual).contains("vectorize j_i"),
                 qPrintable(textOf(usual)));
        QCOMPARE(textOf(proposer.propose({{usual->questions.front().key(), 32}}, true)), "tile i=32 j=64");
    }

    void everyOtherAnswerGivesASchedule() {
        const SearchRequest request = requestFor(product);
        Proposer proposer(request, avx2, {});
        const Proposal usual = *proposer.propose({});
        std::set<QString> different;
        for (const Question& question : usual.questions)
            for (const std::int64_t answer : question.options)
                different.insert(textOf(proposer.propose({{question.key(), answer}})));
        QVERIFY(different.size() >= 20);
    }
};

LOOPSCOPE_SUITE(ProposerTest)
#include "proposer_test.moc"
