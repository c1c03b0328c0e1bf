#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;

class ParserTest : public QObject {
    Q_OBJECT

    static QString canonical(const QString& text) {
        QStringList steps;
        for (const Step& step : *parseSchedule(text.toStdString()))
            steps << QString::fromStdString(step.text());
        return steps.join("; ");
    }

private slots:
    void readsStepsAsPeopleTypeThem_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("meant");
        QTest::newRow("case and commas") << "Reorder i, k, J  # as typed; unroll i" << "reorder i k J";
        QTest::newRow("line ends") << "unroll i 4\r\n\r\nstrip j 8\rparallel i\n"
                                   << "unroll i 4; strip j 8; parallel i";
        QTest::newRow("spaces") << "\ttile  i = 32 ,j=+16;;" << "tile i=32 j=16";
        QTest::newRow("Chinese keyboard") << "tile i＝4，j＝8；unroll\u3000k 2 ＃ 分块" << "tile i=4 j=8; unroll k 2";
        QTest::newRow("options") << "stage B AT Top pad 1 TRANSPOSE" << "stage B at top transpose pad 1";
        QTest::newRow("force") << "FORCE shift j@2 -2" << "force shift j@2 -2";
        QTest::newRow("nothing") << "# only a comment" << "";
    }

    void readsStepsAsPeopleTypeThem() {
        QFETCH(const QString, typed);
        QTEST(canonical(typed), "meant");
    }

    void explainsMalformedSteps_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("said");
        QTest::newRow("misspelt") << "unrol i" << "s:1:1: There is no step \"unrol\". Did you mean unroll?";
        QTest::newRow("zero") << "\n tile i=0" << "s:2:9: 0 is out of range";
        QTest::newRow("huge") << "strip i 99999999999999999999" << "99999999999999999999 is out of range";
        QTest::newRow("fraction") << "unroll i 2.5" << "needs a whole number where \"2.5\" stands";
        QTest::newRow("lanes") << "vectorize i 6" << "6 is no power of two";
        QTest::newRow("split for strip") << "split i 8" << "use strip";
        QTest::newRow("missing") << "stage B" << "stage needs the word \"at\"";
        QTest::newRow("one loop") << "reorder i" << "two or more loops";
        QTest::newRow("bare force") << "force" << "force needs a step";
    }

    void explainsMalformedSteps() {
        QFETCH(const QString, typed);
        QFETCH(const QString, said);
        const auto steps = parseSchedule(typed.toStdString(), "s");
        QVERIFY(!steps);
        QCOMPARE(steps.failure().kind, Failure::Kind::Input);
        QVERIFY2(QString::fromStdString(steps.failure().text()).contains(said), steps.failure().text().c_str());
    }

    void aStrayByteHidesNoSeparator() {
        QCOMPARE(parseSchedule("unroll i 4 #\xB0\xA1\nreverse j")->size(), 2U);
        QVERIFY(!parseSchedule("# a comment\n\xB0 reverse j"));
    }

    void everyExampleIsCanonical() {
        for (const StepDescription* description : stepDescriptions())
            QCOMPARE(canonical(description->example.c_str()).toStdString(), description->example);
    }

    void theManualListsEveryStep() {
        const std::string manual = readTextFile("docs/steps.md")->text;
        for (const StepDescription* description : stepDescriptions())
            QVERIFY2(manual.find("`" + description->example + "`") != std::string::npos, description->example.c_str());
    }
};

LOOPSCOPE_SUITE(ParserTest)
#include "parser_test.moc"
