// The file of settings, where room runs out.
#include "shell/user_settings.h"
#include "support/suite.h"

#include <QTemporaryDir>

#include <csignal>
#include <sys/resource.h>

using namespace loopscope::views;

class UserSettingsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder;

    QString path() const { return folder.filePath("a.conf"); }
    QByteArray stored() const {
        QFile file(path());
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }
    /// Once while the event loop runs, and once just before the end.
    void change(const QString& value) const {
        const UserSettings settings(std::make_unique<QSettings>(path(), QSettings::IniFormat));
        (*settings).setValue("early", value);
        QCoreApplication::processEvents();
        (*settings).setValue("late", value);
    }

private slots:
    void theyAreWrittenWholeOrNotAtAll() {
        change("first");
        const QString longValue(2000, 'x');
        change(longValue);
        const QByteArray before = stored();
        QCOMPARE(before.count(longValue.toLatin1()), 2);

        rlimit usual{};
        QCOMPARE(getrlimit(RLIMIT_FSIZE, &usual), 0);
        const rlimit enoughForTheLock{1000, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &enoughForTheLock);
        change(longValue + 'y');
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        QCOMPARE(stored(), before);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"a.conf"});
    }
};

LOOPSCOPE_SUITE(UserSettingsTest)
#include "user_settings_test.moc"
