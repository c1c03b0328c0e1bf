#include "support/suite.h"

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
    argv[1] = argv[0];
    return chosen->second(argc - 1, argv + 1);
}
