#include "runner/arrays.h"

#include <algorithm>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace loopscope::runner {
namespace {

/// Wide enough that a step of a whole row too far still lands in it.
constexpr std::size_t guardBytes = std::size_t{1} << 20;
/// As a floating-point number this is huge, so a stray read shows in the result.
constexpr std::uint8_t marginByte = 0x7e;

std::size_t roundUp(std::size_t value, std::size_t unit) {
    return (value + unit - 1) / unit * unit;
}

} // namespace

Array::Array(const Argument& described, const Values& sizes, Placement placement)
    : argument(&described), shape(shapeOf(described.extents, sizes)), count(elementsOf(shape)),
      bytes(count * bytesOf(described.type)) {
    const std::size_t open = roundUp(bytes, getpagesize());
    region_ = Mapping(open + 2 * guardBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS);
    data = region_.data() + guardBytes;
    if (mprotect(data, open, PROT_READ | PROT_WRITE) != 0)
        failFromSystem("mprotect");
    if (placement != Placement::GuardBefore)
        data += open - roundUp(bytes, placement == Placement::Aligned ? 64 : 1);
    for (const auto margin : margins())
        std::ranges::fill(margin, marginByte);
}

void Array::reserve(Pages pages) const {
    if (bytes < guardBytes)
        return;
    // A system that refuses either only makes it slower.
    std::uint8_t* const start = region_.data() + guardBytes;
    if (pages == Pages::Huge)
        madvise(start, region_.size() - 2 * guardBytes, MADV_HUGEPAGE);
#ifdef MADV_POPULATE_WRITE
    madvise(start, region_.size() - 2 * guardBytes, MADV_POPULATE_WRITE);
#endif
}

std::array<std::span<std::uint8_t>, 2> Array::margins() const {
    return {std::span(region_.data() + guardBytes, data),
            std::span(data + bytes, region_.data() + region_.size() - guardBytes)};
}

bool Array::marginsIntact() const {
    return std::ranges::all_of(margins(), [](auto margin) {
        return std::ranges::all_of(margin, [](std::uint8_t byte) { return byte == marginByte; });
    });
}

Arrays allocate(const Job& job, const Values& sizes, Placement placement) {
    Arrays arrays;
    for (const Argument& argument : job.arguments)
        arrays.emplace_back(argument, sizes, placement);
    return arrays;
}

Arrays copyOf(const Arrays& inputs, const Job& job, const Values& sizes, Placement placement) {
    Arrays arrays = allocate(job, sizes, placement);
    for (std::size_t at = 0; at < arrays.size(); ++at) {
        arrays[at].reserve(Array::Pages::Usual);
        std::memcpy(arrays[at].data, inputs[at].data, inputs[at].bytes);
    }
    return arrays;
}

void restore(const Arrays& arrays, const Arrays& inputs) {
    for (std::size_t at = 0; at < arrays.size(); ++at)
        if (arrays[at].argument->written)
            std::memcpy(arrays[at].data, inputs[at].data, inputs[at].bytes);
}

std::vector<void*> addressesOf(const Arrays& arrays) {
    std::vector<void*> addresses;
    for (const Array& array : arrays)
        addresses.push_back(array.data);
    return addresses;
}

} // namespace loopscope::runner
