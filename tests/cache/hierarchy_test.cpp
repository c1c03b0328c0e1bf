#include "cache/hierarchy.h"
#include "support/suite.h"

#include <QFile>

using namespace loopscope;

class HierarchyTest : public QObject {
    Q_OBJECT

private slots:
    void readsGeometryAsTyped() {
        for (const char* text :
             {"32K:8:64,1280K:10:128", " 32 kB : 8 : 64 , 1.25MiB:10:128B", "32768:8:64,1.25m:10:128"}) {
            const CacheHierarchy caches = *parseCaches(text);
            QCOMPARE(caches.size(), 2U);
            QCOMPARE(caches[0].bytes, 32768);
            QCOMPARE(caches[0].ways, 8);
            QCOMPARE(caches[1].name, "L2");
            QCOMPARE(caches[1].bytes, 1280 * 1024);
            QCOMPARE(caches[1].lineBytes, 128);
        }
    }

    void namesWhatIsWrong_data() {
        QTest::addColumn<QString>("cause");
        QTest::newRow("") << "size:ways:line";
        QTest::newRow("32K") << "size:ways:line";
        QTest::newRow("32K:8:64,") << "Cache L2";
        QTest::newRow("big:8:64") << "'big'";
        QTest::newRow("-32K:8:64") << "'-32K'";
        QTest::newRow("nan:8:64") << "'nan'";
        QTest::newRow("32X:8:64") << "'32X'";
        QTest::newRow("99999999999999999999G:8:64") << "size of cache L1";
        QTest::newRow("32K:0:64") << "ways of cache L1";
        QTest::newRow("32K:8x:64") << "'8x'";
        QTest::newRow("32K:8:48") << "power of two";
        QTest::newRow("32K:7:64") << "whole number of sets";
        QTest::newRow("1M:16:64,32K:8:64") << "nearest level first";
    }

    void namesWhatIsWrong() {
        QFETCH(QString, cause);
        const auto caches = parseCaches(QTest::currentDataTag());
        QVERIFY(!caches);
        QVERIFY2(QString::fromStdString(caches.failure().text()).contains(cause), caches.failure().text().c_str());
    }

    void theFirstLevelIsWhatLinuxReports() {
        QFile type("/sys/devices/system/cpu/cpu0/cache/index0/type");
        QFile size("/sys/devices/system/cpu/cpu0/cache/index0/size");
        if (!type.open(QFile::ReadOnly) || type.readAll().trimmed() != "Data" || !size.open(QFile::ReadOnly))
            QSKIP("This system does not report its first data cache.");
        QVERIFY(!machineCaches().empty());
        QCOMPARE(machineCaches()[0].name, "L1");
        QCOMPARE(QByteArray::number(machineCaches()[0].bytes / 1024) + "K", size.readAll().trimmed());
    }
};

LOOPSCOPE_SUITE(HierarchyTest)
#include "hierarchy_test.moc"
