// translations/catalog.sh, on a small project of its own.
#include "support/suite.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

class CatalogTest : public QObject {
    Q_OBJECT

    static constexpr const char* catalog = "translations/small_zh_CN.ts";
    std::unique_ptr<QTemporaryDir> project_;
    QString output_;

    void write(const QString& name, const QString& text) const {
        QFile file(project_->filePath(name));
        QVERIFY(QDir().mkpath(QFileInfo(file).path()) && file.open(QIODevice::WriteOnly));
        file.write(text.toUtf8());
    }

    QString read(const QString& name) const {
        QFile file(project_->filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : "";
    }

    int run(const QString& command) {
        QProcess script;
        script.setProcessChannelMode(QProcess::MergedChannels);
        script.start("translations/catalog.sh", {command, project_->path()});
        const bool finished = script.waitForFinished();
        output_ = script.readAll();
        return finished ? script.exitCode() : -1;
    }

private slots:
    /// Leaves a project that passes.
    void init() {
        project_ = std::make_unique<QTemporaryDir>();
        write("core/a.cpp", "// message(\"In a comment.\")\n"
                            "auto a = message(\n\"Split over \"\n    \"lines, \\\"%1\\\".\", name);\n"
                            "constexpr MessageId named = \"Named %1\";\n"
                            "auto b = '\"' + std::string(\"http://\") + message(\"After a string.\").text();\n");
        write("views/b.cpp", "auto c = QCoreApplication::translate(\"View\", \"Two\\nlines\");\n");
        write("app/window/main.cpp", "");
        write("app/cli/main.cpp", "auto d = message(\"Only on the command line.\");\n");
        write(catalog, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<TS version=\"2.1\" language=\"zh_CN\">\n</TS>\n");
        QVERIFY2(run("update") == 0, qPrintable(output_));
        const QRegularExpression untranslated(R"(<source>([^<]*)</source>(\s*)<translation type="unfinished">)");
        write(catalog, read(catalog).replace(untranslated, R"(<source>\1</source>\2<translation>译\1)"));
        QVERIFY2(run("check") == 0, qPrintable(output_));
    }

    void findsEveryIdAndSortsThem() {
        QStringList sources;
        for (const auto& match : QRegularExpression("<source>([^<]*)<").globalMatch(read(catalog)))
            sources << match.captured(1);
        QCOMPARE(sources.join('|'), "After a string.|Named %1|Split over lines, &quot;%1&quot;.|Two\nlines");
    }

    void anUpdateKeepsWhatIsTranslated() {
        const QString before = read(catalog);
        QCOMPARE(run("update"), 0);
        QCOMPARE(read(catalog), before);
    }

    void theCheckFails_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("complaint");
        const auto row = [](const char* file, const char* from, const char* to, const char* complaint) {
            QTest::newRow(complaint) << file << from << to << complaint;
        };
        row("core/a.cpp", "Named %1", "Renamed", "missing: Engine: Renamed");
        row("views/b.cpp", "Two", "Three", "missing: View: Three lines");
        row("core/a.cpp", "MessageId named", "auto named", "obsolete: Engine: Named %1");
        row(catalog, "<translation>译Named", "<translation type=\"unfinished\">译", "unfinished: Engine: Named %1");
        row(catalog, "译Named %1", "", "empty: Engine: Named %1");
        row(catalog, "译Named %1", "译 %2", "other placeholders: Engine: Named %1");
        row("core/a.cpp", R"(message("After a string."))", R"(message(one ? "a" : "b"))", "of its own");
    }

    void theCheckFails() {
        QFETCH(const QString, file);
        QFETCH(const QString, from);
        QFETCH(const QString, to);
        QFETCH(const QString, complaint);
        write(file, read(file).replace(from, to));
        QCOMPARE(run("check"), 1);
        QVERIFY2(output_.contains(complaint), qPrintable(output_));
    }
};

LOOPSCOPE_SUITE(CatalogTest, QApplication)
#include "catalog_test.moc"
