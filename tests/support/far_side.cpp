#include "support/far_side.h"

#include "runner/posix.h"

#include <QDir>
#include <QStandardPaths>
#include <QTest>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace loopscope::test {
namespace {

constexpr const char* sshdPath = "/usr/sbin/sshd";

QByteArray quoted(const QString& text) {
    return QByteArray::fromStdString(shellText({text.toStdString()}));
}

void writeFile(const QString& path, const QByteArray& contents) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
        qFatal("%s cannot be written", qPrintable(path));
}

QByteArray readFile(const QString& path) {
    return QByteArray::fromStdString(runner::contentsOf(path.toStdString()));
}

int freePort() {
    const runner::Descriptor probe(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    if (bind(probe.get(), general, length) != 0 || getsockname(probe.get(), general, &length) != 0)
        qFatal("There is no free port on the loopback address");
    return ntohs(address.sin_port);
}

} // namespace

void writeScript(const QString& path, const QByteArray& commands) {
    QDir().mkpath(QFileInfo(path).path());
    writeFile(path, "#!/bin/sh\n" + commands + '\n');
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

FarSide::FarSide() {
    for (const char* name : {"bin", "tmp"})
        QDir().mkpath(path(name));
    setProfile({});
    writeScript(setting("login"), "echo >> " + quoted(setting("logins")) + "\ncd " + quoted(path()) + R"( || exit
unset XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME LOOPSCOPE_CC
export HOME="$PWD" TMPDIR="$PWD/tmp" PATH="$PWD/bin:/usr/bin:/bin" LOOPSCOPE_LOCK="$PWD/lock"
export FAR_SIDE=)" + quoted(folder_.path()) +
                                      R"(
. ./profile
eval "$SSH_ORIGINAL_COMMAND")");
    // Like adb, it joins the words of the command, and the phone's shell splits them again.
    writeScript(setting("adb"), QByteArray(R"(if [ "$1" = devices ]; then
    printf 'List of devices attached\n%1 device usb:1-1 model:Stand_in\nLOCKED unauthorized usb:1-2\n\n'; exit
fi
[ "$1 $3 $4" = "-s shell -T" ] || { echo "adb: usage" >&2; exit 1; }
[ "$2" = LOCKED ] && { echo "adb: device unauthorized." >&2; exit 1; }
[ "$2" = %1 ] && [ ! -e "${0%/*}/unplugged" ] || { echo "adb: device '$2' not found" >&2; exit 1; }
shift 4
SSH_ORIGINAL_COMMAND="$*" exec "${0%/*}/login")")
                                    .replace("%1", serial));
    qputenv("LOOPSCOPE_ADB", setting("adb").toLocal8Bit());
    // Until there is a server, no ssh may run at all.
    qputenv("LOOPSCOPE_SSH", setting("ssh").toLocal8Bit());
}

FarSide::~FarSide() {
    stopSsh();
}

bool FarSide::hasSsh() {
    return QFile::exists(sshdPath) && !QStandardPaths::findExecutable("ssh").isEmpty();
}

void FarSide::serveSsh() {
    if (port_ == 0) {
        port_ = freePort();
        for (const char* key : {"host_key", "key"})
            QProcess::execute("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", setting(key)});
        const QByteArray port = QByteArray::number(port_);
        const QByteArray folder = folder_.path().toLocal8Bit();
        writeFile(setting("authorized_keys"), readFile(setting("key.pub")));
        writeFile(setting("known_hosts"), "[127.0.0.1]:" + port + ' ' + readFile(setting("host_key.pub")));
        writeFile(setting("banner"), "Welcome to the far side.\n");
        writeFile(setting("sshd_config"),
                  QByteArray("ListenAddress 127.0.0.1:%2\nHostKey %1/host_key\nAuthorizedKeysFile %1/authorized_keys\n"
                             "PidFile none\nStrictModes no\nUsePAM no\nPasswordAuthentication no\nPermitUserRC no\n"
                             "KbdInteractiveAuthentication no\nDisableForwarding yes\nBanner %1/banner\n"
                             "SetEnv HOME=%1\nForceCommand exec %1/login\n")
                      .replace("%2", port)
                      .replace("%1", folder));
        // Whatever the host is called, it is this server.
        writeFile(
            setting("ssh_config"),
            QByteArray("HostName 127.0.0.1\nPort %2\nIdentityFile %1/key\nIdentitiesOnly yes\nIdentityAgent none\n"
                       "UserKnownHostsFile %1/known_hosts\nGlobalKnownHostsFile none\n")
                .replace("%2", port)
                .replace("%1", folder));
        writeScript(setting("ssh"), "exec ssh -F " + quoted(setting("ssh_config")) + R"( "$@")");
    }
    // As root, sshd insists on the folder that its service would make.
    if (geteuid() == 0)
        QDir().mkpath("/run/sshd");
    sshd_.setStandardErrorFile(setting("sshd_log"));
    sshd_.start(sshdPath, {"-D", "-e", "-f", setting("sshd_config")});
    if (!sshd_.waitForStarted() ||
        !QTest::qWaitFor([&] { return readFile(setting("sshd_log")).contains("Server listening"); }, 30'000))
        qFatal("sshd does not start: %s", readFile(setting("sshd_log")).constData());
}

void FarSide::stopSsh() {
    sshd_.terminate();
    sshd_.waitForFinished();
}

QString FarSide::path(const QString& name) const {
    return folder_.filePath("it's home/" + name);
}

void FarSide::setProfile(const QByteArray& commands) const {
    writeFile(path("profile"), commands + '\n');
}

QString FarSide::addProgram(const QString& name, const QByteArray& commands) const {
    writeScript(path("bin/" + name), commands);
    return path("bin/" + name);
}

void FarSide::hideCompilers() const {
    // PoCL needs the linker.
    for (const char* tool : {"sh", "uname", "mkdir", "head", "wc", "chmod", "mv", "rm", "find", "ld", "env", "tee"})
        QFile::link(QStandardPaths::findExecutable(tool), path("bin/") + tool);
    setProfile(R"(PATH="$HOME/bin")");
}

QList<pid_t> FarSide::processes() const {
    const QByteArray mark = "FAR_SIDE=" + folder_.path().toLocal8Bit() + '\0';
    QList<pid_t> found;
    for (const QString& entry : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs))
        if (readFile("/proc/" + entry + "/environ").contains(mark))
            found << entry.toInt();
    return found;
}

pid_t FarSide::runner() const {
    const QList<pid_t> all = processes();
    for (const pid_t process : all) {
        const QByteArray facts = readFile(QString("/proc/%1/stat").arg(process));
        const pid_t parent = facts.mid(facts.lastIndexOf(") ")).split(' ').value(2).toInt();
        if (facts.contains("(loopscope-run") && !all.contains(parent))
            return process;
    }
    return -1;
}

} // namespace loopscope::test
