#include "cache/simulator/backlog.h"

namespace loopscope::cache {
namespace {

int shortestLineOf(const CacheHierarchy& caches) {
    return std::ranges::min(caches, {}, &CacheLevel::lineBytes).lineBytes;
}

/// Lines fall unevenly into sets, so a cache needs more than it holds. A small one can afford many more.
std::size_t linesToFill(const CacheLevel& cache, int lineBytes) {
    const auto lines = static_cast<std::size_t>(cache.bytes / lineBytes);
    return std::max(lines + (lines / 4), std::min<std::size_t>(4 * lines, 1 << 17));
}

} // namespace

Backlog::Backlog(const AccessCode& code, const CacheHierarchy& caches, Machine& machine)
    : code_(code), caches_(caches), machine_(machine),
      shift_(std::countr_zero(static_cast<unsigned>(shortestLineOf(caches)))),
      mostLines_(linesToFill(std::ranges::max(caches, {}, &CacheLevel::bytes), 1 << shift_)), forgotten_(caches.size()),
      awakeAt_(mostDepth + 1, Awake(code.references.size(), 1)), kept_(code.bytes >> shift_) {}

void Backlog::skip(const Piece& loop, std::int64_t from, std::int64_t to) {
    if (from < to)
        gaps_.push_back({&loop, from, to, machine_.counters});
}

void Backlog::startOver() {
    gaps_.clear();
    for (Level& level : machine_.levels)
        level.clear();
}

void Backlog::catchUp() {
    if (gaps_.empty())
        return;
    for (auto gap = gaps_.rbegin(); gap != gaps_.rend(); ++gap) {
        counters_ = gap->counters;
        walk(*gap->loop, gap->from, gap->to, awakeAt_.back());
    }
    for (std::size_t index = 0; index < caches_.size(); ++index) {
        Level& level = machine_.levels[index];
        const std::size_t enough = linesToFill(caches_[index], 1 << shift_);
        if (lines_.size() >= enough)
            level.clear();
        if (lines_.size() >= enough || hasEnough())
            forgotten_[index] = true;
        const std::size_t count = std::min(lines_.size(), enough);
        for (std::size_t at = count; at-- > 0;)
            level.touch(lines_[at] >> (level.shift() - shift_));
        steps_ += 2 * count;
    }
    gaps_.clear();
    lines_.clear();
    kept_.clear();
    machine_.spend(static_cast<std::int64_t>(std::exchange(steps_, 0)));
}

void Backlog::walk(std::span<const Piece> pieces, const Awake& awake) {
    for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
        if (piece->kind == Piece::Kind::Loop) {
            walk(*piece, 0, piece->trips(counters_), awake);
        } else if (piece->kind == Piece::Kind::Branch) {
            walk(piece->taken(counters_), awake);
        } else if (awake[piece->first] != 0) {
            const Reference& reference = code_.references[piece->first];
            const auto address = static_cast<std::uint64_t>(reference.address.at(counters_));
            ++steps_;
            for (std::uint64_t line = ((address + reference.bytes - 1) >> shift_) + 1; line-- > address >> shift_;)
                if (std::exchange(kept_[kept_.placeOf(line)], 1) == 0)
                    lines_.push_back(static_cast<std::uint32_t>(line));
        }
    }
    ++steps_;
}

void Backlog::walk(const Piece& loop, std::int64_t from, std::int64_t to, const Awake& awake) {
    constexpr std::int64_t never = std::int64_t{1} << 62;
    // After how many iterations a reference may be in another line, as a power of two.
    const auto periodOf = [&](int reference) -> std::int64_t {
        const std::optional<std::int64_t>& stride = loop.strides[reference - loop.first];
        if (stride == 0)
            return never;
        const int bits = stride ? std::bit_width(static_cast<std::uint64_t>(std::abs(*stride) - 1)) : shift_;
        return std::int64_t{1} << std::max(0, shift_ - bits);
    };
    std::int64_t leap = never + 1;
    for (int reference = loop.first; reference < loop.end; ++reference)
        if (awake[reference] != 0)
            leap = std::min(leap, periodOf(reference));
    if (leap > never || from >= to)
        return;
    const std::int64_t begin = loop.begin.at(counters_);
    Awake& inner = awakeAt_[loop.depth];
    for (std::int64_t trip = to - 1; !hasEnough(); trip = std::max(from, trip - leap)) {
        for (int reference = loop.first; reference < loop.end; ++reference) {
            const std::int64_t period = periodOf(reference);
            // The first iteration may reach what the last does not, as in a triangle.
            const bool isDue =
                ((to - 1 - trip) & (period - 1)) == 0 || (trip == from && (period != never || loop.steers));
            inner[reference] = awake[reference] != 0 && isDue ? 1 : 0;
        }
        counters_[loop.depth] = begin + (trip * loop.step);
        walk(loop.body, inner);
        if (trip == from)
            break;
    }
}

} // namespace loopscope::cache
