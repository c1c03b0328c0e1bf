// The settings of connected machines, and what needs no link.
#include "remote/remote.h"

#include "device/side_by_side.h"
#include "device/sizes.h"
#include "runner/host.h"
#include "support/suite.h"

#include <latch>
#include <mutex>

using namespace loopscope;
using namespace loopscope::test;

class MachinesTest : public QObject {
    Q_OBJECT

private slots:
    void init() { removeAllMachines(); }

    void namesFollowFromAddresses() {
        for (const auto& [address, name] : {std::pair("me@Xeon.example.org", "xeon"),
                                            {"ssh://me@gpu:2222", "gpu"},
                                            {"192.168.0.7:5555", "192.168.0.7"},
                                            {" R5CT1234 ", "r5ct1234"},
                                            {"emulator-5554", "emulator-5554"},
                                            {"cpu", "cpu-machine"}})
            QCOMPARE(tidied({.address = address})->name, name);
    }

    void whatCouldReachAShellOrBeAnOptionIsRefused() {
        for (const char* address :
             {"", "-oProxyCommand=x", "me@-oX", "ssh://-x", "a b", "a;b", "$(a)", "`a`", "a'b", "a\nb"})
            QVERIFY2(!tidied({.name = "far", .address = address}), address);
        for (const char* name : {"../up", "a/b", "a,b", "opencl", "ALL", ".hidden", "机器"})
            QVERIFY2(!tidied({.name = name, .address = "host"}), name);
        QVERIFY(!tidied({.address = "host", .compiler = "aarch64-linux-gnu-g++"}));
        QVERIFY(!tidied({.address = "host", .runnerThere = "a\nb"}));
        QVERIFY(!tidied({.address = "host", .launcher = {"a\rb"}}));
        const Outcome option = runCli({"devices", "add", "ssh", "--no-test", "--", "-oProxyCommand=x"});
        VERIFY_STATUS(option, 2);
        QVERIFY(machineNames().empty());
    }

    void wordsSurviveQuoting() {
        const std::vector<std::string> words{"env", "A=b c", "", "it's", R"("$HOME" \ `x`)", "*"};
        QCOMPARE(*wordsOf(shellText(words)), words);
        const Outcome echoed = runProgram("sh", {"-c", "printf '[%s]' " + QString::fromStdString(shellText(words))});
        QCOMPARE(echoed.out, R"([env][A=b c][][it's]["$HOME" \ `x`][*])");
        QVERIFY(!wordsOf("env 'A=b"));
    }

    void settingsComeBackAsSaved() {
        const RemoteMachine machine{.name = "phone",
                                    .link = RemoteMachine::Link::Adb,
                                    .address = "R5",
                                    .compiler = "cc",
                                    .ndk = "/opt/安卓 ndk",
                                    .runnerThere = "~/r",
                                    .launcher = {"taskset", "f0"},
                                    .silenceSeconds = 7};
        saveMachine(machine);
        QVERIFY(*loadMachine("Phone") == machine);
        QCOMPARE(splitDeviceName("PHONE/opencl:1"), std::make_pair(std::string("phone"), std::string("opencl:1")));
        QCOMPARE(splitDeviceName("Mesa/X.org").first, "");

        const std::string path = machineFolder() + "/phone.json";
        const std::string text = readTextFile(path)->text;
        QVERIFY(bool(writeTextFile(path, {text, {TextFormat::Encoding::Utf16LittleEndian, true}})));
        QVERIFY(*loadMachine("phone") == machine);
        const std::string nested = R"({"a": )" + std::string(500'000, '[') + std::string(500'000, ']') + R"(, "b": 1})";
        for (const auto& [bad, words] : {std::pair("{\"link\": ", "parse error"),
                                         {"[]", "cannot use"},
                                         {R"({"format": 2})", "newer"},
                                         {R"({"format": 1e300})", "newer"},
                                         {nested.c_str(), "ssh or adb"},
                                         {R"({"link": "ssh", "address": "-x"})", "no host"}}) {
            QVERIFY(bool(writeTextFile(path, {bad})));
            VERIFY_CONTAINS(QString::fromStdString(loadMachine("phone").failure().text()), words);
            VERIFY_STATUS(runCli({"devices"}), 0);
        }
    }

    void cachesAreReadFromTheSystemsFiles() {
        const Scratch folder;
        const QList<QStringList> caches{{"Data", "1", "64K", "4"},
                                        {"Instruction", "1", "32K", "4"},
                                        {"Unified", "2", "", ""},
                                        {"Unified", "3", "8M", ""}};
        for (int index = 0; const QStringList& cache : caches) {
            const QString stem = QString("index%1/").arg(index++);
            QDir().mkpath(folder.path(stem));
            for (int at = 0; const char* name : {"type", "level", "size", "ways_of_associativity"})
                folder.write(stem + name, cache[at++].toUtf8() + '\n');
        }
        Host host{.name = "far"};
        runner::readCaches(folder.path().toStdString(), host);
        QCOMPARE(cachesOf(host), (CacheHierarchy{{"L1", 64 << 10, 4}, {"L3", 8 << 20}}));
        QCOMPARE(instructionCacheOf(host), 32 << 10);
    }

    void aMachinesOwnMemoryLimitsTheSizes() {
        const Host small{.name = "phone", .memoryBytes = 1 << 20};
        const Kernel& kernel = *smallMatmul().kernel;
        const auto fits = attempt([&] {
            device::requireRunnableSizes(kernel, device::SizeRules(kernel), {{"n", 300}, {"m", 300}, {"p", 300}},
                                         small);
            return true;
        });
        VERIFY_CONTAINS(QString::fromStdString(fits.failure().text()), "phone has 1");
    }

    void machinesWorkSideBySideAndTheirDevicesInTurn() {
        const std::vector<Device> devices{{}, {.host = {.name = "far"}}, {}, {.host = {.name = "far"}}};
        std::latch bothAtWork(2);
        std::mutex mutex;
        std::vector<std::size_t> order;
        onEachMachine(devices, [&](std::size_t at) {
            {
                const std::scoped_lock lock(mutex);
                order.push_back(at / 2);
            }
            if (at < 2)
                bothAtWork.arrive_and_wait();
        });
        QCOMPARE(order, (std::vector<std::size_t>{0, 0, 1, 1}));
    }
};

LOOPSCOPE_SUITE(MachinesTest)
#include "machines_test.moc"
