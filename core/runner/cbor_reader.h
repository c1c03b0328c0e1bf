// Takes the items of a frame's CBOR one by one, each as the kind that the caller expects. It builds no tree and never
// recurses, so a damaged frame costs no more than its own bytes. Every length has to be given beforehand.
#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>
#include <utility>

namespace loopscope::runner {

/// Fails as a lost link does, saying that the stream is damaged, unless this holds.
void requireIntact(bool holds);

class CborReader {
public:
    explicit CborReader(std::string_view bytes) : rest_(bytes) {}

    bool atEnd() const { return rest_.empty(); }

    /// Takes a null, if that is what comes next.
    bool takeNull();
    bool flag();
    double real();
    std::string_view text();
    std::string_view bytes();
    /// The number of items that follow, or of keys and values in turn. There is at least a byte for each.
    std::size_t arrayLength();
    std::size_t mapLength();

    template <std::integral T>
    T integer() {
        const bool negative = nextKind() == Kind::Negative;
        const std::uint64_t magnitude = head(negative ? Kind::Negative : Kind::Unsigned);
        requireIntact(std::in_range<T>(magnitude) && (!negative || std::signed_integral<T>));
        return static_cast<T>(negative ? ~magnitude : magnitude);
    }

private:
    /// The top three bits of an item's first byte.
    enum class Kind { Unsigned, Negative, Binary, Text, Array, Map, Tag, Other };

    Kind nextKind() const;
    /// The number that starts an item of this kind.
    std::uint64_t head(Kind kind);
    std::size_t length(Kind kind);
    std::string_view take(std::size_t count);

    std::string_view rest_;
};

} // namespace loopscope::runner
