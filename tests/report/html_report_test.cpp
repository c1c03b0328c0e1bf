// The report's wording and form, from made-up figures.
#include "cli/programs.h"
#include "report/axis.h"
#include "report/report.h"
#include "support/page.h"
#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

namespace {

using Figure = std::optional<Result<Measurement>>;

const Device cpu{.id = "cpu", .name = "Made-up CPU", .driver = "cc 1.0", .vectorBytes = 32};
const Values sizes{{"n", 64}, {"m", 64}, {"p", 64}};

Measurement timedAt(double seconds, std::int64_t binaryBytes = 300) {
    return {.device = cpu,
            .sizes = sizes,
            .verified = true,
            .timing = Timing{.median = seconds, .min = seconds, .spread = 0.01, .runs = 9, .steady = true},
            .code = {.sourceBytes = 500, .binaryBytes = binaryBytes}};
}

ReportSubject subjectOf(const std::vector<std::string>& steps, const std::string& source = caseKernel("matmul")) {
    ReportSubject subject{
        .stages = {programFrom(source)}, .conditions = {.sizes = sizes}, .caches = *parseCaches("32K:8:64,1M:16:64")};
    for (const std::string& step : steps)
        subject.stages.push_back(*applySteps(subject.stages.back(), *parseSchedule(step)));
    return subject;
}

Page pageOf(const ReportSubject& subject, Translate translate = nullptr) {
    return Page(QByteArray::fromStdString(*htmlReport(subject, translate)));
}

QStringList labelsOf(const report::Axis& axis) {
    QStringList labels;
    for (const report::Axis::Tick& tick : axis.ticks)
        labels << QString::fromStdString(tick.label);
    return labels;
}

} // namespace

class HtmlReportTest : public QObject {
    Q_OBJECT

private slots:
    void itHoldsStepsCodeFiguresAndPlots() {
        ReportSubject subject = subjectOf({"reorder i k j", "vectorize j", "unroll k 2"});
        subject.targets = {{cpu, {timedAt(0.1), timedAt(0.025), timedAt(0.0251), Figure()}}};
        Page page = pageOf(subject);
        VERIFY_CONTAINS(page.sections["source"], "C[i][j] += A[i][k] * B[k][j];");
        VERIFY_CONTAINS(page.sections["steps"], "reorder i k j\nvectorize j\nunroll k 2\n");
        for (const char* said : {"100 ms", "25.0 ms", "×4.00", "tie", "not measured", "✓ same results"})
            VERIFY_CONTAINS(page.sections["times"], said);
        VERIFY_CONTAINS(page.sections["code-size"], "300 B");
        VERIFY_CONTAINS(page.sections["cache-fit"], "modelled, not measured");
        VERIFY_CONTAINS(page.sections["cache-fit"], "48 KiB");
        VERIFY_CONTAINS(page.sections["code"], "vector_size(32)");
        VERIFY_CONTAINS(page.sections["code"], "have not been checked");
        VERIFY_CONTAINS(page.sections["assumptions"], "do not overlap");
        VERIFY_CONTAINS(page.sections["conditions"], "-march=native");
        QCOMPARE(page.elements.count("svg"), 3);
        QVERIFY(page.attributes["href"].size() > 8);
        for (const QString& link : page.attributes["href"])
            QVERIFY2(link.startsWith('#') && page.attributes["id"].contains(link.mid(1)), qPrintable(link));
    }

    void whatPeopleWroteStaysText() {
        const std::string markup = "</pre></title><script>alert(1)</script><img src=\"x\" onerror='y'> &amp; <!--";
        ReportSubject subject = subjectOf({"unroll k 2"}, "// " + markup + "\n" + caseKernel("matmul"));
        Device device = cpu;
        device.id = device.name = device.driver = markup;
        Measurement noted = timedAt(1);
        noted.notes = {verbatim(markup + " bytes \xFF\x01\xC3")};
        subject.targets = {{device, {Failure{.message = verbatim(markup)}, noted}}};
        subject.defines = subject.conditions.compilerFlags = {markup};
        subject.caches[0].name = markup;

        Page page = pageOf(subject);
        QVERIFY(!page.elements.contains("script") && !page.elements.contains("img"));
        QVERIFY(!page.attributes.contains("src") && !page.attributes.contains("onerror"));
        for (const char* section : {"summary", "source", "times", "cache-fit", "code", "conditions"})
            VERIFY_CONTAINS(page.sections[section], markup.c_str());
        VERIFY_CONTAINS(page.sections["times"], "bytes \uFFFD\uFFFD\uFFFD");
    }

