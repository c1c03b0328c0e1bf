// A cache simulator that is as plain as can be, and shares nothing with the engine's: the judge of that one.
#pragma once

#include <algorithm>
#include <cstdint>
#include <list>
#include <unordered_map>
#include <vector>

namespace loopscope::test {

struct PlainCache {
    PlainCache(std::int64_t bytes, int wayCount, int line)
        : lineBytes(line), ways(wayCount), sets(bytes / line / wayCount) {}

    /// Whether it misses.
    bool touch(std::int64_t address) {
        const std::int64_t line = address / lineBytes;
        const auto known = places.find(line);
        const bool isFirstUse = known == places.end();
        const bool wholeHits = !isFirstUse && known->second != whole.end();
        if (wholeHits)
            whole.erase(known->second);
        places[line] = whole.insert(whole.begin(), line);
        if (whole.size() > sets.size() * ways) {
            places[whole.back()] = whole.end();
            whole.pop_back();
        }

        std::vector<std::int64_t>& set = sets[line % sets.size()];
        const bool hits = std::erase(set, line) > 0;
        set.insert(set.begin(), line);
        set.resize(std::min(set.size(), ways));
        ++accesses;
        if (!hits)
            ++(isFirstUse ? cold : wholeHits ? conflict : capacity);
        return !hits;
    }
    double misses() const { return cold + capacity + conflict; }

    std::int64_t lineBytes;
    std::size_t ways;
    std::vector<std::vector<std::int64_t>> sets; ///< Latest first.
    std::list<std::int64_t> whole;               ///< Likewise, for a fully associative cache of the same size.
    std::unordered_map<std::int64_t, std::list<std::int64_t>::iterator> places;
    double accesses = 0, cold = 0, capacity = 0, conflict = 0;
};

} // namespace loopscope::test
