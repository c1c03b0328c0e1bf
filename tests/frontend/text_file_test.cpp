#include "cli/programs.h"
#include "frontend/text_file.h"
#include "support/suite.h"

#include <QFileInfo>

using namespace loopscope;
using namespace loopscope::test;

class TextFileTest : public QObject {
    Q_OBJECT

private slots:
    void readsAndSavesAsItWas_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("text");
        const auto row = [](const char* name, const char* hex, const char* text) {
            QTest::newRow(name) << QByteArray::fromHex(hex) << text;
        };
        row("empty", "", "");
        row("UTF-8", "2f2f e8a18c 0a 09 78 0a", "//行\n\tx\n");
        row("UTF-8 with a mark and CRLF", "efbbbf 2f2f e8a18c 0d0a 78 0d0a", "//行\nx\n");
        row("UTF-16, little end first", "fffe 2f00 4c88 0d00 0a00", "/行\n");
        row("UTF-16, big end first", "feff 002f 884c 000a", "/行\n");
        row("GBK", "2f2f d0d0 c1d0 0d0a", "//行列\n");
        row("Latin-1", "2f2f 47 72 f6 73 73 65 0a", "//Grösse\n");
        row("as UTF-8, beyond Unicode", "f6 b0 b1 b2", "霭辈");
    }

    void readsAndSavesAsItWas() {
        QFETCH(const QByteArray, bytes);
        const Scratch scratch;
        const TextFile file = *readTextFile(scratch.write("old.c", bytes).toStdString());
        QTEST(QString::fromStdString(file.text), "text");
        QVERIFY(writeTextFile(scratch.path("new.c").toStdString(), file));
        QCOMPARE(contentsOf(scratch.path("new.c")), bytes);
    }

    void whatIsNoTextIsRefused() {
        const Scratch scratch;
        const QString path = scratch.write("a.out", QByteArray::fromHex("7f454c46 02010100 41414141"));
        VERIFY_CONTAINS(readTextFile(path.toStdString()).failure().text().c_str(), "not a text file");
        VERIFY_CONTAINS(readTextFile(scratch.path().toStdString()).failure().text().c_str(), "cannot be read");
    }

    void aFailedSaveLosesNothing() {
        const Scratch scratch;
        const QString path = scratch.write("old.c", "\xf6 kept");
        const auto saved = writeTextFile(path.toStdString(), {"行", {.encoding = TextFormat::Encoding::Latin1}});
        VERIFY_CONTAINS(saved.failure().text().c_str(), "ISO-8859-1");
        QCOMPARE(contentsOf(path), "\xf6 kept");
    }

    void savingThroughALinkKeepsIt() {
        const Scratch scratch;
        QVERIFY(QFile::link(scratch.write("real.c", "old"), scratch.path("link.c")));
        QVERIFY(writeTextFile(scratch.path("link.c").toStdString(), {"new"}));
        QVERIFY(QFileInfo(scratch.path("link.c")).isSymLink());
        QCOMPARE(contentsOf(scratch.path("real.c")), "new");
    }
};

LOOPSCOPE_SUITE(TextFileTest)
#include "text_file_test.moc"
