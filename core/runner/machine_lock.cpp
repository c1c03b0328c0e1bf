#include "runner/machine_lock.h"

#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <sys/stat.h>

namespace loopscope::runner {
namespace {

constexpr off_t queueByte = 0;
constexpr off_t turnByte = 1;

struct flock rangeOf(int type, off_t byte) {
    struct flock range{};
    range.l_type = static_cast<short>(type);
    range.l_whence = SEEK_SET;
    range.l_start = byte;
    range.l_len = 1;
    return range;
}

Descriptor openShared(const std::string& path) {
    constexpr int flags = O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
    constexpr mode_t forAll = 0666;
    if (Descriptor made(open(path.c_str(), flags | O_CREAT | O_EXCL, forAll)); made.get() >= 0) {
        fchmod(made.get(), forAll);
        return made;
    }
    // In a sticky folder, Linux refuses O_CREAT on another user's file.
    return Descriptor(open(path.c_str(), flags));
}

bool isSuspended(pid_t process) {
    const std::string facts = contentsOf("/proc/" + std::to_string(process) + "/stat");
    const std::size_t nameEnd = facts.rfind(") ");
    return nameEnd != std::string::npos && facts.compare(nameEnd + 2, 1, "T") == 0;
}

} // namespace

MachineLock::MachineLock() {
    const char* chosen = std::getenv("LOOPSCOPE_LOCK");
    // Not in TMPDIR, which differs between users.
    const std::string path =
        chosen != nullptr && *chosen != '\0' ? chosen : std::string(systemTemporaryFolder) + "/loopscope.lock";
    if (path != "off")
        file_ = openShared(path);
}

bool MachineLock::tryLock(off_t byte) const {
    struct flock range = rangeOf(F_WRLCK, byte);
    if (fcntl(file_.get(), F_SETLK, &range) == 0 || (errno != EAGAIN && errno != EACCES))
        return true;
    return fcntl(file_.get(), F_GETLK, &range) == 0 && range.l_type != F_UNLCK && isSuspended(range.l_pid);
}

void MachineLock::unlock(off_t byte) const {
    struct flock range = rangeOf(F_UNLCK, byte);
    fcntl(file_.get(), F_SETLK, &range);
}

bool MachineLock::tryTake() {
    if (!tryLock(queueByte) || !tryLock(turnByte))
        return false;
    unlock(queueByte);
    return true;
}

void MachineLock::release() {
    unlock(turnByte);
    unlock(queueByte);
}

} // namespace loopscope::runner
