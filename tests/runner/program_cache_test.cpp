#include "runner/posix.h"
#include "runner/program_cache.h"
#include "support/suite.h"

#include <QDir>
#include <QTemporaryDir>
#include <atomic>
#include <csignal>
#include <fstream>
#include <sys/resource.h>
#include <thread>

using namespace loopscope;
using namespace loopscope::runner;

class ProgramCacheTest : public QObject {
    Q_OBJECT

    static CachedProgram programOf(std::size_t bytes, std::uint8_t filling = 7) {
        return {Bytes(bytes, filling), {.sourceBytes = 12, .binaryBytes = 34, .buildSeconds = 0.5, .spirvWords = 56}};
    }

    static QStringList filesIn(const QTemporaryDir& folder) { return QDir(folder.path()).entryList(QDir::Files); }

private slots:
    void anEntryComesBackMarkedAsCached() {
        const QTemporaryDir folder;
        const ProgramCache cache(folder.filePath("not yet/there").toStdString());
        const std::string key = "not UTF-8: \xff\xfe";
        QVERIFY(!cache.find(key));
        cache.keep(key, programOf(100));
        const auto found = cache.find(key);
        QVERIFY(found && found->binary == Bytes(100, 7) && found->code.cached);
        QVERIFY(found->code.sourceBytes == 12 && found->code.binaryBytes == 34 && found->code.spirvWords == 56);
        QCOMPARE(found->code.buildSeconds, 0.5);
        cache.forget(key);
        QVERIFY(!cache.find(key));
    }

    void eachPartOfTheKeyCounts() {
        const Device device{.name = "ab", .kind = Device::Kind::OpenCl, .driver = "c"};
        const std::set<std::string> keys{
            programKey(device, "s", "o"),
            programKey(device, "t", "o"),
            programKey(device, "s", "p"),
            programKey(device, "", "os"),
            programKey({.name = "ab", .kind = Device::Kind::Vulkan, .driver = "c"}, "s", "o"),
            programKey({.name = "ab", .kind = Device::Kind::OpenCl, .driver = "d"}, "s", "o"),
            programKey({.name = "ax", .kind = Device::Kind::OpenCl, .driver = "c"}, "s", "o"),
            programKey({.name = "a", .kind = Device::Kind::OpenCl, .driver = "bc"}, "s", "o")};
        QCOMPARE(keys.size(), 8U);
    }

    void anyDamageIsNoticed() {
        const QTemporaryDir folder;
        const ProgramCache cache(folder.path().toStdString());
        cache.keep("key", programOf(20));
        const std::string path = folder.filePath(filesIn(folder).at(0)).toStdString();
        const std::string whole = contentsOf(path);
        for (std::size_t at = 0; at < whole.size(); ++at) {
            std::string flipped = whole;
            flipped[at] ^= 1;
            for (const std::string& damaged : {flipped, whole.substr(0, at), whole + whole.substr(at)}) {
                std::ofstream(path, std::ios::binary) << damaged;
                QVERIFY(!cache.find("key"));
                QVERIFY(filesIn(folder).empty());
            }
        }
        std::ofstream(path, std::ios::binary) << whole;
        QVERIFY(cache.find("key"));
    }

    void anotherKeysEntryIsNotTaken() {
        const QTemporaryDir folder;
        const ProgramCache cache(folder.path().toStdString());
        cache.keep("first", programOf(20));
        const std::string entry = contentsOf(folder.filePath(filesIn(folder).at(0)).toStdString());
        cache.forget("first");
        cache.keep("second", programOf(20));
        std::ofstream(folder.filePath(filesIn(folder).at(0)).toStdString(), std::ios::binary) << entry;
        QVERIFY(!cache.find("second"));
    }

    void theLeastRecentlyUsedGoesFirst() {
        const QTemporaryDir folder;
        const std::string own = folder.filePath("notes.program").toStdString();
        std::ofstream(own) << std::string(5000, 'x');
        const ProgramCache cache(folder.path().toStdString(), 3500);
        for (const char* key : {"a", "b", "c"})
            cache.keep(key, programOf(1000));
        QVERIFY(cache.find("a"));
        cache.keep("d", programOf(1000));
        cache.keep("huge", programOf(4000));
        QVERIFY(cache.find("a") && !cache.find("b") && cache.find("c") && cache.find("d") && !cache.find("huge"));
        QVERIFY(cache.bytes() > 3000 && cache.bytes() <= 3500);
        QCOMPARE(contentsOf(own).size(), 5000U);
    }

    void aFolderThatCannotBeMadeKeepsNothing() {
        const QTemporaryDir folder;
        std::ofstream(folder.filePath("file").toStdString()) << "in the way";
        for (const ProgramCache& cache : {ProgramCache(folder.filePath("file/cache").toStdString()), ProgramCache()}) {
            cache.keep("key", programOf(10));
            QVERIFY(!cache.find("key"));
            QCOMPARE(cache.bytes(), 0);
        }
    }

    void aWriteThatFailsHalfwayLeavesNothing() {
        const QTemporaryDir folder;
        const ProgramCache cache(folder.path().toStdString());
        cache.keep("key", programOf(10));
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{1000, usual.rlim_max};
        const auto handler = signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        cache.keep("key", programOf(5000));
        setrlimit(RLIMIT_FSIZE, &usual);
        signal(SIGXFSZ, handler);
        QCOMPARE(filesIn(folder).size(), 1);
        QCOMPARE(cache.find("key")->binary.size(), 10U);
    }

    void readersSeeOnlyWholeEntries() {
        const QTemporaryDir folder;
        const ProgramCache cache(folder.path().toStdString());
        cache.keep("key", programOf(20'000, 1));
        std::atomic<int> faults = 0;
        const auto use = [&](std::uint8_t filling) {
            for (int round = 0; round < 100; ++round) {
                cache.keep("key", programOf(20'000, filling));
                const auto found = cache.find("key");
                faults += found && found->binary == Bytes(20'000, found->binary[0]) ? 0 : 1;
            }
        };
        std::thread other(use, 2);
        use(1);
        other.join();
        QCOMPARE(faults.load(), 0);
        QCOMPARE(filesIn(folder).size(), 1);
    }

    void theEnvironmentChoosesTheFolder() {
        QCOMPARE(ProgramCache::ofUser().folder(), qgetenv("XDG_CACHE_HOME").toStdString() + "/loopscope/programs");
        qputenv("LOOPSCOPE_PROGRAM_CACHE", "else/where");
        QCOMPARE(ProgramCache::ofUser().folder(), "else/where");
        qputenv("LOOPSCOPE_PROGRAM_CACHE", "Off");
        QVERIFY(!ProgramCache::ofUser());
    }
};

LOOPSCOPE_SUITE(ProgramCacheTest)
#include "program_cache_test.moc"
