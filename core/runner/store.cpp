#include "runner/store.h"

#include <algorithm>
#include <cstring>
#include <sys/socket.h>
#include <tuple>

namespace loopscope::runner {
namespace {

constexpr std::size_t mostEntries = 200;

std::pair<std::uint64_t, std::uint64_t> digestOf(const std::string& key) {
    std::uint64_t fnv = 0xcbf29ce484222325;
    for (const unsigned char byte : key)
        fnv = (fnv ^ byte) * 0x100000001b3;
    return {fnv, std::hash<std::string>{}(key)};
}

/// A datagram that holds a digest and a descriptor.
struct Parcel {
    Parcel(void* digest, std::size_t bytes) : body{digest, bytes} {
        header.msg_iov = &body;
        header.msg_iovlen = 1;
        header.msg_control = control;
        header.msg_controllen = sizeof control;
    }

    iovec body;
    alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))]{};
    msghdr header{};
};

} // namespace

Store::Store(std::size_t capacityBytes) : capacityBytes_(capacityBytes) {
    std::tie(serverEnd_, workerEnd_) = socketPair(SOCK_SEQPACKET);
}

int Store::find(const std::string& key) {
    const auto found = std::ranges::find(entries_, digestOf(key), &Entry::digest);
    if (found == entries_.end())
        return -1;
    tellServer(found->digest, found->file.get());
    return found->file.get();
}

int Store::keep(const std::string& key, Descriptor file) {
    const Entry& entry = entries_.emplace_front(Entry{digestOf(key), std::move(file)});
    tellServer(entry.digest, entry.file.get());
    return entry.file.get();
}

void Store::tellServer(Digest digest, int file) {
    Parcel parcel(&digest, sizeof digest);
    cmsghdr* rights = CMSG_FIRSTHDR(&parcel.header);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof file);
    std::memcpy(CMSG_DATA(rights), &file, sizeof file);
    // If this fails, the entry is merely computed again by a later job.
    sendmsg(workerEnd_.get(), &parcel.header, MSG_NOSIGNAL | MSG_DONTWAIT);
}

void Store::collect() {
    for (;;) {
        Digest digest;
        Parcel parcel(&digest, sizeof digest);
        if (recvmsg(serverEnd_.get(), &parcel.header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) <= 0)
            break;
        if (const cmsghdr* rights = CMSG_FIRSTHDR(&parcel.header)) {
            int file = -1;
            std::memcpy(&file, CMSG_DATA(rights), sizeof file);
            entries_.remove_if([&](const Entry& entry) { return entry.digest == digest; });
            entries_.push_front({digest, Descriptor(file)});
        }
    }
    std::size_t bytes = 0;
    std::size_t kept = 0;
    entries_.remove_if([&](const Entry& entry) {
        const std::size_t size = sizeOfFile(entry.file.get());
        if (kept == mostEntries || bytes + size > capacityBytes_)
            return true;
        bytes += size;
        ++kept;
        return false;
    });
}

} // namespace loopscope::runner
