// The monkey's own folder. While it lasts, it has the process's home, temporary and current folders, and comes first
// on its path with stand-ins for the programs that reach outside, which only note that they were called.
#pragma once

#include <QStringList>
#include <QTemporaryDir>

#include <map>

namespace loopscope::test {

class Sandbox {
public:
    Sandbox();
    ~Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    /// In the current folder, where the monkey keeps its files.
    QString pathOf(const QString& name) const { return root_.filePath("work/" + name); }
    QString write(const QString& name, const QByteArray& contents) const;
    QString settingsPath() const { return root_.filePath("settings.ini"); }

    /// In the temporary folder, and among the copies of unsaved work.
    QStringList leftovers() const;
    QString callsOutside() const;

private:
    void setVariable(const char* name, const QString& value);

    QTemporaryDir root_;
    QString formerFolder_;
    std::map<QByteArray, QByteArray> formerVariables_;
};

} // namespace loopscope::test
