// A runner for 64-bit Arm, built as the connection test builds it, and run under qemu-user. All of it is emulated.
#include "remote/remote.h"

#include "support/suite.h"

#include <QStandardPaths>

using namespace loopscope;
using namespace loopscope::test;

class ArmTest : public QObject {
    Q_OBJECT

    std::unique_ptr<FarSide> far_;
    std::unique_ptr<Bench> bench_;

    static RemoteMachine emulated() {
        RemoteMachine machine = FarSide::overAdb();
        machine.compiler = "aarch64-linux-gnu-gcc";
        machine.launcher = {"qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"};
        return machine;
    }

private slots:
    void initTestCase() {
        for (const char* tool : {"qemu-aarch64", "aarch64-linux-gnu-g++"})
            if (QStandardPaths::findExecutable(tool).isEmpty())
                QSKIP("On Debian, install qemu-user and g++-aarch64-linux-gnu.");
        far_ = std::make_unique<FarSide>();
        far_->addProgram("uname", R"([ "$1" = -m ] && echo aarch64 || echo Linux)");
        const Checkup checkup = checkMachine(emulated());
        QVERIFY2(checkup.passed(), qPrintable(storyOf(checkup)));
        VERIFY_CONTAINS(storyOf(checkup), "A runner was built for linux aarch64.");
        VERIFY_CONTAINS(storyOf(checkup), "The runner is emulated");
        saveMachine(emulated());
        bench_ = std::make_unique<Bench>();
    }

    void cleanupTestCase() { bench_.reset(); }

    void itIsMarkedAndGivesNoTimes() {
        const Outcome outcome = runCli({"run", kernelPath("matmul"), "--device", "phone", "--json"});
        VERIFY_STATUS(outcome, 0);
        QVERIFY(outcome.json()["verified"].toBool() && outcome.json()["emulated"].toBool());
        QVERIFY(outcome.json()["seconds"].isNull());
        QCOMPARE(outcome.json().value("device")["vector_bytes"].toInt(), 16);
        VERIFY_CONTAINS(runCli({"size", kernelPath("matmul"), "--device", "phone", "--assembly"}).out, "fmadd");
    }

    void emittedCodeIsRight_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("steps");
        const auto example = [](const QString& name, const QString& schedule) {
            QTest::newRow(qPrintable(schedule)) << "resources/examples/" + name + ".c"
                                                << QString(contentsOf("resources/examples/" + schedule + ".sched"));
        };
        example("matmul", "matmul.tuned256");
        for (const char* name : {"heat2d", "transpose", "nbody", "edges", "conv2d"})
            example(name, name + QString(".best"));
        const QString matmul = kernelPath("matmul");
        QTest::newRow("threads") << matmul << "reorder i k j; parallel i; vectorize j; prefetch B at k 2";
        QTest::newRow("halves") << matmul << "precision A f16; precision B bf16; reorder i k j; vectorize j";
        QTest::newRow("sums") << matmul << "allow reassociate; vectorize k";
        QTest::newRow("amx") << kernelPath("matmul_int8") << "amx i j k";
        QTest::newRow("dot") << kernelPath("matmul_int8") << "dot k";
    }

    void emittedCodeIsRight() {
        QFETCH(QString, file);
        QFETCH(QString, steps);
        const Program program = programFrom(contentsOf(file).toStdString(), steps.toStdString());
        const Values sizes = *sizesOn(*bench_->device("phone"), *program.kernel, program.fixedSizes, *bench_);
        VERIFY_SAYS(bench_->measure(program, {.device = "phone", .sizes = sizes}), "verified");
    }

    void plainCharIsNoSilentTrap() {
        const auto outcomeWith = [&](const std::string& type) {
            const std::string source =
                "void f(int n, " + type + " A[n], int B[n]) { for (int i = 0; i < n; i++) B[i] = A[i]; }";
            return outcomeOf(
                bench_->measure(programFrom(source, "vectorize i"), {.device = "phone", .sizes = {{"n", 50}}}));
        };
        VERIFY_CONTAINS(outcomeWith("char"), "Plain char is signed on x86 and unsigned on Arm");
        const QString spelled = outcomeWith("signed char");
        QVERIFY2(spelled.startsWith("verified") && !spelled.contains("Plain char"), qPrintable(spelled));
    }

    void aCompilerForAnotherProcessorIsNamed() {
        RemoteMachine machine = emulated();
        machine.compiler = "cc";
        VERIFY_CONTAINS(storyOf(checkMachine(machine)), "builds for another processor than the device's aarch64");
    }

    /// The stand-in has an NDK's layout and Debian's compiler, so this tries the way to a runner, and not Android.
    void anNdkBuildsTheRunnerAndTheKernels() {
        RemoteMachine machine = emulated();
        machine.compiler.clear();
        machine.ndk = far_->setting("stand-in ndk").toStdString();
        QVERIFY(QDir(qEnvironmentVariable("XDG_DATA_HOME")).removeRecursively());
        VERIFY_CONTAINS(storyOf(checkMachine(machine)), "There is no folder");
        QVERIFY(QDir().mkpath(QString::fromStdString(machine.ndk)));
        VERIFY_CONTAINS(storyOf(checkMachine(machine)), "is no Android NDK");

        const QString root = QString::fromStdString(machine.ndk);
        writeScript(root + "/build/cmake/android.toolchain.cmake",
                    "set(CMAKE_SYSTEM_NAME Linux)\nset(CMAKE_SYSTEM_PROCESSOR aarch64)\n"
                    "set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)");
        writeScript(root + "/toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android28-clang",
                    R"(for word; do shift; [ "$word" = -static-openmp ] || set -- "$@" "$word"; done
exec aarch64-linux-gnu-gcc "$@")");
        const Checkup checkup = checkMachine(machine);
        QVERIFY2(checkup.passed(), qPrintable(storyOf(checkup)));
        VERIFY_CONTAINS(storyOf(checkup), "A runner was built");
    }
};

LOOPSCOPE_SUITE(ArmTest)
#include "arm_test.moc"
