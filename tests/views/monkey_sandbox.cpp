#include "monkey_sandbox.h"

#include "document/recovery.h"

#include <QSettings>

namespace loopscope::test {

Sandbox::Sandbox() : formerFolder_(QDir::currentPath()) {
    if (!root_.isValid())
        qFatal("There is no temporary folder.");
    for (const char* folder : {"work", "tmp", "bin"})
        QDir(root_.path()).mkdir(folder);
    for (const QString program : {"ssh", "adb", "xdg-open"})
        QFile::setPermissions(write("../bin/" + program, "#!/bin/sh\necho \"$0 $*\" >> \"$HOME/../calls\"\nexit 1\n"),
                              QFile::ReadOwner | QFile::ExeOwner);
    setVariable("PATH", root_.filePath("bin") + ':' + qEnvironmentVariable("PATH"));
    setVariable("HOME", pathOf({}));
    setVariable("TMPDIR", root_.filePath("tmp"));
    // Qt's file dialog keeps settings of its own.
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, root_.path());
    QDir::setCurrent(pathOf({}));
}

Sandbox::~Sandbox() {
    QDir::setCurrent(formerFolder_);
    for (const auto& [name, value] : formerVariables_)
        value.isNull() ? qunsetenv(name) : qputenv(name, value);
}

void Sandbox::setVariable(const char* name, const QString& value) {
    formerVariables_.emplace(name, qgetenv(name));
    qputenv(name, QFile::encodeName(value));
}

QString Sandbox::write(const QString& name, const QByteArray& contents) const {
    QFile file(pathOf(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) < 0)
        qFatal("Cannot write %s", qPrintable(name));
    return file.fileName();
}

QStringList Sandbox::leftovers() const {
    constexpr auto everything = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    return QDir(root_.filePath("tmp")).entryList(everything) + QDir(views::Recovery::folder()).entryList(everything);
}

QString Sandbox::callsOutside() const {
    QFile calls(root_.filePath("calls"));
    return calls.open(QIODevice::ReadOnly) ? calls.readAll() : QString();
}

} // namespace loopscope::test
