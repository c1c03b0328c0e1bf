// The commands of the cache model.
#include "cli/programs.h"
#include "support/plain_traces.h"
#include "support/suite.h"

#include <QJsonArray>

using namespace loopscope::test;

class CacheCommandsTest : public QObject {
    Q_OBJECT

    Scratch scratch;
    const QString product = scratch.write("product.c", squareProduct);
    const QString caches = "--cache=4K:4:64,32K:8:64";

private slots:
    void missesAreCountedOrSampled() {
        const QJsonObject exact = runCli({"cache", product, caches, "--size", "n=64", "--exact", "--json"}).json();
        QCOMPARE(exact["sampled"], false);
        for (int level = 0;
             const PlainCache& plain : plainTraces[0].on(*loopscope::parseCaches("4K:4:64,32K:8:64"), 64)) {
            QCOMPARE(exact["levels"][level]["name"], QString("L%1").arg(level + 1));
            QCOMPARE(exact["levels"][level]["accesses"], plain.accesses);
            QCOMPARE(exact["levels"][level++]["misses"], plain.misses());
        }
        QCOMPARE(exact["strides"][2]["stride_bytes"], 256);
        QCOMPARE(exact["strides"][2]["crowds_sets_of"], "L1");
        VERIFY_CONTAINS(runCli({"cache", product, caches, "--size", "n=2000"}).out, "sampled from");
        VERIFY_STATUS(runCli({"cache", product, "--exact", "--sampled"}), 2);
    }

    void footprintsStandWhereTheSimulationCannot() {
        const Outcome huge = runCli({"cache", product, caches, "--size", "n=1000000", "--json"});
        VERIFY_STATUS(huge, 0);
        VERIFY_CONTAINS(huge.errors, "too many to simulate");
        QVERIFY(huge.json()["levels"].toArray().isEmpty() && !huge.json()["loops"].toArray().isEmpty());
    }

    void aDevicesFastMemoryIsHeldAgainstItsLimit() {
        const QJsonValue memory =
            runCli({"cache", "resources/examples/matmul.c", "-s", "resources/examples/matmul.gpu.sched", "--profile",
                    "vulkan-minimum", "--json"})
                .json()["device_memory"];
        QCOMPARE(memory["local_limit_bytes"], 16384);
        QCOMPARE(memory["dispatches"][0]["local"]["bytes"], 4 * 16 * (68 + 64));
        QVERIFY(memory["dispatches"][0]["private"]["bytes"].toInt() >= 64);
    }

    void whatFitPrintsIsASchedule() {
        const Outcome fit = runCli({"fit", product, caches, "--size", "n=112", "-e", "reorder i k j", "--level", "l1"});
        VERIFY_STATUS(fit, 0);
        VERIFY_CONTAINS(fit.out, "reorder i k j\ntile i=");
        const Outcome ran = runCli({"run", product, "-s", scratch.write("fit.sched", fit.out), "--size", "n=50",
                                    "--budget", "0.01", "--json"});
        QCOMPARE(ran.json()["verified"], true);
        VERIFY_CONTAINS(runCli({"fit", product, caches, "--level", "L3"}).errors, "L1, L2, or all");
    }

    void stepsAreExplained() {
        const QJsonObject modelled =
            runCli({"why", product, caches, "--size", "n=112", "-e", "reorder i k j", "--json"}).json();
        VERIFY_CONTAINS(modelled["steps"][1]["why"].toString(), "B is now read along its rows");
        QVERIFY(modelled["steps"][1]["seconds"].isNull());
        if (loopscope::machineCaches().empty())
            QSKIP("This machine's caches are not known.");
        const QJsonObject timed =
            runCli({"why", product, "--size", "n=40", "-e", "unroll k 1", "--budget", "0.01", "--json"}).json();
        VERIFY_CONTAINS(timed["steps"][1]["why"].toString(), "a tie");
        QCOMPARE(timed["steps"][1]["agrees"], true);
        VERIFY_STATUS(runCli({"why", product, "--size", "n=40", "-e", "force reverse k", "--budget", "0.01"}), 1);
    }

    void roofsAreMeasured() {
        const auto levels = std::ssize(loopscope::machineCaches());
        if (levels == 0)
            QSKIP("This machine's caches are not known.");
        const Outcome outcome = runCli({"roofline", product, "--size", "n=40", "--budget", "0.01", "--json"});
        VERIFY_STATUS(outcome, 0);
        const QJsonObject json = outcome.json();
        QVERIFY(json["peak_flops_per_second"].toDouble() > 0);
        QCOMPARE(json["bandwidths"].toArray().size(), levels + 1);
        QCOMPARE(json["steps"][0]["flops"], 2 * 40 * 40 * 40);
        QCOMPARE(json["steps"][0]["modelled_bytes"][0], 4 * 2 * 40 * 40 * 41);
    }

    void aTileSweepHasPredictions() {
        if (loopscope::machineCaches().empty())
            QSKIP("This machine's caches are not known.");
        const QJsonObject swept =
            runCli({"sweep", product, "--size", "n=64", "-e", "tile i={8,16} j=16 k=16", "--budget", "0.01", "--json"})
                .json();
        QCOMPARE(swept["variants"][1]["prediction"]["footprint_bytes"], 3 * 16 * 16 * 4);
        QCOMPARE(swept["variants"][1]["prediction"]["fits"], "L1");
        QCOMPARE(swept["variants"][1]["prediction"]["levels"][0]["accesses"], 4 * 64 * 64 * 64);
    }

    void smallInstancesAreListed() {
        const QJsonObject played =
            runCli({"accesses", product, "-e", "tile i=64 j=64 k=64", "--list", "4", "--json"}).json();
        QCOMPARE(played["original"]["accesses"], 4 * 16 * 16 * 16);
        QVERIFY(played["transformed"]["misses"].toInt() * 5 < played["original"]["misses"].toInt());
        QCOMPARE(played["original"]["first"][3]["outcome"], "hit");
        VERIFY_STATUS(runCli({"accesses", product, "--side", "128"}), 2);
        VERIFY_STATUS(runCli({"accesses", product, "--cache", "100:3:16"}), 2);
        const Outcome forced = runCli({"iterations", "resources/examples/wavefront.c", "-e", "force reorder c r"});
        VERIFY_CONTAINS(forced.out, "A (1, -1): written, then read  × 36  36 VIOLATED");
    }
};

LOOPSCOPE_SUITE(CacheCommandsTest)
#include "cache_commands_test.moc"
