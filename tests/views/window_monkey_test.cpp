// A seeded monkey uses the window while timings are under way and the runner is killed. The window must not crash or
// hang, show a stale figure as fresh, stay without times, grow, or leave a process or a temporary file behind.
//
// LOOPSCOPE_RANDOM=SEED:COUNT picks another seed and number of actions, for a long run.
#include "monkey.h"

#include "support/suite.h"

#include <QApplication>

#include <cstdio>

using namespace loopscope::test;

class WindowMonkeyTest : public QObject {
    Q_OBJECT

public:
    // Qt Test would end a long run after five minutes. The monkey has a watchdog of its own.
    WindowMonkeyTest() { qputenv("QTEST_FUNCTION_TIMEOUT", "86400000"); }

private slots:
    void theWindowSurvives() {
        const QStringList choice = qEnvironmentVariable("LOOPSCOPE_RANDOM", "0:150").split(':');
        QVERIFY2(choice.size() == 2 && choice[1].toInt() > 0, "LOOPSCOPE_RANDOM has to be SEED:COUNT.");
        Monkey monkey(choice[0].toUInt());
        const QString fault = monkey.run(choice[1].toInt());
        // Not through Qt Test, which falls silent after the platform's 2,000th warning.
        std::puts(qUtf8Printable(monkey.summary().join('\n')));
        QVERIFY2(fault.isEmpty(), qUtf8Printable(fault));
    }
};

LOOPSCOPE_SUITE(WindowMonkeyTest, QApplication)
#include "window_monkey_test.moc"
