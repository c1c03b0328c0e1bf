#include "cli/programs.h"
#include "support/suite.h"

#include <QJsonArray>

using namespace loopscope::test;

class StorageCommandTest : public QObject {
    Q_OBJECT

    static Outcome compare(const QStringList& more) {
        return runCli(QStringList{"storage", kernelPath("matmul"), "--size", "n=9,m=10,p=11", "--budget", "0.01"} +
                      more);
    }

private slots:
    void bothModesStandSideBySide() {
        if (!runCli({"devices"}).out.contains("llvmpipe"))
            QSKIP("lavapipe is not installed.");
        const Outcome outcome = compare({"--device", "llvmpipe", "--arrays", "A, B", "--json"});
        VERIFY_STATUS(outcome, 0);
        const QJsonObject json = outcome.json();
        QCOMPARE(json["arrays"].toArray(), (QJsonArray{"A", "B"}));
        QVERIFY((QStringList{"buffer", "image", "tie"}.contains(json["winner"].toString())));
        QVERIFY(json["buffer"]["verified"].toBool() && json["image"]["verified"].toBool());
        QCOMPARE(json["image"]["steps"][1].toString(), "storage B image");
        QCOMPARE(json["costs"]["conversion"]["buffer"].toDouble(-1), 0.0);
        QVERIFY(json["costs"]["cold_start"]["image"].toDouble() > 0);

        const Outcome text = compare({"--device", "llvmpipe", "--arrays", "B"});
        VERIFY_STATUS(text, 0);
        VERIFY_CONTAINS(text.out, "Start from the cache");
        const Outcome unknown = compare({"--device", "llvmpipe", "--arrays", "Q"});
        VERIFY_STATUS(unknown, 2);
        VERIFY_CONTAINS(unknown.errors, "Q");
    }

    void theCpuIsNoChoice() {
        const Outcome outcome = compare({"--device", "cpu"});
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.errors, "The CPU has no images");
    }
};

LOOPSCOPE_SUITE(StorageCommandTest)
#include "storage_command_test.moc"
