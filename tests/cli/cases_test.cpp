// The cases of tests/cases/cases.txt, through the command line and without relying on its own verdicts.
#include "cli/oracle.h"
#include "cli/programs.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace loopscope::test;

namespace {

struct Case {
    QString kernel;
    QString declaration; ///< The kernel, or a twin with the same parameters whose extents are spelt out.
    QString steps;
    QStringList outcome;
    QStringList loops;

    explicit Case(const QString& line) {
        const QStringList fields = line.split(QRegularExpression(R"(\s*\|\s*)"));
        const QStringList names = fields[0].split(" as ");
        kernel = kernelPath(names.first());
        declaration = kernelPath(names.last());
        steps = fields.value(1);
        outcome = fields.value(2).split(' ');
        loops = fields.value(3).split(' ', Qt::SkipEmptyParts);
    }
};

QStringList tokensOf(const QByteArray& code) {
    const QString bare = QString(code).remove(QRegularExpression(R"(//.*|/\*[\s\S]*?\*/)"));
    QStringList tokens;
    for (const auto& match : QRegularExpression(R"(\w+|\S)").globalMatch(bare))
        tokens.append(match.captured());
    return tokens;
}

void checkCode(const Case& each, double tolerance) {
    const Outcome emitted = runCli({"emit", each.kernel, "-e", each.steps});
    VERIFY_STATUS(emitted, 0);
    const QStringList tokens = tokensOf(emitted.out);
    QVERIFY2(tokens != tokensOf(runCli({"emit", each.kernel}).out), "the steps left no trace in the code");
    if (!each.loops.isEmpty()) {
        QStringList loops;
        for (const auto& loop : runCli({"show", each.kernel, "-e", each.steps, "--json"}).json()["loops"].toArray())
            loops.append(loop.toObject()["name"].toString());
        QCOMPARE(loops, each.loops);
        for (const QString& loop : loops)
            QVERIFY2(tokens.contains(loop.section('@', 0, 0)), qPrintable("the code has no loop " + loop));
    }
    QCOMPARE(Oracle(each.kernel, each.declaration).compareWithCode(emitted.out, tolerance), "");
}

void checkDevice(const Case& each, const QString& device) {
    const Oracle oracle(each.declaration, each.declaration);
    const QList<int> values{37, 70, 67};
    const Scratch dump;
    QStringList arguments{"run",  each.kernel, "-e",   each.steps, "--device",
                          device, "--budget",  "0.05", "--dump",   dump.path()};
    for (const QString& size : oracle.sizes())
        arguments << "--size" << QString("%1=%2").arg(size).arg(values[oracle.sizes().indexOf(size)]);
    const Outcome ran = runCli(arguments << "--json");
    VERIFY_STATUS(ran, 0);
    QCOMPARE(ran.json()["verified"], true);
    QCOMPARE(ran.json()["device"].toObject()["kind"], device);
    QCOMPARE(oracle.compareWithDump(dump.path(), values), "");
}

void checkRefusal(const Case& each, const QString& array) {
    const Outcome shown = runCli({"show", each.kernel, "-e", each.steps, "--json"});
    VERIFY_STATUS(shown, 3);
    QCOMPARE(shown.json()["refusal"].toObject()["array"], array);
}

void checkComplaint(const Case& each, const QString& word) {
    const Outcome shown = runCli({"show", each.kernel, "-e", each.steps});
    VERIFY_STATUS(shown, 2);
    // The excerpt below the message repeats the step, and so would name anything.
    VERIFY_CONTAINS(shown.errors.section("error:", 1).section('\n', 0, 0), QRegularExpression("\\b" + word + "\\b"));
}

} // namespace

class CasesTest : public QObject {
    Q_OBJECT

private slots:
    void holds_data() {
        QTest::addColumn<QString>("line");
        for (const QString& line : QString(contentsOf("tests/cases/cases.txt")).split('\n', Qt::SkipEmptyParts))
            if (!line.startsWith('#'))
                QTest::newRow(qPrintable(line)) << line;
    }

    void holds() {
        QFETCH(QString, line);
        const Case each(line);
        const QString kind = each.outcome[0];
        if (kind == "same" || kind == "close")
            checkCode(each, kind == "same" ? 0 : 1e-3);
        else if (kind == "on")
            checkDevice(each, each.outcome.value(1));
        else if (kind == "refused")
            checkRefusal(each, each.outcome.value(1));
        else if (kind == "malformed")
            checkComplaint(each, each.outcome.value(1));
        else
            QFAIL("unknown outcome");
    }

    void theOracleCatchesWrongCode() {
        const QString kernel = kernelPath("strip_twice");
        const Oracle oracle(kernel, kernel);
        VERIFY_CONTAINS(oracle.compareWithCode(contentsOf(kernel).replace("i = 0", "i = 1"), 1e-3), "A: differs");
        VERIFY_CONTAINS(oracle.compareWithCode(contentsOf(kernel).replace("i < n", "i <= n"), 0), "exit status 1");
    }

    void theOracleCatchesAWrongDump() {
        const QString kernel = kernelPath("verify_in_place");
        const Scratch dump;
        QCOMPARE(runCli({"run", kernel, "--size", "n=9", "--budget", "0.01", "--dump", dump.path()}).status, 0);
        dump.write("A.out.npy", contentsOf(dump.path("A.in.npy")));
        VERIFY_CONTAINS(Oracle(kernel, kernel).compareWithDump(dump.path(), {9}), "A: differs");
    }
};

LOOPSCOPE_SUITE(CasesTest)
#include "cases_test.moc"
