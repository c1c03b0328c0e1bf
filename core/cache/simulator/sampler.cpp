#include "cache/simulator/sampler.h"

#include "cache/simulator/backlog.h"

#include <cmath>
#include <numeric>

namespace loopscope::cache {
namespace {

constexpr int fewestRounds = 4;
/// Above this error, sampling goes on for a few times the effort allowed.
constexpr double tolerableError = 0.04;
constexpr std::int64_t overtime = 3;

class Sampler {
public:
    Sampler(const AccessCode& code, const CacheHierarchy& caches, Machine& machine, double grain)
        : backlog(code, caches, machine), code_(code), machine_(machine), lineBytes_(caches.front().lineBytes),
          grain_(grain) {}

    /// Nothing if it takes more effort than that.
    std::optional<Tallies> nextRound(std::int64_t mostEffort) {
        deadline_ = machine_.effort() + mostEffort;
        ++round_;
        choices_ = 0;
        tallies_.assign(code_.memories.size(), {});
        backlog.startOver();
        visit(code_.body, 1);
        return machine_.effort() <= deadline_ ? std::optional(tallies_) : std::nullopt;
    }

    /// In a deep nest, short stretches are so many that catching up between them is nearly all of the work.
    void coarsen() {
        grain_ *= 8;
        accessesSimulated = 0;
    }

    Backlog backlog;
    double accessesSimulated = 0;

private:
    /// From 0 to 1. The same choice takes evenly spread values in successive rounds, and unlike those of other choices.
    double draw() {
        constexpr std::array primes{5, 2, 3, 7, 11, 13, 19, 23, 29, 31, 43};
        const double step = (std::sqrt(primes[choices_ % primes.size()]) - 1) / 2;
        const double start = std::ldexp(static_cast<double>(mixBits(choices_++) >> 11), -53);
        return std::fmod(start + (round_ * step), 1.0);
    }

    void measure(double weight, const std::function<void()>& run) {
        backlog.catchUp();
        run();
        const double before = totalAccesses();
        machine_.collect(tallies_, weight);
        accessesSimulated += (totalAccesses() - before) / weight;
    }

    double totalAccesses() const {
        return std::accumulate(tallies_.begin(), tallies_.end(), 0.0,
                               [](double sum, const Tally<double>& each) { return sum + each.accesses; });
    }

    void visit(std::span<const Piece> pieces, double weight) {
        for (const Piece& piece : pieces) {
            if (machine_.effort() > deadline_)
                return;
            if (piece.kind == Piece::Kind::Branch)
                visit(piece.taken(machine_.counters), weight);
            else if (const double accesses = accessesIn({&piece, 1}, machine_.counters); accesses > 3 * grain_)
                visitLong(piece, accesses, weight);
            else
                measure(weight, [&] { machine_.run({&piece, 1}); });
        }
    }

    void enter(const Piece& loop, std::int64_t trip) {
        machine_.counters[loop.depth] = loop.begin.at(machine_.counters) + (trip * loop.step);
    }

    /// The iterations after which the slowest reference has moved on by a line.
    std::int64_t periodOf(const Piece& loop) const {
        std::int64_t period = 1;
        for (const std::optional<std::int64_t>& stride : loop.strides)
            if (stride.value_or(0) != 0)
                period = std::max(period, lineBytes_ / std::gcd(std::min(std::abs(*stride), lineBytes_), lineBytes_));
        return period;
    }

    struct Choice {
        std::int64_t from = 0;
        std::int64_t to = 0;
        double weight = 1; ///< One over the chance of its being chosen.
    };

    /// One of the stretches of `length` iterations that begin at `start`, by chances that follow their work. The first
    /// and last are cut to lie within `[from, to)`.
    Choice choose(const Piece& loop, std::int64_t start, std::int64_t length, std::int64_t from, std::int64_t to) {
        constexpr std::int64_t mostBuckets = 16;
        const std::int64_t stretches = (to - start + length - 1) / length;
        const std::int64_t buckets = std::min(stretches, mostBuckets);
        const auto firstOf = [&](std::int64_t bucket) { return stretches * bucket / buckets; };
        const auto tripOf = [&](std::int64_t stretch) { return std::clamp(start + (stretch * length), from, to); };
        std::vector<double> work;
        for (std::int64_t bucket = 0; bucket < buckets; ++bucket) {
            const std::int64_t first = tripOf(firstOf(bucket));
            const std::int64_t trips = tripOf(firstOf(bucket + 1)) - first;
            enter(loop, first + (trips / 2));
            work.push_back(static_cast<double>(trips) * (loop.steers ? accessesIn(loop.body, machine_.counters) : 1));
        }
        // Each keeps a fair chance, in case the iteration that was looked at is unlike its neighbours.
        const double floor = std::max(1.0, std::ranges::max(work)) / 20;
        for (double& each : work)
            each = std::max(each, floor);
        const double total = std::accumulate(work.begin(), work.end(), 0.0);
        double point = draw() * total;
        std::int64_t bucket = 0;
        while (bucket + 1 < buckets && point >= work[bucket])
            point -= work[bucket++];
        const std::int64_t count = firstOf(bucket + 1) - firstOf(bucket);
        const std::int64_t stretch =
            firstOf(bucket) +
            std::min(count - 1, static_cast<std::int64_t>(point / work[bucket] * static_cast<double>(count)));
        return {tripOf(stretch), tripOf(stretch + 1), static_cast<double>(count) * total / work[bucket]};
    }

