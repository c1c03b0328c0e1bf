#include "cli/programs.h"
#include "support/page.h"
#include "support/suite.h"

#include <QJsonArray>

using namespace loopscope::test;

class ReportCommandTest : public QObject {
    Q_OBJECT

    static Outcome report(const QStringList& more) {
        return runCli(QStringList{"report", kernelPath("matmul"), "--size", "n=24,m=20,p=28", "--budget", "0.01"} +
                      more);
    }

private slots:
    void eachStepIsMeasuredOnEachDevice() {
        if (!runCli({"devices"}).out.contains("llvmpipe"))
            QSKIP("lavapipe is not installed.");
        const Scratch folder;
        const Outcome outcome =
            report({"-e", "reorder i k j", "--device", "cpu,llvmpipe", "-o", folder.path("r.html"), "--json"});
        VERIFY_STATUS(outcome, 0);
        const QByteArray html = contentsOf(folder.path("r.html"));
        QCOMPARE(outcome.json()["bytes"].toInteger(), html.size());
        QCOMPARE(outcome.json()["devices"].toArray().size(), 2);
        Page page(html);
        QCOMPARE(page.sections["times"].count("✓ same results"), 4);
        VERIFY_CONTAINS(page.sections["times"], "A software device");
        VERIFY_CONTAINS(page.sections["code"], "#version");
        VERIFY_CONTAINS(page.sections["conditions"], "m=20, n=24, p=28");
        QVERIFY(!html.contains("tests/cases"));
    }

    void aWrongResultIsReportedAndFails() {
        const Scratch folder;
        const Outcome outcome = runCli({"report", "resources/examples/wavefront.c", "-e", "force reorder c r", "--size",
                                        "n=20,m=20", "--budget", "0.01", "-o", folder.path("r.html"), "--json"});
        VERIFY_STATUS(outcome, 1);
        QVERIFY(outcome.json()["code_withheld"].toBool() && !outcome.json()["succeeded"].toBool(true));
        Page page(contentsOf(folder.path("r.html")));
        VERIFY_CONTAINS(page.sections["summary"], "the result is wrong on cpu");
        QVERIFY(!page.sections["code"].contains("wavefront("));
    }

    void anOpenClFileShowsItsOwnText() {
        const Scratch folder;
        VERIFY_STATUS(runCli({"report", "resources/examples/blur.cl", "--model-only", "-o", folder.path("r.html")}), 0);
        Page page(contentsOf(folder.path("r.html")));
        VERIFY_CONTAINS(page.sections["source"], "get_global_id(0)");
        VERIFY_CONTAINS(page.sections["code"], "OpenCL C.");
        VERIFY_CONTAINS(page.sections["conditions"], "local = 16, 8");
    }

    void nothingIsOverwrittenUnasked() {
        const Scratch folder;
        const QString old = folder.write("r.html", "mine");
        const Outcome refused = report({"--model-only", "-o", old});
        VERIFY_STATUS(refused, 2);
        VERIFY_CONTAINS(refused.errors, "--overwrite");
        QCOMPARE(contentsOf(old), "mine");
        VERIFY_STATUS(report({"--model-only", "-o", old, "--overwrite"}), 0);
        QVERIFY(contentsOf(old).startsWith("<!DOCTYPE html>"));

        const QString steps = folder.write("steps.sched", "unroll k 2\n");
        VERIFY_STATUS(report({"--model-only", "-s", steps, "-o", steps, "--overwrite"}), 2);
        QCOMPARE(contentsOf(steps), "unroll k 2\n");
    }

    void badInputWritesNothing() {
        const Scratch folder;
        VERIFY_CONTAINS(report({}).errors, "-o FILE.html");
        VERIFY_CONTAINS(report({"-o", folder.path("absent/r.html")}).errors, "cannot be written");
        VERIFY_STATUS(report({"-e", "parallel k", "-o", folder.path("r.html")}), 3);
        VERIFY_STATUS(report({"--device", "abacus", "-o", folder.path("r.html")}), 2);
        QVERIFY(!QFile::exists(folder.path("r.html")));
    }
};

LOOPSCOPE_SUITE(ReportCommandTest)
#include "report_command_test.moc"
