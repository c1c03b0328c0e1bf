// The notation of ranges, and the points that they span.
#include "support/suite.h"
#include "tune/ranges.h"

using namespace loopscope;
using namespace loopscope::tune;

namespace {

QString read(const QString& range, Factor::Kind kind = Factor::Kind::Size) {
    const auto factor = parseFactor(kind, "x", range.toStdString());
    return QString::fromStdString(factor ? valuesText(*factor) : factor.failure().message.text());
}

QStringList schedulesOf(const Space& space) {
    QStringList schedules;
    for (const Point& point : space.points())
        schedules << QString::fromStdString(scheduleText(space.stepsAt(point)));
    return schedules;
}

} // namespace

class RangesTest : public QObject {
    Q_OBJECT

private slots:
    void valuesRise_data() {
        QTest::addColumn<QString>("range");
        QTest::addColumn<QString>("values");
        for (const auto& [range, values] : QList<std::pair<QString, QString>>{
                 {"{8,1,4,1}", "1, 4, 8"},
                 {" { 1 , 2, } ", "1, 2"},
                 {"1 2 4", "1, 2, 4"},
                 {"1..2, 4 8", "1, 2, 4, 8"},
                 {"｛1，2｝", "1, 2"},
                 {"{1..4}", "1, 2, 3, 4"},
                 {"{-1..1}", "-1, 0, 1"},
                 {"{8..33..8}", "8, 16, 24, 32"},
                 {"{10..1..4}", "2, 6, 10"},
                 {"{3..30*2}", "3, 6, 12, 24"},
                 {"1 .. 4 * 2, 6", "1, 2, 4, 6"},
                 {"{9223372036854775806..9223372036854775807}", "9223372036854775806, 9223372036854775807"}})
            QTest::newRow(qPrintable(range)) << range << values;
    }
    void valuesRise() {
        QFETCH(QString, range);
        QTEST(read(range), "values");
    }

    void badRangesSayWhy() {
        for (const auto& [range, why] : QList<std::pair<QString, QString>>{{"{}", "at least one value"},
                                                                           {"{1,x}", "\"x\" does not belong"},
                                                                           {"{1.5}", "\"1.5\" does not belong"},
                                                                           {"{1..}", "does not belong"},
                                                                           {"{1,2", "do not enclose"},
                                                                           {"{0..8*2}", "never reach"},
                                                                           {"{1..8*1}", "never reach"},
                                                                           {"{1..8..0}", "never reach"},
                                                                           {"{1..99999999999}", "more than 512"}})
            QVERIFY2(read(range).contains(why), qPrintable(read(range)));
        QVERIFY(read("{0,1}", Factor::Kind::Threads).contains("between 1 and"));
    }

    void macrosTakeWordsAsTyped() {
        QCOMPARE(read("{16,8}", Factor::Kind::Macro), "8, 16");
        QCOMPARE(read("{half, float, MIN(1,2)}", Factor::Kind::Macro), "half, float, MIN(1,2)");
        QCOMPARE(read("{010,8}", Factor::Kind::Macro), "010, 8");
        const Space space{.factors = {*parseFactor(Factor::Kind::Macro, "T", "{half,float}")}};
        QCOMPARE(redefined({"T=int", "TS=2"}, space.definesAt({1})), (std::vector<std::string>{"TS=2", "T=float"}));
        QVERIFY(!space.isAtLeast({1}, {0}));
    }

    void anyNumberOfAnyStepCanBeARange() {
        const Space space =
            *parseRangedSchedule("# {é}\r\ntile i={32,16} j=8 # }\r\nstage B at j_o pad {0,1}; jam k {2}");
        QCOMPARE(space.factors.size(), 2);
        QCOMPARE(space.factors[0].name, "tile i");
        QCOMPARE(space.factors[1].name, "stage B pad");
        QCOMPARE(schedulesOf(space).first(), "tile i=16 j=8; stage B at j_o pad 0; jam k 2");
        QCOMPARE(schedulesOf(space).last(), "tile i=32 j=8; stage B at j_o pad 1; jam k 2");
        QVERIFY(!hasRange("unroll k 4 # {1,2}"));
    }

    void laterStepsJoinASpace() {
        const Space space = *parseRangedSchedule("unroll k {3,4}", {}, *parseRangedSchedule("unroll k {1,2}"));
        QCOMPARE(space.factors[1].name, "unroll k (2)");
        QCOMPARE(schedulesOf(space)[1], "unroll k 1; unroll k 4");
    }

    void rangesHaveLimits() {
        const auto complaint = [](const QString& text) {
            const auto space = parseRangedSchedule(text.toStdString());
            return QString::fromStdString(space ? "" : space.failure().text());
        };
        // Parsing the whole text for each value would take a quarter of an hour.
        QCOMPARE(complaint(QString("unroll k {1..512}\n").repeated(64) + QString(200'000, '#')), "");
        QCOMPARE(complaint(QString("unroll k {1,2}\n").repeated(65)), "65:10: A schedule may have at most 64 ranges.");
        QVERIFY(complaint("unroll k {" + QString("1..512,").repeated(100'000) + "}").contains("at most 512 values"));
        QVERIFY(read("{1..512,half}", Factor::Kind::Macro).contains("at most 512 values"));
        QVERIFY(read(QString(2 << 20, '1')).contains("larger than 1 MiB"));
    }

    void faultsPointAtTheirPlace() {
        const auto failureOf = [](const char* text) { return parseRangedSchedule(text, "f").failure().text(); };
        QVERIFY(failureOf("jam i 2\nunroll k {1,2").starts_with("f:2:10: This range has no closing"));
        QVERIFY(failureOf("unroll k {1,2}; jam i x").starts_with("f:1:23:"));
        QVERIFY(failureOf("vectorize j {2..4}").starts_with("f:1:14: 3 is no power of two"));
        QVERIFY(failureOf("unroll k 1}").starts_with("f:1:11: This } closes"));
    }
};

LOOPSCOPE_SUITE(RangesTest)
#include "ranges_test.moc"
