// Lets many Qt Test suites share one program: `PROGRAM NAME [Qt Test options]` runs the suite in NAME_test.cpp.
// Tests run in the project's root folder.
#pragma once

#include <QCoreApplication>
#include <QObject>
#include <QTest>

namespace loopscope::test {

using SuiteRunner = int (*)(int argc, char** argv);

bool registerSuite(const char* file, SuiteRunner runner);

template <class Suite, class Application = QCoreApplication>
int runSuite(int argc, char** argv) {
    const Application application(argc, argv);
    Suite suite;
    return QTest::qExec(&suite, argc, argv);
}

} // namespace loopscope::test

/// Registers this file's suite. A second argument names the application class, QCoreApplication by default.
#define LOOPSCOPE_SUITE(...)                                                                                           \
    static const bool suiteRegistered =                                                                                \
        loopscope::test::registerSuite(__FILE__, loopscope::test::runSuite<__VA_ARGS__>);
