// The example kernels for AMX, and the command that hands them out.
#include "cli/programs.h"
#include "device/bench.h"
#include "frontend/onednn/examples.h"
#include "support/programs.h"
#include "support/suite.h"

#include <QJsonArray>

using namespace loopscope;
using namespace loopscope::onednn;
using namespace loopscope::test;

namespace {

const Example& exampleNamed(const std::string& name) {
    return examples().at(std::ranges::find(examples(), name, &Example::name) - examples().begin());
}

/// No extent fills its tiles.
Values oddSizesOf(const Example& example) {
    return std::holds_alternative<Product>(example.operation.shape) ? Values{{"M", 37}, {"N", 45}, {"K", 203}}
                                                                    : Values();
}

QString notesOf(const Measurement& measured) {
    QStringList notes{measured.mismatch.text().c_str()};
    for (const Message& note : measured.notes)
        notes << note.text().c_str();
    return notes.join(' ');
}

} // namespace

class ExamplesTest : public QObject {
    Q_OBJECT

    Scratch scratch;
    Bench bench;

    QString outputOf(const Operation& operation, const QByteArray& main) {
        const QByteArray source =
            kernelOf(operation, "f").source.c_str() + ("#include <stdio.h>\nint main(void) {" + main + '}');
        const Outcome built = runProgram("cc", {scratch.write("whole.c", source), "-o", scratch.path("whole"), "-lm"});
        return built.status == 0 ? runProgram(scratch.path("whole"), {}).out.trimmed() : built.errors;
    }

private slots:
    void kernelsComputeWhatTheirNamesSay() {
        QCOMPARE(outputOf(exampleNamed("linear_int8").operation,
                          "uint8_t x[1][2] = {{200, 100}}, y[1][3]; int8_t w[3][2] = {{1, 2}, {-9, 0}, {127, 127}};"
                          "f(1, 3, 2, x, w, (int[]){10, 0, 0}, (float[]){1024, 1024, 1024}, y);"
                          "printf(\"%d %d %d\", y[0][0], y[0][1], y[0][2]);"),
                 "110 8 255"); // 410 / 4 rounds to even, before the zero point of 8.
        Operation summed = exampleNamed("addbmm_bf16").operation;
        summed.source = summed.weights = Type::I8;
        QCOMPARE(
            outputOf(summed,
                     "int8_t a[8][1][1] = {1, 2, [7] = 3}, b[8][1][1] = {4, 5, [7] = 6}; int c[1][1] = {7}, y[1][1];"
                     "f(1, 1, 1, a, b, c, 10, 1000, y); printf(\"%d\", y[0][0]);"),
            "7320");
    }

    void eachVerifiesAndHasItsLibraryLine_data() {
        QTest::addColumn<QString>("name");
        for (const Example& example : examples())
            QTest::newRow(example.name.c_str()) << example.name.c_str();
    }
    void eachVerifiesAndHasItsLibraryLine() {
        QFETCH(const QString, name);
        const Example& example = exampleNamed(name.toStdString());
        const GeneratedKernel kernel = example.kernel();
        const Measurement onAmx = *bench.measure(programFrom(kernel.source, scheduleText(kernel.steps)),
                                                 {.device = "amx", .sizes = oddSizesOf(example), .budgetSeconds = 0});
        QVERIFY2(onAmx.verified, qPrintable(notesOf(onAmx)));
        QCOMPARE(onAmx.products.size(), 1U);
        QCOMPARE(onAmx.products[0].ran, onAmx.emulated ? ProductUse::Ran::Model : ProductUse::Ran::Hardware);

        const Measurement withDots =
            *bench.measure(programFrom(kernel.source, scheduleText(kernel.dotSteps)),
                           {.sizes = oddSizesOf(example), .budgetSeconds = 0, .library = true});
        QVERIFY2(withDots.verified && withDots.library, qPrintable(notesOf(withDots)));
    }

    void quantizedResultsSpreadOverTheirRange() {
        for (const char* name : {"conv3d_int8", "conv_transpose1d_int8"}) {
            QVERIFY(bench
                        .measure(programFrom(exampleNamed(name).kernel().source),
                                 {.budgetSeconds = 0, .dumpFolder = scratch.path(name).toStdString()})
                        ->verified);
            const QByteArray cells = contentsOf(scratch.path(name) + "/dst.out.npy").right(10'000);
            QCOMPARE_GT(std::set(cells.begin(), cells.end()).size(), 80U);
            QCOMPARE_LT(cells.count('\0') + cells.count('\xff'), cells.size() / 10);
        }
    }

    void theCommandListsPrintsAndSaves() {
        const QJsonArray listed = runCli({"examples", "--json"}).json()["examples"].toArray();
        QCOMPARE(listed.size(), std::ssize(examples()));
        QCOMPARE(listed[0]["dot_steps"].toArray().last(), "dot k");
        VERIFY_CONTAINS(runCli({"examples"}).out, "constant weights; amx ow oc ic");
        VERIFY_CONTAINS(runCli({"examples", "conv2d_nchw_bf16"}).out, "const __bf16 src[MB][IC][IH][IW]");
        VERIFY_CONTAINS(runCli({"examples", "conv4d"}).errors, "There is no example conv4d");

        QStringList saving{"examples", "-o", scratch.path("new/folder")};
        VERIFY_STATUS(runCli(saving), 0);
        VERIFY_STATUS(runCli(saving), 0);
        QCOMPARE(contentsOf(scratch.path("new/folder/bmm_bf16.sched")), "amx i j k\n");
        const QString changed = scratch.write("new/folder/bmm_bf16.c", "mine");
        VERIFY_CONTAINS(runCli(saving).errors, "bmm_bf16.c exists, and differs");
        QCOMPARE(contentsOf(changed), "mine");
        VERIFY_STATUS(runCli(saving << "--overwrite"), 0);
        VERIFY_CONTAINS(contentsOf(changed), "void bmm_bf16(");
        VERIFY_CONTAINS(runCli({"examples", "-o", changed}).errors, "cannot be made");
    }
};

LOOPSCOPE_SUITE(ExamplesTest)
#include "examples_test.moc"
