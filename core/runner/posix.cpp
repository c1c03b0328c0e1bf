#include "runner/posix.h"

#include "ir/result.h"

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <fstream>
#include <linux/memfd.h>
#include <poll.h>
#include <spawn.h>
#include <sstream>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace loopscope::runner {

void failFromSystem(const char* call) {
    fail(Failure::Kind::Device, message("The system refused %1: %2.", call, std::strerror(errno)));
}

Descriptor::~Descriptor() {
    if (number_ >= 0)
        close(number_);
}

std::pair<Descriptor, Descriptor> socketPair(int type) {
    int ends[2];
    if (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends) != 0)
        failFromSystem("socketpair");
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor memoryFile(std::span<const std::uint8_t> contents) {
    // Android has the function only from version 11, but the call long before.
    Descriptor file(static_cast<int>(syscall(SYS_memfd_create, "loopscope", MFD_CLOEXEC)));
    if (file.get() < 0 || !writeAll(file.get(), contents))
        failFromSystem("memfd_create");
    return file;
}

std::size_t sizeOfFile(int descriptor) {
    struct stat facts{};
    if (fstat(descriptor, &facts) != 0)
        failFromSystem("fstat");
    return facts.st_size;
}

bool writeAll(int descriptor, std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        // On a socket, `send` spares the caller's process a SIGPIPE.
        ssize_t written = send(descriptor, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (written < 0 && errno == ENOTSOCK)
            written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            return false;
        bytes = bytes.subspan(std::max<ssize_t>(written, 0));
    }
    return true;
}

bool isReadable(int descriptor, int milliseconds) {
    pollfd watched{descriptor, POLLIN, 0};
    return TEMP_FAILURE_RETRY(poll(&watched, 1, milliseconds)) > 0;
}

std::string printable(std::string text) {
    std::erase(text, '\r');
    for (char& letter : text)
        if ((static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\t') || letter == '\x7f')
            letter = '?';
    return text;
}

std::string excerptOf(int descriptor) {
    std::string text(16000, '\0');
    text.resize(std::max<ssize_t>(0, pread(descriptor, text.data(), text.size(), 0)));
    return text;
}

std::string contentsOf(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return std::move(text).str();
}

Mapping::Mapping(std::size_t bytes, int protection, int flags, int descriptor) {
    void* start = mmap(nullptr, bytes, protection, flags, descriptor, 0);
    if (start == MAP_FAILED)
        failFromSystem("mmap");
    start_ = {static_cast<std::uint8_t*>(start), Unmap{bytes}};
}

void Mapping::Unmap::operator()(std::uint8_t* start) const {
    munmap(start, bytes);
}

SharedLibrary::SharedLibrary(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        handle_ = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
        if (handle_ != nullptr)
            return;
        if (error_.empty())
            error_ = dlerror();
    }
}

bool SharedLibrary::has(const char* name) const {
    return handle_ != nullptr && dlsym(handle_, name) != nullptr;
}

void* SharedLibrary::address(const char* name) const {
    void* found = handle_ == nullptr ? nullptr : dlsym(handle_, name);
    if (found == nullptr)
        fail(Failure::Kind::Device, message("A library lacks the function %1.", name));
    return found;
}

pid_t spawn(const std::vector<std::string>& command, int input, int output, int errors, Session session) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command)
        words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, session == Session::Own ? POSIX_SPAWN_SETSID : 0);
    pid_t process = -1;
    const int error = posix_spawnp(&process, words[0], &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = error;
    return error == 0 ? process : -1;
}

int waitFor(pid_t process) {
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double physicalMemoryBytes() {
    const double installed = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(getpagesize());
    const double allowed = std::strtod(contentsOf("/sys/fs/cgroup/memory.max").c_str(), nullptr);
    return allowed > 0 ? std::min(installed, allowed) : installed;
}

} // namespace loopscope::runner
