// The commands `size` and `profiles`, and --profile on the others.
#include "cli/programs.h"
#include "device/size_limit_layer.h"
#include "support/suite.h"

#include <QJsonArray>

using namespace loopscope::test;

namespace {

const QString matmul = "resources/examples/matmul.c";

QJsonValue fieldOf(const Outcome& outcome, const char* key) {
    return outcome.json().value(key);
}

} // namespace

class SizeTest : public QObject {
    Q_OBJECT

private slots:
    void checksEachStepForAProfileAlone() {
        const Outcome sized =
            runCli({"size", matmul, "-e", "reorder j i; unroll k 64", "--profile", "fictional-phone", "--json"});
        VERIFY_STATUS(sized, 1);
        const QJsonValue target = fieldOf(sized, "targets")[0];
        QVERIFY(target["device"].isNull());
        QCOMPARE(target["profile"]["fictional"], true);
        QCOMPARE(target["steps"][1]["step"], "reorder j i");
        QCOMPARE(target["steps"][1]["fits"], true);
        QVERIFY(target["steps"][1]["build_seconds"].isNull());
        QCOMPARE(target["steps"][2]["problems"][0]["cause"], "code_size");
        QVERIFY(target["steps"][2]["source_bytes"].toInt() > target["profile"]["budget"]["source_bytes"].toInt());
        VERIFY_STATUS(runCli({"size", matmul, "-e", "unroll k 8", "--profile", "fictional-phone"}), 0);
    }

    void checksSizesBeyondThisMachinesMemory() {
        const Outcome sized =
            runCli({"size", kernelPath("matmul"), "--size", "n=1000000,m=1000000", "--profile", "vulkan-minimum"});
        VERIFY_STATUS(sized, 1);
        VERIFY_CONTAINS(sized.out, "allows 128 MiB. It would fit at n=");
    }

    void printsAssemblyWithItsLoops() {
        const Outcome listed = runCli({"size", matmul, "-e", "unroll k 2", "--assembly"});
        VERIFY_STATUS(listed, 0);
        VERIFY_CONTAINS(listed.out, "// k, remainder");
        const Outcome json = runCli({"size", matmul, "--assembly", "--json"});
        QCOMPARE(fieldOf(json, "assembly")[0]["text"], "loopscope_kernel:");
        QVERIFY(fieldOf(json, "targets")[0]["steps"][0]["instructions"].toInt() > 10);
        VERIFY_STATUS(runCli({"size", matmul, "--assembly", "--device", "opencl"}), 2);
    }

    void runAndCacheTakeAProfile() {
        const Outcome ran = runCli(
            {"run", matmul, "-e", "unroll k 64", "--device", "opencl", "--profile", "fictional-phone", "--json"});
        VERIFY_STATUS(ran, 1);
        QCOMPARE(fieldOf(ran, "error")["cause"], "code_size");
        const Outcome modelled = runCli({"cache", matmul, "--profile", "fictional-phone", "--json"});
        QCOMPARE(fieldOf(modelled, "caches")[1]["bytes"], 512 * 1024);
        QCOMPARE(fieldOf(modelled, "profile"), "Fictional phone");
        VERIFY_STATUS(runCli({"cache", matmul, "--profile", "vulkan-minimum", "--exact"}), 2);
    }

    void savesListsAndShowsProfiles() {
        const FreshFolders folders;
        const QStringList copy{"profiles", "save", "mine", "--profile", "vulkan-minimum"};
        VERIFY_STATUS(runCli(copy), 0);
        VERIFY_STATUS(runCli(copy), 2);
        VERIFY_STATUS(runCli(copy + QStringList{"--replace"}), 0);
        QCOMPARE(runCli({"profiles", "show", "mine"}).out, contentsOf("resources/profiles/vulkan-minimum.profile"));
        const Outcome saved = runCli({"profiles", "save", "--device", "opencl", "--json"});
        QVERIFY(fieldOf(saved, "limits")["group_size"].toInt() > 0);
        VERIFY_CONTAINS(runCli({"profiles"}).out, fieldOf(saved, "id").toString());
    }

    void pointsAtAMistakeInAProfile() {
        const Scratch scratch;
        const Outcome sized =
            runCli({"size", matmul, "--profile", scratch.write("p.txt", "version = 1\nmemory = lots\n")});
        VERIFY_STATUS(sized, 2);
        VERIFY_CONTAINS(sized.errors, "p.txt:2:10: error: memory is 'lots'");
    }
};

LOOPSCOPE_SUITE(SizeTest)
#include "size_test.moc"
