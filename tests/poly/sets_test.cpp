#include "ir/expr_text.h"
#include "poly/sets.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::poly;

class SetsTest : public QObject {
    Q_OBJECT

    const Expr i = named("i");
    const Expr j = named("j");
    const Expr n = named("n");

    static Expr within(const Expr& value, const Expr& begin, const Expr& end) {
        return allOf({compare(Op::Ge, value, begin), compare(Op::Lt, value, end)});
    }

private slots:
    void conditionsAgreeWithEvaluation() {
        const std::vector<Expr> conditions{
            compare(Op::Eq, remainder(i, 3), integer(-1)),
            compare(Op::Ne, remainder(i + n, 2), integer(0)),
            compare(Op::Le, i, quotient(n, 2)),
            compare(Op::Ge, floorQuotient(i, 3), floorQuotient(n, 2)),
            compare(Op::Gt, minimum(i, integer(2)), maximum(n, integer(-1))),
            compare(Op::Lt, select(compare(Op::Lt, i, n), i * 2, n), integer(1)),
            unary(Op::Not, i),
        };
        for (const Expr& condition : conditions) {
            const Set set = setOf(condition);
            const Expr back = conditionOf(set);
            for (std::int64_t a = -5; a <= 5; ++a) {
                for (std::int64_t b = -5; b <= 5; ++b) {
                    const bool holds = evaluate(condition, {{"i", a}, {"n", b}}) != 0;
                    const Set point = setOf({compare(Op::Eq, i, integer(a)), compare(Op::Eq, n, integer(b))});
                    QCOMPARE(!isEmpty(set & point), holds);
                    QCOMPARE(evaluate(back, {{"i", a}, {"n", b}}) != 0, holds);
                }
            }
        }
    }

    void tileBoundsAreTight() {
        const Set tiled = setOf({within(i * 6 + j, integer(0), n), within(j, integer(0), integer(6))});
        const Range outer = *rangeOf(without(tiled, {"j"}), "i");
        QCOMPARE(toText(outer.begin), "0");
        QCOMPARE(toText(outer.end), "floor_div(n + 5, 6)");
        const Range inner = *rangeOf(tiled, "j", setOf(within(i, outer.begin, outer.end)));
        QCOMPARE(toText(inner.begin), "0");
        QCOMPARE(toText(inner.end), "min(6, n - 6 * i)");
    }

    void extremesAndPoints() {
        const Set set = setOf({within(i, integer(3), integer(9)), compare(Op::Gt, n, i)});
        QCOMPARE(greatest(set, i * 2), 16);
        QCOMPARE(least(set, n), 4);
        QVERIFY(!greatest(set, n));
        QCOMPARE(smallPoint(set, {"n", "i"}), (Values{{"i", 3}, {"n", 4}}));
    }

    void relationsGoBothWays() {
        const Set set = setOf({compare(Op::Eq, j, i + 1), compare(Op::Lt, i, n)});
        const Map step = relationOf(set, {"i"}, {"j"});
        QVERIFY(implies(setOf(chained(step, step), {"i"}, {"j"}), compare(Op::Eq, j, i + 2)));
    }
};

LOOPSCOPE_SUITE(SetsTest)
#include "sets_test.moc"