    void visitLong(const Piece& loop, double accesses, double weight) {
        const std::int64_t trips = loop.trips(machine_.counters);
        const std::int64_t period = periodOf(loop);
        std::int64_t done = 0;
        const auto reach = [&](std::int64_t from, std::int64_t to) {
            backlog.skip(loop, std::exchange(done, to), from);
        };
        const double tripsInGrain = grain_ * static_cast<double>(trips) / accesses;
        if (2 * tripsInGrain >= static_cast<double>(std::max<std::int64_t>(period, 2))) {
            // Short iterations run in stretches of whole periods.
            const std::int64_t length = (static_cast<std::int64_t>(tripsInGrain) + period - 1) / period * period;
            const auto run = [&](const Choice& stretch) {
                reach(stretch.from, stretch.to);
                measure(weight * stretch.weight, [&] { machine_.run(loop, stretch.from, stretch.to); });
            };
            run({0, std::min(length, trips)});
            if (length < trips)
                run(choose(loop, length, length, length, trips));
        } else {
            const auto descend = [&](std::int64_t trip, double times) {
                reach(trip, trip + 1);
                enter(loop, trip);
                visit(loop.body, weight * times);
            };
            descend(0, 1);
            if (trips > 1) {
                // A period ends with the iteration that comes to new lines, which is unlike the others.
                const std::int64_t first = loop.begin.at(machine_.counters) / std::abs(loop.step);
                const std::int64_t phase = (loop.step > 0 ? first : -first - 1) & (period - 1);
                const Choice chosen = choose(loop, 1 - phase, period, 1, trips);
                const bool isWhole = (chosen.to - 1 + phase) % period == 0;
                const auto others = static_cast<double>(chosen.to - chosen.from - (isWhole ? 1 : 0));
                if (others > 0)
                    descend(chosen.from + static_cast<std::int64_t>(draw() * others), chosen.weight * others);
                if (isWhole)
                    descend(chosen.to - 1, chosen.weight);
            }
        }
        reach(trips, trips);
    }

    const AccessCode& code_;
    Machine& machine_;
    std::int64_t lineBytes_;
    double grain_; ///< About how many accesses run at a stretch.
    std::int64_t deadline_ = 0;
    int round_ = 0;
    std::size_t choices_ = 0;
    Tallies tallies_;
};

double errorOf(const std::vector<Tallies>& rounds, std::size_t level) {
    double sum = 0;
    double squares = 0;
    for (const Tallies& round : rounds) {
        double misses = 0;
        for (const Tally<double>& tally : round)
            misses += tally.levels[level].total();
        sum += misses;
        squares += misses * misses;
    }
    const auto count = static_cast<double>(rounds.size());
    return sum == 0 ? 0 : std::sqrt(std::max(0.0, (count * squares / (sum * sum)) - 1) / (count - 1));
}

Tallies meanOf(const std::vector<Tallies>& rounds) {
    Tallies mean(rounds.front().size());
    for (const Tallies& round : rounds)
        for (std::size_t memory = 0; memory < mean.size(); ++memory)
            mean[memory].add(round[memory], 1 / static_cast<double>(rounds.size()));
    return mean;
}

} // namespace

std::optional<Sample> sample(const AccessCode& code, const CacheHierarchy& caches, Machine& machine,
                             std::int64_t effort, bool mayGiveUp) {
    constexpr double grainsInEffort = 2000;
    constexpr std::size_t mostRounds = 2000;
    machine.mostEffort = std::max<std::int64_t>(100 * effort, 4'000'000'000);
    Sampler sampler(code, caches, machine, std::max(256.0, static_cast<double>(effort) / grainsInEffort));
    std::vector<Tallies> rounds;
    Sample result{.errors = std::vector<double>(caches.size())};
    for (int coarsenings = 2; rounds.size() < mostRounds;) {
        std::optional<Tallies> round =
            sampler.nextRound(rounds.empty() && coarsenings > 0 ? effort : *machine.mostEffort);
        if (!round && mayGiveUp) {
            sampler.backlog.startOver();
            machine.mostEffort.reset();
            return std::nullopt;
        }
        if (!round) {
            sampler.coarsen();
            --coarsenings;
            continue;
        }
        rounds.push_back(*std::move(round));
        if (rounds.size() < fewestRounds || machine.effort() < effort)
            continue;
        bool isPrecise = true;
        for (std::size_t level = 0; level < caches.size(); ++level)
            isPrecise = isPrecise && errorOf(rounds, level) <= tolerableError;
        if (isPrecise || machine.effort() >= overtime * effort)
            break;
    }
    result.tallies = meanOf(rounds);
    result.accessesSimulated = sampler.accessesSimulated;
    for (std::size_t level = 0; level < caches.size(); ++level) {
        result.errors[level] = errorOf(rounds, level);
        result.forgetful.push_back(sampler.backlog.hasForgotten(level));
    }
    return result;
}

} // namespace loopscope::cache
