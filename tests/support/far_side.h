// A machine to connect to, which is this one with a home of its own: behind a real sshd on the loopback address, or
// behind a stand-in for adb.
#pragma once

#include "device/remote/machine.h"

#include <QProcess>
#include <QTemporaryDir>

namespace loopscope::test {

class FarSide {
public:
    /// The one host that the ssh of `serveSsh` knows, and the serial number of the stand-in's phone.
    static constexpr const char* host = "loopback";
    static constexpr const char* serial = "STANDIN01";

    /// Points LOOPSCOPE_ADB at the stand-in.
    FarSide();
    FarSide(const FarSide&) = delete;
    FarSide& operator=(const FarSide&) = delete;
    ~FarSide();

    static bool hasSsh();
    /// Starts sshd, on the same port as before if it has run, and points LOOPSCOPE_SSH at an ssh that knows only it.
    void serveSsh();
    /// Sessions go on, but there are no new ones.
    void stopSsh();

    static RemoteMachine overSsh() { return {.name = "far", .link = RemoteMachine::Link::Ssh, .address = host}; }
    static RemoteMachine overAdb() { return {.name = "phone", .link = RemoteMachine::Link::Adb, .address = serial}; }

    /// In its home, which has a blank and a quote in its name.
    QString path(const QString& name = {}) const;
    /// In the folder of the keys and scripts: "authorized_keys", "known_hosts", "logins".
    QString setting(const QString& name) const { return folder_.filePath(name); }
    /// Shell commands that each login runs first.
    void setProfile(const QByteArray& commands) const;
    /// A script in a folder that comes first on its PATH. Gives its path.
    QString addProgram(const QString& name, const QByteArray& commands) const;
    /// Its PATH then has no C compiler.
    void hideCompilers() const;

    /// Those that a login has started, and that still run.
    QList<pid_t> processes() const;
    /// The first of those that is a runner's server, or -1.
    pid_t runner() const;

private:
    QTemporaryDir folder_;
    QProcess sshd_;
    int port_ = 0;
};

/// An executable shell script.
void writeScript(const QString& path, const QByteArray& commands);

} // namespace loopscope::test
