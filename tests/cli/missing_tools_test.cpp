// The command line on a machine without a C compiler or drivers.
#include "cli/programs.h"
#include "support/absent_tools.h"
#include "support/suite.h"

#include <QJsonArray>

using namespace loopscope::test;

class MissingToolsTest : public QObject {
    Q_OBJECT

    static QStringList missing() {
        QStringList tools;
        for (const auto& each : runCli({"devices", "--json"}).json().value("missing").toArray())
            tools << each.toObject().value("tool").toString();
        return tools;
    }

private slots:
    void eachIsNamedWithItsPackage_data() {
        QTest::addColumn<QString>("device");
        QTest::addColumn<QString>("package");
        QTest::newRow("compiler") << "cpu" << "apt install gcc";
        QTest::newRow("opencl") << "opencl" << "pocl-opencl-icd";
        QTest::newRow("vulkan") << "vulkan" << "mesa-vulkan-drivers";
    }
    void eachIsNamedWithItsPackage() {
        QFETCH(const QString, device);
        QFETCH(const QString, package);
        if (!missing().isEmpty())
            QSKIP("A driver is not installed.");
        const AbsentTools absent(QTest::currentDataTag());
        QCOMPARE(missing(), QStringList{QTest::currentDataTag()});
        const Outcome listed = runCli({"devices"});
        VERIFY_STATUS(listed, 0);
        VERIFY_CONTAINS(listed.out, package);
        const Outcome run = runCli({"run", kernelPath("matmul"), "--device", device});
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.errors, package);
    }

    void theCpuNeedsNoDriver() {
        const AbsentTools absent("opencl vulkan");
        const Outcome run = runCli({"run", kernelPath("matmul"), "--size", "n=8,m=8,p=8", "--budget", "0.01"});
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.out, "verified against the original");
    }

    void theRestWorksWithNone() {
        const Scratch folder;
        const AbsentTools absent("compiler opencl vulkan");
        QCOMPARE(missing(), (QStringList{"compiler", "opencl", "vulkan"}));
        for (const QStringList& command :
             std::vector<QStringList>{{"show"},
                                      {"emit"},
                                      {"emit", "--target", "opencl"},
                                      {"emit", "--target", "glsl"},
                                      {"cache", "--cache", "32K:8:64"},
                                      {"suggest", "--cache", "32K:8:64"},
                                      {"why", "--model-only", "--cache", "32K:8:64"},
                                      {"report", "--model-only", "-o", folder.path("r")}}) {
            const Outcome outcome =
                runCli(command + QStringList{kernelPath("matmul"), "-e", "reorder i k j", "--size", "n=32,m=32,p=32"});
            VERIFY_STATUS(outcome, 0);
            QVERIFY(!outcome.out.isEmpty());
        }
    }
};

LOOPSCOPE_SUITE(MissingToolsTest)
#include "missing_tools_test.moc"
