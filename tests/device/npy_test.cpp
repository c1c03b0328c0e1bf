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
        std::ofstream(path) << "\x93NUMPY\1" << '\0' << static_cast<char>(header.size()) << '\0' << header
                            << std::string(body.begin(), body.end());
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
