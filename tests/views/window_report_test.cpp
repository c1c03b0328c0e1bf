// The report of what the window shows.
#include "window_suite.h"

#include "export/report_source.h"
#include "support/page.h"

using namespace loopscope;
using namespace loopscope::test;

class WindowReportTest : public WindowSuite {
    Q_OBJECT

    Page page() const { return Page(QByteArray::fromStdString(*reportMaker(document())())); }
    void setSizes(int size) {
        document().edit("sizes", [&](Draft& draft) { draft.sizes = {{"n", size}, {"m", size}, {"p", size}}; });
        settle();
    }

private slots:
    void itHasTheEnabledStepsUpToTheShownOne() {
        openMatmul("reorder i k j\nunroll j 2\nunroll k 4\njam i 2\n");
        document().enableStep(2, false);
        document().view(3);
        settle();
        const auto maker = reportMaker(document());
        window.reset();
        Page made(QByteArray::fromStdString(*maker()));
        QVERIFY(made.sections["steps"].contains("reorder i k j\nunroll k 4\n"));
        QVERIFY(!made.text.contains("unroll j") && !made.text.contains("jam i"));
    }

    void onlyFiguresThatAreUpToDateAreTaken() {
        openMatmul("reorder i k j\n");
        Measurements& measurements = document().measurements();
        setSizes(24);
        measurements.measureAgain();
        EVENTUALLY(!measurements.devices().empty());
        for (const Device& device : measurements.devices())
            measurements.choose(device, device.id == "cpu");
        EVENTUALLY(measurements.status().done == 2 && measurements.status().doing.isEmpty());
        QCOMPARE(page().sections["times"].count("✓ same results"), 2);

        setSizes(32);
        Page later = page();
        QVERIFY(later.sections["times"].contains("not measured") && !later.text.contains("✓"));
        QVERIFY(later.sections["conditions"].contains("n=32"));
    }

    void aSourceThatCannotBeReadGivesItsError() {
        document().edit("break", [](Draft& draft) { draft.source = "void f( {"; });
        settle();
        const Result<std::string> made = reportMaker(document())();
        QVERIFY(!made);
        QCOMPARE(made.failure().text(), document().sourceFailure()->text());
    }
};

LOOPSCOPE_SUITE(WindowReportTest, QApplication)
#include "window_report_test.moc"
