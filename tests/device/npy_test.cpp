#include "device/npy.h"
#include "ir/result.h"
#include "runner/posix.h"
#include "support/suite.h"

#include <QTemporaryDir>
#include <fstream>

using namespace loopscope;
using namespace loopscope::device;

class NpyTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder;
    const std::string path = folder.filePath("A.npy").toStdString();
    const runner::Bytes cells{1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0};
    const Variable shorts{.name = "A", .type = Type::I16};

    void save(const std::string& header, const runner::Bytes& body) const {
        std::ofstream(path) << "\x93NUMPY\1" << '\0' << static_cast<char>(header.size())
                            << static_cast<char>(header.size() >> 8) << header << std::string(body.begin(), body.end());
    }

    QString complaint(const Variable& variable, const std::vector<std::int64_t>& shape) const {
        const auto result = attempt([&] { return readNpy(path, variable, shape); });
        return result ? "" : result.failure().text().c_str();
    }

private slots:
    void writesWhatNumPyWrites() {
        writeNpy(path, Type::I16, {2, 3}, cells);
        const std::string file = runner::contentsOf(path);
        QCOMPARE(file.size(), 128 + cells.size());
        QCOMPARE(file.substr(10, 59), "{'descr': '<i2', 'fortran_order': False, 'shape': (2, 3), }");
        QCOMPARE(file[127], '\n');
        QCOMPARE(readNpy(path, shorts, {2, 3}), cells);
    }

    void readsOtherOrders() {
        save("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }\n", {0, 1, 0, 4, 0, 2, 0, 5, 0, 3, 0, 6});
        QCOMPARE(readNpy(path, shorts, {2, 3}), cells);
    }

    void readsWhatOtherWritersSpell() {
        save(R"({"shape" : (2L, 3L), "fortran_order" : False, "descr" : "<i2"})", cells);
        QCOMPARE(readNpy(path, shorts, {2, 3}), cells);
    }

    void aDamagedHeaderIsRefused_data() {
        QTest::addColumn<QString>("header");
        const QString header = "{'descr': '%1', 'fortran_order': %2, 'shape': (%3), }";
        QTest::newRow("negative extents") << header.arg("<i2", "True", "-2, -3");
        QTest::newRow("an extent beyond 64 bits") << header.arg("<i2", "False", "6, 99999999999999999999");
        QTest::newRow("a word for an extent") << header.arg("<i2", "False", "6, x");
        QTest::newRow("65 axes") << header.arg("<i2", "True", QString("1,").repeated(64) + "6");
        QTest::newRow("no order of axes") << header.arg("<i2", "Ture", "6,");
        QTest::newRow("no order of bytes") << header.arg("?i2", "False", "6,");
        QTest::newRow("no text") << header.arg("<i\x1b", "False", "6,");
    }
    void aDamagedHeaderIsRefused() {
        QFETCH(const QString, header);
        save(header.toStdString(), cells);
        QVERIFY2(complaint(shorts, {6}).contains("is not a .npy file"), qPrintable(complaint(shorts, {6})));
    }

    void aHeaderAloneTakesNoMemory() {
        save("{'descr': '<i2', 'fortran_order': False, 'shape': (1000000000000000,), }", cells);
        QVERIFY(complaint(shorts, {1'000'000'000'000'000}).contains("ends before its last element"));
        save("{'descr': '<f9000000000000000000', 'fortran_order': False, 'shape': (6,), }", cells);
        QVERIFY(complaint(shorts, {6}).contains("holds f9000000000000000000, but"));
    }

    void namesWhatDoesNotFit() {
        writeNpy(path, Type::I16, {2, 3}, cells);
        QVERIFY(complaint(shorts, {3, 2}).contains("shape (2, 3), but at these sizes A needs (3, 2)"));
        QVERIFY(complaint({.name = "A"}, {2, 3}).contains("holds int16, but A needs float32"));
        writeNpy(path, Type::I16, {2, 4}, cells);
        QVERIFY(complaint(shorts, {2, 4}).contains("ends before its last element"));
        std::ofstream(path) << "1,2,3\n4,5,6\n";
        QVERIFY(complaint(shorts, {2, 3}).contains("is not a .npy file"));
    }
};

LOOPSCOPE_SUITE(NpyTest)
#include "npy_test.moc"
