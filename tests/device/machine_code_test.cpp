// The CPU's instructions, spills and remainders, from gcc and from clang.
#include "cli/programs.h"
#include "device/bench.h"
#include "device/kernels.h"
#include "device/size_limit_layer.h"
#include "emit/emit.h"
#include "runner/assembly.h"
#include "support/programs.h"
#include "support/suite.h"

#include <QStandardPaths>

using namespace loopscope;
using namespace loopscope::test;

namespace {

Program matmul(const std::string& steps) {
    return *applySteps(programOf(matmulKernel()), *parseSchedule(steps));
}

MeasureOptions withListing() {
    return {.sizes = {{"n", 16}, {"m", 16}, {"p", 16}}, .budgetSeconds = 0.01, .machineCode = true};
}

/// The instructions that this holds for.
template <class Test>
std::int64_t countOf(const CodeSize& code, const Test& test) {
    return std::ranges::count_if(code.machine.value().listing,
                                 [&](const Instruction& each) { return each.bytes > 0 && test(each); });
}

} // namespace

class MachineCodeTest : public QObject {
    Q_OBJECT

    const Scratch scratch;
    std::optional<FreshFolders> environment;
    QString compiler;

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("gcc") << "gcc";
        QTest::newRow("clang") << "clang";
    }

    void init() {
        QFETCH_GLOBAL(QString, name);
        compiler = QStandardPaths::findExecutable(name);
        if (compiler.isEmpty())
            QSKIP("This compiler is not installed.");
        environment.emplace().set("LOOPSCOPE_CC", compiler.toUtf8());
    }

    void markingChangesNoCode() {
        const auto code =
            emitCpu(matmul("strip j 32; strip i 4; reorder j_o i_o k i_i j_i; stage C at i_o; unroll i_i; "
                           "vectorize j_i 8; unroll j_i"));
        const QString source = scratch.write("k.c", QByteArray::fromStdString(code->standalone));
        const QStringList flags{"-O2", "-march=native", "-fPIC"};
        const Outcome text = runProgram(compiler, flags + QStringList{"-g1", "-fverbose-asm", "-S", source, "-o", "-"});
        const runner::Assembly assembly(text.out.toStdString());
        QVERIFY(assembly.holdsKernel());
        QList<QByteArray> bytes;
        for (const QString& input : {source, scratch.write("k.s", QByteArray::fromStdString(assembly.marked()))}) {
            VERIFY_STATUS(runProgram(compiler, flags + QStringList{"-c", input, "-o", scratch.path("k.o")}), 0);
            runProgram("objcopy", {"-O", "binary", "-j", ".text", scratch.path("k.o"), scratch.path("k.bin")});
            bytes << contentsOf(scratch.path("k.bin"));
        }
        QVERIFY(bytes[0].size() > 500);
        QVERIFY(bytes[0] == bytes[1]);
    }

    void instructionsMakeUpTheKernelAndBelongToLoops() {
        const CodeSize code = *Bench().build(matmul("reorder i k j; vectorize j 8"), withListing());
        std::int64_t bytes = 0;
        for (const Instruction& each : code.machine.value().listing)
            bytes += each.bytes;
        // The rest is padding before loops.
        QVERIFY(bytes <= code.binaryBytes && bytes > *code.binaryBytes * 3 / 4);
        QCOMPARE(countOf(code, [](const Instruction&) { return true; }), code.machine->instructions);
        for (const char* loop : {"i", "k", "j"})
            QVERIFY(countOf(code, [&](const Instruction& each) { return each.loop == loop; }) > 0);
        QVERIFY(countOf(code, [](const Instruction& each) { return each.statement == 0 && !each.inRemainder; }) > 0);
    }

    void remaindersAreWhatAFactorOrATileLeavesOver() {
        Bench bench;
        const auto remainderOf = [&](const char* steps) {
            return bench.build(matmul(steps), withListing())->machine.value().remainderBytes;
        };
        QCOMPARE(remainderOf(""), 0);
        QVERIFY(remainderOf("unroll k 4") > 0);
        QCOMPARE(remainderOf("specialize p=16; unroll k 4"), 0);
        QVERIFY(remainderOf("strip k 4; unroll k_i") > 0);
    }

    void spillsAreNotArraysOnTheStack() {
        Bench bench;
        const std::string fixed = "specialize n=16 m=16 p=16; ";
        const CodeSize staged = *bench.build(matmul(fixed + "stage B at top transpose"), withListing());
        const auto usesStack = [](const Instruction& each) {
            return each.text.find("sp") != std::string::npos || each.text.find("(%rbp") != std::string::npos;
        };
        QVERIFY(countOf(staged, [&](const Instruction& each) { return usesStack(each) && !each.spills; }) > 0);
        QCOMPARE(countOf(staged, [&](const Instruction& each) { return each.spills && !usesStack(each); }), 0);
        // No processor has registers for 64 vectors.
        const auto tile = [&](const std::string& rows) {
            const std::string steps =
                "specialize n=64 m=64 p=64; strip j 16; strip i " + rows +
                "; reorder j_o i_o k i_i j_i; stage C at i_o; unroll i_i; vectorize j_i 4; unroll j_i";
            MeasureOptions options{.machineCode = true};
            options.sizes = {{"n", 64}, {"m", 64}, {"p", 64}};
            return bench.build(matmul(steps), options)->machine.value().spills;
        };
        QVERIFY(tile("16") >= tile("1") + 64);
    }

    void threadsPartsAreIncluded() {
        const auto code = Bench().build(matmul("parallel i"), withListing());
        if (!code && code.failure().detail.find("omp") != std::string::npos)
            QSKIP("This compiler has no OpenMP run-time.");
        QVERIFY(countOf(*code, [](const Instruction& each) { return each.loop == "k"; }) > 0);
    }

    void everyMeasurementHasTheCounts() {
        MeasureOptions options = withListing();
        options.machineCode = false;
        options.compilerFlags = {"-O2", "-Werror"};
        const MachineCode code = Bench().measure(matmul("unroll k 2"), options)->code.machine.value();
        QVERIFY(code.instructions > 20 && code.remainderBytes > 0);
        QVERIFY(code.listing.empty());
    }

    void flagsThatHideTheCodeCostOnlyTheCounts() {
        MeasureOptions options = withListing();
        options.compilerFlags = {"-O2", "-s"};
        const Measurement measured = *Bench().measure(matmul(""), options);
        QVERIFY(measured.verified);
        QVERIFY(!measured.code.machine);
    }
};

LOOPSCOPE_SUITE(MachineCodeTest)
#include "machine_code_test.moc"
