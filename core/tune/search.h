// Looks for a fast schedule within a time budget. Whatever it tries is a list of ordinary steps, which passes the usual
// legality check and is verified before it is timed.
#pragma once

#include "cache/hierarchy.h"
#include "device/bench.h"
#include "tune/space.h"

namespace loopscope::tune {

struct Candidate {
    enum class State {
        Running,
        Measured,
        Dropped, ///< It was too slow to wait for, over a size budget, or did not build or run.
        Wrong,
    };
    std::vector<std::string> steps; ///< The user's too.
    Message idea;                   ///< What is new in it: "register tiles for S1".
    State state = State::Running;
    std::optional<Timing> timing; ///< Brief, so only good for ranking.
    /// The machine code or device binary, or the source where the driver tells no size. See Search::sizesAreOfSource.
    std::int64_t codeBytes = 0;
    Message problem;         ///< If Dropped or Wrong.
    bool remembered = false; ///< The result is an earlier search's.
    bool reordersSums = false;

    /// What may lie behind a wrong result.
    Message causeOfWrongResult() const;
};

struct Finalist {
    std::optional<std::size_t> candidate; ///< Unset for the original, which on a CPU is built at -O3.
    std::vector<std::string> compilerFlags;
    Measurement measurement; ///< Verified, and timed in turn with the others.
};

struct Search {
    enum class Phase { Starting, Exploring, Refining, Confirming, Done };
    Phase phase = Phase::Starting;
    Device device;
    Values sizes;
    double budgetSeconds = 0;
    double spentSeconds = 0; ///< Without the runs of the original.
    bool stopped = false;

    std::vector<Candidate> candidates; ///< In the order in which they were tried.
    bool sizesAreOfSource = false;
    /// The fastest so far, and at the end the winning finalist's. Unset if there is none, or if the original wins.
    std::optional<std::size_t> best;
    /// The winner comes first. There are none if the search was stopped before they were timed.
    std::vector<Finalist> finalists;
    std::vector<Message> notes;

    /// The measured candidates that no other beats in both time and size, smallest first.
    std::vector<std::size_t> paretoFront() const;
    /// Null if it is not among the finalists.
    const Finalist* original() const;
};

struct SearchRequest {
    std::shared_ptr<const Kernel> kernel;
    /// The user's steps so far, which every candidate keeps. The search chooses the values of their ranges.
    Space start;
    /// Its sizes are complete. Its `threads` may be used by `parallel` steps, and its profile's budgets hold.
    MeasureOptions options;
    double budgetSeconds = 30;
    std::uint64_t seed = 1;
    bool onlyRanges = false;                   ///< It adds no steps of its own.
    std::optional<std::int64_t> mostCodeBytes; ///< See Candidate::codeBytes.
    CacheHierarchy caches;
    /// Results are kept there, and a later search with the same conditions goes on from them. Empty for nowhere.
    std::string memoryFolder;
};

/// Under the user's cache folder.
std::string usualMemoryFolder();

struct SearchProgress {
    std::stop_token stop; ///< A stop ends the search with what it has.
    /// Optional. It comes on the calling thread when the phase changes, and before and after each candidate.
    std::function<void(const Search&)> onChange;
};

/// Fails only if the request is at fault as a whole, as for a device that gives no times.
Result<Search> search(const SearchRequest& request, Bench& bench, const SearchProgress& progress = {});

} // namespace loopscope::tune
