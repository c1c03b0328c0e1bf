// The storage of a job's arguments at one choice of sizes. Each lies between two guard regions that fault when touched.
#pragma once

#include "runner/job.h"
#include "runner/posix.h"

namespace loopscope::runner {

/// An array seldom fills its pages, so only one of its ends can touch a guard.
enum class Placement {
    GuardAfter,
    GuardBefore,
    Aligned, ///< On a cache line, for timing.
};

class Array {
public:
    Array(const Argument& described, const Values& sizes, Placement placement);

    template <class T>
    std::span<T> as() const {
        return {reinterpret_cast<T*>(data), count};
    }
    /// Whether the bytes between the array and its guards are as they were made.
    bool marginsIntact() const;
    /// Before the array is filled: gets its pages at once, which is much faster than one fault for each. Huge pages
    /// are faster still, but no kernel is timed on them, since a user's arrays seldom have them.
    enum class Pages { Usual, Huge };
    void reserve(Pages pages) const;
    /// With the guards.
    const Mapping& region() const { return region_; }

    const Argument* argument;
    std::vector<std::int64_t> shape;
    std::size_t count;
    std::size_t bytes;
    std::uint8_t* data = nullptr;

private:
    std::array<std::span<std::uint8_t>, 2> margins() const;

    Mapping region_;
};

/// One for each argument; a size or scalar has one element.
using Arrays = std::vector<Array>;

Arrays allocate(const Job& job, const Values& sizes, Placement placement);
Arrays copyOf(const Arrays& inputs, const Job& job, const Values& sizes, Placement placement);
/// Copies the arrays that the kernel writes.
void restore(const Arrays& arrays, const Arrays& inputs);
/// What `loopscope_entry` takes.
std::vector<void*> addressesOf(const Arrays& arrays);

/// Calls `work` with a zero of the C++ type that stands for `type`.
template <class Work>
auto withType(Type type, Work&& work) {
    switch (type) {
    case Type::I8: return work(std::int8_t{0});
    case Type::U8: return work(std::uint8_t{0});
    case Type::I16: return work(std::int16_t{0});
    case Type::U16: return work(std::uint16_t{0});
    case Type::I32: return work(std::int32_t{0});
    case Type::U32: return work(std::uint32_t{0});
    case Type::U64: return work(std::uint64_t{0});
    case Type::F32: return work(0.0F);
    case Type::F64: return work(0.0);
    default: return work(std::int64_t{0});
    }
}

} // namespace loopscope::runner
