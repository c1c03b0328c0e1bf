#include "ir/expr_text.h"
#include "ir/index.h"
#include "ir/result.h"
#include "support/suite.h"

using namespace loopscope;

class ExprTest : public QObject {
    Q_OBJECT

    const Expr i = named("i");
    const Expr n = named("n");

private slots:
    void sumsCollectTheirTerms() {
        QCOMPARE(toText((i + 1) * 6 - i - n + 2), "5 * i - n + 8");
        QCOMPARE(toText(integer(3) - i), "3 - i");
        QCOMPARE(toText(i - i), "0");
    }

    void extremesDropWhatNeverDecides() { QCOMPARE(toText(minimum(minimum(n + 1, i), n)), "min(n, i)"); }

    void divisionsRoundAsNamed() {
        QCOMPARE(evaluate(quotient(i, 3), {{"i", -4}}), -1);
        QCOMPARE(evaluate(remainder(i, 3), {{"i", -4}}), -1);
        QCOMPARE(evaluate(floorQuotient(i, 3), {{"i", -4}}), -2);
        QCOMPARE(evaluate(floorRemainder(i, 3), {{"i", -4}}), 2);
        QCOMPARE(evaluate(quotient(i * 3 + 1, 3), {{"i", -1}}), 0);
    }

    void substitutionKeepsTheTypeOfAValue() {
        const Expr value = binary(Op::Div, named("i", Type::U32), integer(2, Type::U32));
        QCOMPARE(toText(substitute(value, {{"i", n + 1}}, Type::I32)), "(unsigned)(n + 1) / 2u");
    }

    void floatingSumsKeepTheirGrouping() {
        const Expr x = named("x", Type::F32);
        QCOMPARE(toText(binary(Op::Add, x, binary(Op::Add, x, x))), "x + (x + x)");
    }

    void overflowIsReported() {
        QVERIFY(!attempt([&] { return evaluate(n * n, {{"n", std::int64_t{1} << 40}}); }));
    }

    void argumentsOfAMessageStayText() { QCOMPARE(message("%1 and %2", "%2", 7).text(), "%2 and 7"); }
};

LOOPSCOPE_SUITE(ExprTest)
#include "expr_test.moc"
