// A value for every cache line, found without hashing. It takes memory only near the lines that were asked for.
#pragma once

#include "ir/result.h"

#include <cstdint>

namespace loopscope::cache {

inline constexpr std::int64_t mostLines = std::int64_t{1} << 30;

[[noreturn]] inline void failOutsideArrays() {
    fail(Failure::Kind::Input, message("At these sizes, a subscript leaves its array."));
}

template <class Value>
class LineTable {
public:
    explicit LineTable(std::uint64_t lines) : pageCount_((lines / pageLines) + 1), directory_(pageCount_, absent) {}

    std::uint64_t capacity() const { return directory_.size() * pageLines; }

    /// It stays valid until `clear`.
    std::uint32_t placeOf(std::uint64_t line) {
        const std::uint64_t page = line / pageLines;
        if (page >= pageCount_) [[unlikely]]
            failOutsideArrays();
        if (directory_[page] == absent) [[unlikely]]
            addPage(page);
        return directory_[page] + static_cast<std::uint32_t>(line % pageLines);
    }
    /// Has this machine fetch the line's value, if there is one. gcc drops calls that only prefetch, unless they are
    /// inlined.
    [[gnu::always_inline]] void expect(std::uint64_t line) const {
        if (const std::uint64_t page = line / pageLines; page < pageCount_ && directory_[page] != absent)
            __builtin_prefetch(&values_[directory_[page] + (line % pageLines)]);
    }
    std::uint64_t lineAt(std::uint32_t place) const {
        return (std::uint64_t{pages_[place / pagePitch]} * pageLines) + (place % pagePitch);
    }
    Value& operator[](std::uint32_t place) { return values_[place]; }

    std::vector<Value>& values() { return values_; }

    void clear() {
        for (const std::uint32_t page : pages_)
            directory_[page] = absent;
        pages_.clear();
        values_.clear();
    }

private:
    static constexpr std::uint32_t absent = ~0U;
    static constexpr std::uint32_t pageLines = 256;
    /// Not a power of two, or a walk down a column would thrash this machine's own caches too.
    static constexpr std::uint32_t pagePitch = pageLines + (64 / sizeof(Value));

    [[gnu::noinline]] void addPage(std::uint64_t page) {
        directory_[page] = static_cast<std::uint32_t>(values_.size());
        pages_.push_back(static_cast<std::uint32_t>(page));
        values_.resize(values_.size() + pagePitch);
    }

    std::uint64_t pageCount_;
    std::vector<std::uint32_t> directory_;
    std::vector<std::uint32_t> pages_;
    std::vector<Value> values_;
};

} // namespace loopscope::cache
