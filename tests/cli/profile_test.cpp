// `profile`, and `run` on compute devices.
#include "cli/programs.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace loopscope::test;

class ProfileTest : public QObject {
    Q_OBJECT

    const Scratch scratch;
    QString kernel;

    Outcome onPocl(const QString& command, const QStringList& more, const QString& device = "pocl") const {
        return runCli(QStringList{command, kernel, "--device", device, "--size", "p=3,n=500", "--budget", "0.02"} +
                      more);
    }

private slots:
    void initTestCase() {
        if (!runCli({"devices"}).out.contains("PoCL"))
            QSKIP("PoCL is not installed.");
        kernel = scratch.write("smooth.c", "void smooth(int p, int n, float U[n], float V[n]) {\n"
                                           "  for (int t = 0; t < p; t++) {\n"
                                           "    for (int x = 1; x < n - 1; x++) V[x] = U[x - 1] + U[x + 1];\n"
                                           "    for (int y = 1; y < n - 1; y++) U[y] = V[y];\n"
                                           "  }\n}\n");
    }

    void devicesComeWithTheirLimits() {
        VERIFY_CONTAINS(runCli({"devices"}).out, "Local memory");
        for (const QJsonValue device : runCli({"devices", "--json"}).json()["devices"].toArray())
            QCOMPARE(device["limits"].toObject()["local_bytes"].toDouble() > 0,
                     device["kind"] != "cpu" && device["kind"] != "amx");
    }

    void aProfileHasDispatchesOverheadAndATrace() {
        const QString path = scratch.path("trace.json");
        const Outcome shown = onPocl("profile", {"--trace", path});
        VERIFY_STATUS(shown, 0);
        for (const char* part : {"smooth_U", "Overhead", "Stages", "software device"})
            VERIFY_CONTAINS(shown.out, part);
        int calls = 0;
        for (const QJsonValue event : QJsonDocument::fromJson(contentsOf(path))["traceEvents"].toArray())
            calls += event["cat"] == "kernel" ? 1 : 0;
        QCOMPARE(calls, 6);

        const QJsonValue json = onPocl("profile", {"--json"}).json();
        QCOMPARE(json["dispatches"][1]["calls"], 3);
        QCOMPARE(json["dispatches"][1]["bytes"], 4000);
        QCOMPARE(json["code"]["cached"], true);
        QVERIFY(json["dispatches"][1]["spread"].isDouble() && json["dispatches"][1]["work_items"].toInt() >= 498);
        QVERIFY(json["timeline"]["overhead"].isNull() || json["timeline"]["tie"] == false);
        VERIFY_CONTAINS(onPocl("run", {}).out, "now taken from the cache");
    }

    void variantsStandSideBySide() {
        const QStringList asked{"-e", "strip x 4", "--each-step", "--versus", scratch.write("b.sched", "strip y 4")};
        const QJsonValue variants = onPocl("profile", asked + QStringList{"--json"}).json()["variants"];
        QCOMPARE(variants.toArray().size(), 3);
        QVERIFY(variants[0]["schedule"] == "" && variants[1]["schedule"] == "strip x 4");
        QVERIFY(variants[2]["schedule"] == "strip y 4" && variants[2]["verified"] == true);
        VERIFY_CONTAINS(onPocl("profile", asked).out, "+ strip x 4");
    }

    void devicesStandSideBySide() {
        const QJsonValue runs = onPocl("run", {"--json"}, "CPU, pocl,cpu").json()["runs"];
        QCOMPARE(runs.toArray().size(), 2);
        QVERIFY(runs[0]["stages"].isNull() && runs[1]["stages"]["upload"].toDouble() > 0);
        QCOMPARE(runs[0]["sizes"], runs[1]["sizes"]);
        VERIFY_CONTAINS(onPocl("run", {}, "cpu,pocl").out, runs[1]["device"]["driver"].toString());
    }

    void oneDevicesFailureLeavesTheOthers() {
        const Outcome outcome = onPocl("run", {"--json", "--cflags=-no-such-flag"}, "cpu,pocl");
        VERIFY_STATUS(outcome, 1);
        const QJsonValue runs = outcome.json()["runs"];
        QVERIFY(runs[0]["error"].isObject() && runs[0]["device"]["id"] == "cpu" && runs[1]["verified"] == true);
    }

    void badInputIsNamed() {
        VERIFY_STATUS(onPocl("profile", {}, "cpu"), 2);
        VERIFY_CONTAINS(onPocl("run", {}, "cpu,nothing").errors, "nothing");
        VERIFY_STATUS(onPocl("profile", {"--versus", "missing.sched"}), 2);
        VERIFY_CONTAINS(onPocl("profile", {"--trace", kernel}).errors, "would overwrite");
        const Outcome unwritable = onPocl("profile", {"--trace", scratch.path("no/folder.json")});
        VERIFY_STATUS(unwritable, 2);
        VERIFY_CONTAINS(unwritable.errors, "cannot be written");
    }
};

LOOPSCOPE_SUITE(ProfileTest)
#include "profile_test.moc"