    void aWrongVariantHasNoFigures() {
        ReportSubject subject = subjectOf({"unroll k 2"});
        Measurement wrong = timedAt(0.777, 777);
        wrong.verified = false;
        wrong.mismatch = verbatim("C[1][2] differs.");
        wrong.conversionSeconds = 0.777;
        subject.targets = {{cpu, {timedAt(1), wrong}}};
        Page page = pageOf(subject);
        QVERIFY(!page.text.contains("777 ms") && !page.text.contains("777 B") && !page.text.contains("×1.29"));
        for (const char* section : {"summary", "times", "code-size"})
            VERIFY_CONTAINS(page.sections[section], "✗ wrong result");
        VERIFY_CONTAINS(page.sections["times"], "Step 1: C[1][2] differs.");
        QVERIFY(!page.sections["cache-fit"].contains("KiB"));
        VERIFY_CONTAINS(page.sections["code"], "holds no generated code");
        QVERIFY(!page.sections["code"].contains("matmul("));
    }

    void aForcedStepIsMarkedAndGivesNoCode() {
        ReportSubject subject = subjectOf({"force parallel k"});
        subject.targets = {{cpu, {timedAt(1), timedAt(0.5)}}};
        Page page = pageOf(subject);
        for (const char* section : {"summary", "steps", "times", "code-size", "assumptions"})
            VERIFY_CONTAINS(page.sections[section], "forced");
        QVERIFY(!page.sections["code"].contains("matmul("));
    }

    void softwareAndEmulatedDevicesAreLabelled() {
        ReportSubject subject = subjectOf({});
        const Device software{.id = "opencl:0", .name = "Soft", .kind = Device::Kind::OpenCl, .software = true};
        const Device model{.id = "amx", .name = "Model", .emulated = true};
        subject.targets = {{software, {timedAt(1)}}, {model, {Measurement{.verified = true, .emulated = true}}}};
        Page page = pageOf(subject);
        for (const char* section : {"summary", "times", "code-size", "code", "conditions"}) {
            VERIFY_CONTAINS(page.sections[section], "Soft software");
            VERIFY_CONTAINS(page.sections[section], "Model emulated");
        }
        for (const char* said : {"say nothing about a GPU", "Measured time on a software device", "gives no times"})
            VERIFY_CONTAINS(page.sections["times"], said);
        VERIFY_CONTAINS(page.sections["code"], "kernel void");
    }

    void aLongFileIsFoldedAroundItsNest() {
        const std::string lines(100, '\n');
        Page page = pageOf(subjectOf({}, lines + caseKernel("matmul") + lines + "// The end.\n"));
        VERIFY_CONTAINS(page.sections["source"], "Lines 1 to 86");
        VERIFY_CONTAINS(page.sections["source"], "// The end.");
        VERIFY_CONTAINS(page.sections["summary"], "Nothing was measured.");
        QVERIFY(!page.sections.contains("times"));
    }

    void wordsAreTranslatedButNamesAreNot() {
        Page page = pageOf(subjectOf({"unroll k 2"}), [](const char* id) { return "<»" + std::string(id); });
        VERIFY_CONTAINS(page.sections["steps"], "<»Steps");
        QVERIFY(!page.text.contains("»unroll"));
    }

    void axesEndOnRoundValues() {
        using enum report::Plot::Quantity;
        const report::Axis linear = report::axisFor(Seconds, 0.002, 0.023, false);
        QCOMPARE(labelsOf(linear).join(' '), "0 5 10 15 20 25");
        QCOMPARE(linear.unit, "ms");
        QCOMPARE(linear.placeOf(0.005), 0.2);
        const report::Axis logarithmic = report::axisFor(Bytes, 300, 3000, true);
        QCOMPARE(labelsOf(logarithmic).join(", "), "256 B, 1 KiB, 4 KiB");
        QCOMPARE(logarithmic.placeOf(1024), 0.5);
    }
};

LOOPSCOPE_SUITE(HtmlReportTest)
#include "html_report_test.moc"
