// What is left of the generated code when only its loops, its tests on counters and its addresses count.
#pragma once

#include "cache/memory.h"
#include "cache/simulator/formula.h"
#include "ir/program.h"

#include <span>

namespace loopscope::cache {

/// One load or store in the code.
struct Reference {
    Formula address;
    int bytes = 0;
    int memory = 0;
    bool writes = false;
    /// It reads what the same iteration of its innermost loop has just had, so a compiler leaves it out.
    bool repeats = false;
};

struct Piece {
    enum class Kind { Access, Loop, Branch };
    Kind kind = Kind::Access;
    /// The references within it are `first` up to `end`.
    int first = 0;
    int end = 0;
    std::vector<Piece> body;

    Formula condition;
    std::vector<Piece> otherwise;

    int depth = 0;
    Formula begin;
    Formula limit;
    std::int64_t step = 1;
    /// For each reference within: how far it moves with one iteration; nothing where that varies.
    std::vector<std::optional<std::int64_t>> strides;
    /// Which iterations run inside depends on its counter.
    bool steers = false;
    /// Its body has nothing but accesses with constant strides.
    bool isFlat = false;
    /// The most times that one iteration updates a floating-point cell which is the same in all iterations.
    int chain = 0;

    std::int64_t trips(const Counters& counters) const {
        const std::int64_t span = limit.at(counters) - begin.at(counters);
        return std::max<std::int64_t>(0, (span + step - (step > 0 ? 1 : -1)) / step);
    }
    const std::vector<Piece>& taken(const Counters& counters) const {
        return condition.at(counters) != 0 ? body : otherwise;
    }
};

struct AccessCode {
    std::vector<Memory> memories;
    std::vector<Reference> references;
    std::vector<Piece> body;
    std::int64_t bytes = 0; ///< All addresses are below this.
    /// What had to be assumed about data.
    std::vector<Message> notes;
};

/// The CPU's code for vectors of that many bytes, or for none if 0. Memories lie one after another, each starting at a
/// multiple of `alignment`.
AccessCode accessCodeOf(const Program& program, const Values& sizes, int vectorBytes, int alignment,
                        const DotSupport& dots = {});

/// About how many accesses one run makes. It is exact for boxes and tiles, and takes the same time at any size.
double accessesIn(const Piece& loop, Counters& counters);
double accessesIn(std::span<const Piece> pieces, Counters& counters);

} // namespace loopscope::cache
