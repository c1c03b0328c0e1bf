#include "support/suite.h"

#include "support/sanitizer_reports.h"

#include <QDirIterator>
#include <QTemporaryDir>

#include <cstdio>
#include <map>
#include <string>

namespace loopscope::test {
namespace {

std::map<std::string, SuiteRunner>& suites() {
    static std::map<std::string, SuiteRunner> registered;
    return registered;
}

/// Returns how many there are.
int printSanitizerReports(const QString& folder) {
    int count = 0;
    for (QDirIterator reports(folder, {"sanitizer.*"}); reports.hasNext();) {
        QFile file(reports.next());
        const QByteArray text = file.open(QIODevice::ReadOnly) ? file.readAll() : "";
        if (!text.contains("SUMMARY: ") && !text.contains("ERROR: ") && !text.contains("CHECK failed"))
            continue;
        std::fprintf(stderr, "FAIL!  : A program that the suite started has a report:\n%s\n", text.constData());
        ++count;
    }
    return count;
}

} // namespace

bool registerSuite(const char* file, SuiteRunner runner) {
    const std::string path = file;
    const std::size_t start = path.rfind('/') + 1;
    return suites().emplace(path.substr(start, path.rfind("_test.cpp") - start), runner).second;
}

} // namespace loopscope::test

int main(int argc, char** argv) {
    const auto& suites = loopscope::test::suites();
    const auto chosen = argc > 1 ? suites.find(argv[1]) : suites.end();
    if (chosen == suites.end()) {
        std::fprintf(stderr, "usage: %s SUITE [Qt Test options]\nsuites:\n", argv[0]);
        for (const auto& [name, runner] : suites)
            std::fprintf(stderr, "  %s\n", name.c_str());
        return 2;
    }
    // Neither the tests nor the programs that they start may touch the user's own cache and settings.
    const QTemporaryDir home;
    qputenv("XDG_CACHE_HOME", home.filePath("cache").toLocal8Bit());
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toLocal8Bit());
    qputenv("XDG_STATE_HOME", home.filePath("state").toLocal8Bit());
    qputenv("XDG_DATA_HOME", home.filePath("data").toLocal8Bit());
    // Suites run side by side, and none depends on quiet times.
    qputenv("LOOPSCOPE_LOCK", home.filePath("lock").toLocal8Bit());
    qunsetenv("LOOPSCOPE_PROGRAM_CACHE");
    qputenv(loopscope::test::reportPrefixVariable, home.filePath("sanitizer").toLocal8Bit());
    argv[1] = argv[0];
    const int failures = chosen->second(argc - 1, argv + 1);
    return loopscope::test::printSanitizerReports(home.path()) > 0 ? 1 : failures;
}
