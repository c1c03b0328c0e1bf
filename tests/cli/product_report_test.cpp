// What the command line says of `amx` and `dot`.
#include "cli/programs.h"
#include "explain/product_words.h"
#include "explain/roofline.h"
#include "support/suite.h"

#include <QJsonArray>

using namespace loopscope;
using namespace loopscope::test;

namespace {

Outcome runMatmul(const QString& steps, const QStringList& more) {
    return runCli(
        QStringList{"run", kernelPath("matmul_int8"), "-e", steps, "--size", "n=70,m=90,p=130", "--budget", "0.01"} +
        more);
}

QJsonValue amxDevice() {
    for (const QJsonValue device : runCli({"devices", "--json"}).json()["devices"].toArray())
        if (device["id"] == "amx")
            return device;
    return {};
}

} // namespace

class ProductReportTest : public QObject {
    Q_OBJECT

private slots:
    void runSaysWhetherAmxRan() {
        const QJsonValue device = amxDevice();
        QCOMPARE(device["kind"], "amx");
        QVERIFY(device["dot_instructions"].isArray());
        const bool lacksAmx = device["emulated"].toBool();

        const QJsonValue json = runMatmul("amx i j k", {"--device", "amx", "--json"}).json();
        QCOMPARE(json["verified"], true);
        QCOMPARE(json["products"][0]["ran"], lacksAmx ? "model" : "hardware");
        QCOMPARE(json["products"][0]["instruction"], "tdpbssd");
        QCOMPARE(json["products"][0]["registers"]["used"], 8);
        QCOMPARE(json["seconds"].isNull(), lacksAmx);
        QCOMPARE(json["peak"].isNull(), lacksAmx);

        const Outcome onCpu = runMatmul("amx i j k", {});
        VERIFY_CONTAINS(onCpu.out,
                        lacksAmx ? "AMX did not run. The code took its fallback in plain loops, because" : "AMX ran.");
        VERIFY_CONTAINS(onCpu.out, "8 of 8 tile registers: 4 for sums, 2 + 2 for operands");
        VERIFY_CONTAINS(runMatmul("amx i j k", {"--device", "cpu,amx"}).out, lacksAmx ? "AMX emulated" : "AMX ran");
    }

    void runShowsPeakPackingAndTheLibrary() {
        const QJsonValue json = runMatmul("constant B; dot k", {"--library-isa", "AVX2", "--json"}).json();
        QCOMPARE(json["products"][0]["ran"], "hardware");
        QCOMPARE(json["peak"]["operations"], 2 * 70 * 90 * 130);
        QCOMPARE(json["packing"]["seconds_with_packing"].toDouble(),
                 json["seconds"]["median"].toDouble() + json["packing"]["seconds"]["median"].toDouble());
        QCOMPARE(json["library"]["isa_cap"], "avx2");
        QCOMPARE(json["library"]["amx"], false);

        const Outcome text = runMatmul("constant B; dot k", {"--library-isa", "avx2"});
        for (const char* part :
             {"GOP/s", "operations a cycle", "with it, and", "capped at avx2", "AMX not used, because"})
            VERIFY_CONTAINS(text.out, part);
        const Outcome unknown = runMatmul("dot k", {"--library-isa", "neon"});
        VERIFY_STATUS(unknown, 2);
        VERIFY_CONTAINS(unknown.errors, "avx512_core_amx");
    }

    void aSweepOwnsUpToTheFallback() {
        const Outcome swept = runCli({"sweep", kernelPath("matmul_int8"), "-e", "amx i j k block {1,2} 2", "--size",
                                      "n=40,m=40,p=70", "--budget", "0.01"});
        VERIFY_STATUS(swept, 0);
        QCOMPARE(swept.out.contains("say nothing about AMX-INT8"), amxDevice()["emulated"].toBool());
    }

    void aRefusalHasItsChecklist() {
        const Outcome refused = runCli({"show", kernelPath("matmul"), "-e", "amx i j k", "--json"});
        VERIFY_STATUS(refused, 3);
        int unmet = 0;
        for (const QJsonValue item : refused.json().value("refusal")["checklist"].toArray()) {
            VERIFY_CONTAINS(refused.errors, (item["met"].toBool() ? "✓ " : "✗ ") + item["need"].toString());
            VERIFY_CONTAINS(refused.errors, item["finding"].toString());
            unmet += item["met"].toBool() ? 0 : 1;
        }
        QCOMPARE(unmet, 1);
    }

    void figuresOfTheMatrixUnitAreNotThoseOfFloats() {
        Measurement measured{
            .timing = Timing{.median = 0.001}, .flops = 5e3, .products = {{.ran = ProductUse::Ran::Fallback}}};
        QVERIFY(!rateOf(measured));
        measured.products[0].ran = ProductUse::Ran::Hardware;
        measured.peak = {.operations = 2e9, .hertz = 2.5e9, .perCycle = 800, .peakPerCycle = 2048};
        QCOMPARE(badgesOf(measured).text(), "AMX ran");
        QCOMPARE(rateOf(measured)->billionsPerSecond, 2000);
        QCOMPARE(rateOf(measured)->unit(), "GOP/s");
        const Simulation traffic;
        QCOMPARE(rooflinePointOf(measured, &traffic).failure().message.text(),
                 "These roofs do not apply to tdpbssd. It reaches 800 of a nominal 2048 operations a cycle (39 %), at "
                 "a measured 2.50 GHz.");
    }
};

LOOPSCOPE_SUITE(ProductReportTest)
#include "product_report_test.moc"
