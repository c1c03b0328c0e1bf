#include "runner/cbor_reader.h"

#include "ir/result.h"
#include "runner/narrow.h"

#include <cstring>

namespace loopscope::runner {
namespace {

constexpr char falseByte = '\xF4';
constexpr char trueByte = '\xF5';
constexpr char nullByte = '\xF6';
constexpr char halfByte = '\xF9';
constexpr char floatByte = '\xFA';
constexpr char doubleByte = '\xFB';

template <class Real, class Bits>
Real realOf(Bits bits) {
    static_assert(sizeof(Real) == sizeof(Bits));
    Real value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

} // namespace

void requireIntact(bool holds) {
    if (!holds)
        fail({.kind = Failure::Kind::Device,
              .message = message("The runner's stream is damaged."),
              .cause = Failure::Cause::Link});
}

bool CborReader::takeNull() {
    const bool found = rest_.starts_with(nullByte);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
}

bool CborReader::flag() {
    const char first = take(1)[0];
    requireIntact(first == falseByte || first == trueByte);
    return first == trueByte;
}

double CborReader::real() {
    if (rest_.starts_with(halfByte))
        return valueOfBits(Type::F16, static_cast<std::uint16_t>(head(Kind::Other)));
    if (rest_.starts_with(floatByte))
        return realOf<float>(static_cast<std::uint32_t>(head(Kind::Other)));
    requireIntact(rest_.starts_with(doubleByte));
    return realOf<double>(head(Kind::Other));
}

std::string_view CborReader::text() {
    return take(length(Kind::Text));
}

std::string_view CborReader::bytes() {
    return take(length(Kind::Binary));
}

std::size_t CborReader::arrayLength() {
    return length(Kind::Array);
}

std::size_t CborReader::mapLength() {
    return length(Kind::Map);
}

CborReader::Kind CborReader::nextKind() const {
    requireIntact(!atEnd());
    return static_cast<Kind>(static_cast<unsigned char>(rest_[0]) >> 5);
}

std::uint64_t CborReader::head(Kind kind) {
    // The other five bits hold a number below 24, or else tell that it follows in 1, 2, 4 or 8 bytes.
    constexpr unsigned oneByte = 24;
    requireIntact(nextKind() == kind);
    const unsigned low = static_cast<unsigned char>(take(1)[0]) & 0x1FU;
    if (low < oneByte)
        return low;
    requireIntact(low - oneByte < 4);
    std::uint64_t number = 0;
    for (const unsigned char byte : take(std::size_t{1} << (low - oneByte)))
        number = number << 8 | byte;
    return number;
}

std::size_t CborReader::length(Kind kind) {
    const std::uint64_t count = head(kind);
    requireIntact(count <= rest_.size());
    return static_cast<std::size_t>(count);
}

std::string_view CborReader::take(std::size_t count) {
    requireIntact(count <= rest_.size());
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
}

} // namespace loopscope::runner
