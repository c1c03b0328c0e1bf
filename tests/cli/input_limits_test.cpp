// Each limit of docs/limits.md gives a refusal that names it, under caps on memory and processor time.
#include "cli/programs.h"
#include "ir/sanitizers.h"
#include "support/suite.h"

using namespace loopscope::test;

namespace {

constexpr bool canCapMemory = !loopscope::hasSanitizer; // A sanitizer maps terabytes.

Outcome runCapped(const QStringList& arguments) {
    const QStringList caps = canCapMemory ? QStringList{"--cpu=30", "--as=4000000000"} : QStringList{"--cpu=150"};
    return runProgram("prlimit",
                      caps + QStringList{QCoreApplication::applicationDirPath() + "/loopscope-cli"} + arguments);
}

QString nestAround(const QString& body) {
    return "void f(int n, float A[n][n], float B[n][n]) {\n"
           "  for (int i = 0; i < n; i++)\n"
           "    for (int j = 0; j < n; j++) {\n" +
           body + "\n    }\n}\n";
}

/// Copies of the pattern, with each one's number for @ and the next for $.
QString numbered(const QString& pattern, int count) {
    QString text;
    for (int number = 0; number < count; ++number)
        text += QString(pattern).replace('@', QString::number(number)).replace('$', QString::number(number + 1));
    return text;
}

} // namespace

class InputLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void aSourcePastALimitIsRefused_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("reason");
        const QString plain = nestAround("A[i][j] = 1;");
        QTest::newRow("size") << plain + QString(9 << 20, ' ') << "larger than 8 MiB";
        QTest::newRow("long sum") << nestAround("A[i][j] = 1" + QString("+B[i][j]").repeated(1000) + ";")
                                  << "more than 400 levels";
        QTest::newRow("statements") << nestAround(QString("A[i][j] += 1;\n").repeated(1001))
                                    << "at most 1000 statements";
        QTest::newRow("loops") << nestAround(numbered("for (int k@ = 0; k@ < n; k@++)\n", 23) + "A[i][j] += 1;")
                               << "more than 24 deep";
        QTest::newRow("helpers") << "float g0(float x) { return 2 * x; }\n" +
                                        numbered("float g$(float x) { return g@(x) + g@(x + 1); }\n", 30) +
                                        nestAround("A[i][j] = g30(B[i][j]);")
                                 << "more than 200000 parts";
    }
    void aSourcePastALimitIsRefused() {
        QFETCH(const QString, source);
        QFETCH(const QString, reason);
        const Outcome outcome = runCapped({"emit", scratch_.write("kernel.c", source.toUtf8())});
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.errors, reason);
        QVERIFY(outcome.errors.size() < 5000);
    }

    void aSourceThatOverwhelmsClangIsRefused_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("reason");
        QTest::newRow("stack") << nestAround("A[i][j] = " + QString(100'000, '!') + "1;") << "nested too deeply";
        QTest::newRow("endless header") << "#include \"/dev/zero\"\n" + nestAround("A[i][j] = 1;") << "memory";
    }
    void aSourceThatOverwhelmsClangIsRefused() {
        if (!loopscope::canWorkAfterFork)
            QSKIP("A build with this sanitizer makes no trial parse.");
        aSourcePastALimitIsRefused();
    }

    void aSchedulePastALimitIsRefused_data() {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("reason");
        QTest::newRow("size") << QString("a ").repeated(1 << 20) << 2 << "larger than 1 MiB";
        QTest::newRow("steps") << QString("reorder j i\n").repeated(1001) << 2 << "at most 1000 steps";
        QTest::newRow("word") << QString(100'000, 'x') << 2 << "at most 1000 bytes";
        QTest::newRow("factor") << "unroll k 4097" << 2 << "to 4096";
        QTest::newRow("copies") << "unroll k 4096; unroll j 4" << 3 << "more than 8192 copies";
        QTest::newRow("block") << "strip j 65536; strip j_o 32768" << 3 << "more than 1073741824 iterations";
        QTest::newRow("buffer") << "tile i=131072 j=131072; stage C at j_o" << 3 << "more than 1024 MiB";
    }
    void aSchedulePastALimitIsRefused() {
        QFETCH(const QString, steps);
        QFETCH(const int, status);
        QFETCH(const QString, reason);
        const Outcome outcome =
            runCapped({"emit", kernelPath("matmul"), "-s", scratch_.write("steps.sched", steps.toUtf8())});
        VERIFY_STATUS(outcome, status);
        VERIFY_CONTAINS(outcome.errors, reason);
        QVERIFY(outcome.errors.size() < 5000);
    }

    void aLongBodyIsCheckedUpToALimitOnPairs() {
        if (loopscope::hasSanitizer)
            QSKIP("Under a sanitizer, the check meets its limit on time first.");
        const auto tile = [&](const QString& body) {
            return runCapped({"emit", scratch_.write("kernel.c", nestAround(body).toUtf8()), "-e", "tile i=8 j=8"});
        };
        const QString updates = numbered("A[i][j] = A[i][j] * B[i][j] + @;\n", 100);
        const Outcome accepted = tile(updates);
        VERIFY_STATUS(accepted, 0);
        const Outcome swapped = tile(updates + "if (i > 0 && j + 1 < n) B[i][j] = B[i - 1][j + 1];");
        VERIFY_STATUS(swapped, 3);
        VERIFY_CONTAINS(swapped.errors, "would change the result");
        const Outcome tooMany = tile(updates.repeated(5));
        VERIFY_STATUS(tooMany, 3);
        VERIFY_CONTAINS(tooMany.errors, "more than 500000 pairs");
    }

    void arraysMustFitInTheMemoryThatIsAllowed() {
        if (!canCapMemory)
            QSKIP("A sanitizer cannot run under a cap on memory.");
        const Outcome outcome = runCapped({"run", kernelPath("matmul"), "--size", "n=20000,m=20000,p=1"});
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.errors, "needs four times that");
    }

    void aSweepHasFewPoints() {
        for (const char* steps : {"unroll k {1..2000000000}", "tile i={1..500} j={1..500} k={1..500}"}) {
            const Outcome outcome = runCapped({"sweep", kernelPath("matmul"), "-e", steps});
            VERIFY_STATUS(outcome, 2);
            VERIFY_CONTAINS(outcome.errors, "512");
        }
    }

    void noFileIsReadWithoutEnd() {
        const QString kernel = kernelPath("matmul");
        for (const QStringList& command :
             {QStringList{"show"}, {"show", kernel, "-s"}, {"show", kernel, "--profile"}}) {
            const Outcome outcome = runCapped(command + QStringList{"/dev/zero"});
            VERIFY_STATUS(outcome, 2);
            VERIFY_CONTAINS(outcome.errors, "larger than 64 MiB");
        }
    }

    void eachKindOfFileHasALargestSize() {
        const std::tuple<QStringList, QString, int> kinds[] = {
            {{"show", kernelPath("matmul"), "--profile"}, ".profile", 1},
            {{"lessons"}, ".md", 4},
            {{"show"}, ".loopscope", 16}};
        for (const auto& [command, suffix, mebibytes] : kinds) {
            const QString path = scratch_.write("large" + suffix, QByteArray((mebibytes << 20) + 1, '\n'));
            const Outcome outcome = runCapped(command + QStringList{path});
            VERIFY_STATUS(outcome, 2);
            VERIFY_CONTAINS(outcome.errors, QString("larger than %1 MiB").arg(mebibytes));
        }
    }

    void theAnalysisGivesUp() {
        const QString holes = numbered("i != @ * j + @ * @ && ", 100);
        const Outcome outcome = runCapped(
            {"emit", scratch_.write("kernel.c", nestAround("if (" + holes + "n > 0) A[i][j] = 1;").toUtf8())});
        QVERIFY2(outcome.status == 2 || outcome.status == 3, qPrintable(outcome.errors));
        VERIFY_CONTAINS(outcome.errors, "operations of isl");
    }

    void aDocumentHasFewLevels() {
        const auto open = [&](const QByteArray& text) {
            return runCapped({"show", scratch_.write("deep.loopscope", "format = 1\n" + text)});
        };
        const QByteArray key = QByteArray("a.").repeated(500'000) + "a";
        for (const QByteArray& text : {key + " = 1", "[" + key + "]", "b = '''x''''\n" + key + " = 1"}) {
            const Outcome outcome = open(text);
            VERIFY_STATUS(outcome, 2);
            VERIFY_CONTAINS(outcome.errors, "more than 16 parts");
        }
        const Outcome lists = open("a = " + QByteArray(500'000, '['));
        VERIFY_STATUS(lists, 2);
        VERIFY_CONTAINS(lists.errors, "256");
    }

    void dotsInADocumentsSourceAreNoKey() {
        const QString source = "/* ''' \"\"\" \\ " + QString(40, '.') + " */\n" + nestAround("A[i][j] = 1;");
        const QString document = scratch_.path("dots.loopscope");
        const Outcome saved = runCli({"save", scratch_.write("kernel.c", source.toUtf8()), "-o", document});
        VERIFY_STATUS(saved, 0);
        const Outcome shown = runCli({"show", document});
        VERIFY_STATUS(shown, 0);
    }

private:
    Scratch scratch_;
};

LOOPSCOPE_SUITE(InputLimitsTest)
#include "input_limits_test.moc"
