// Owning handles for descriptors, mappings and shared libraries, and the few system calls that need wrapping.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <sys/types.h>
#include <utility>
#include <vector>

namespace loopscope::runner {

#ifdef __ANDROID__
inline constexpr const char* systemTemporaryFolder = "/data/local/tmp";
#else
inline constexpr const char* systemTemporaryFolder = "/tmp";
#endif

/// Fails with Kind::Device, naming the call and `errno`.
[[noreturn]] void failFromSystem(const char* call);

class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int owned) : number_(owned) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    int get() const { return number_; }

private:
    int number_ = -1;
};

/// Two connected sockets of that type, closed on exec.
std::pair<Descriptor, Descriptor> socketPair(int type);
/// A file without a name, which goes when its last user does.
Descriptor memoryFile(std::span<const std::uint8_t> contents = {});
std::size_t sizeOfFile(int descriptor);
/// False if the other end has gone.
bool writeAll(int descriptor, std::span<const std::uint8_t> bytes);
/// Whether a read would not block, after waiting up to that long for it; without end if that is negative.
bool isReadable(int descriptor, int milliseconds);
/// Text from a stream that may hold anything, with a ? for each control character but line ends and tabs.
std::string printable(std::string text);
/// The first few thousand bytes of a file.
std::string excerptOf(int descriptor);
/// Empty if the file cannot be read.
std::string contentsOf(const std::string& path);

inline std::span<const std::uint8_t> asBytes(const std::string& text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

class Mapping {
public:
    Mapping() = default;
    /// The arguments are those of `mmap`.
    Mapping(std::size_t bytes, int protection, int flags, int descriptor = -1);

    std::uint8_t* data() const { return start_.get(); }
    std::size_t size() const { return start_.get_deleter().bytes; }

private:
    struct Unmap {
        std::size_t bytes;
        void operator()(std::uint8_t* start) const;
    };
    std::unique_ptr<std::uint8_t, Unmap> start_;
};

/// A shared library. It is never unloaded, since its threads may outlive its user.
class SharedLibrary {
public:
    /// The first of these that loads, if any.
    explicit SharedLibrary(const std::vector<std::string>& names);

    explicit operator bool() const { return handle_ != nullptr; }
    const std::string& error() const { return error_; }
    bool has(const char* name) const;
    /// Fails with Kind::Device if there is no such function.
    template <class Function>
    Function* find(const char* name) const {
        return reinterpret_cast<Function*>(address(name));
    }

private:
    void* address(const char* name) const;

    void* handle_ = nullptr;
    std::string error_;
};

/// A program in a session of its own has no terminal to ask at, and no Ctrl+C reaches it.
enum class Session { Shared, Own };
/// Starts a program, found along PATH, on these standard streams. Gives -1 and sets `errno` if that fails.
pid_t spawn(const std::vector<std::string>& command, int input, int output, int errors,
            Session session = Session::Shared);
/// The status that `waitpid` gives.
int waitFor(pid_t process);

/// Seconds on a clock that all processes share and that never goes back.
double now();
double physicalMemoryBytes();

} // namespace loopscope::runner
