// Grows a schedule step by step, each through the legality check. It is a value, so a plan that fails halfway is undone
// by dropping a copy.
#pragma once

#include "ir/result.h"
#include "tune/search/nest.h"

#include <stop_token>

namespace loopscope::tune {

class Builder {
public:
    /// What each list of steps came to. Candidates share most of theirs.
    using Memo = std::map<std::vector<std::string>, Result<std::shared_ptr<const Program>>>;

    /// The memo and the sizes outlive it. A stop makes the next step fail with Kind::Canceled.
    Builder(std::shared_ptr<const Program> start, const Values& sizes, Memo& memo, std::stop_token stop);

    const Program& program() const { return *program_; }
    const std::shared_ptr<const Program>& shared() const { return program_; }
    Nest nest(int statement) const { return nestOf(*program_, statement, *sizes_).value(); }

    /// False, with nothing changed, if the step is refused.
    bool apply(const std::string& step);
    /// The names of the two parts; nothing if it is refused.
    std::optional<std::pair<std::string, std::string>> strip(const std::string& loop, std::int64_t size);
    /// It takes no step if they have that order.
    bool reorder(const std::vector<std::string>& loops);
    /// Temporaries that stand in the way are expanded along the loops that the first one passes.
    bool reorderExpanding(const std::vector<std::string>& loops);
    /// On its own side of the loop, unless it is to run `last`.
    bool sink(int statement, const std::string& loop, bool last = false);
    /// Splits the loops from that level on, until each holds only the next one around the statement. Temporaries that
    /// stand in the way are expanded.
    bool isolate(int statement, std::size_t level);
    /// Likewise for the loop at that level alone. For the innermost, that leaves the statement by itself.
    bool cutAround(int statement, std::size_t level);

    /// The statements beside the next loop that no split can part from it are sunk into it. Gives false if any remain.
    bool sinkAround(int statement, std::size_t level, bool allLast);

private:
    bool split(const std::string& loop, int after);
    /// It leaves no expansion behind if it fails.
    bool trySplit(const std::string& loop, int after);
    /// While `take` is refused because of a temporary, expands that along the loops.
    bool withExpansions(const std::function<bool()>& take, const std::vector<std::string>& loops);

    std::shared_ptr<const Program> program_;
    const Values* sizes_;
    Memo* memo_;
    std::stop_token stop_;
    std::string blamed_; ///< By the last refusal.
};

} // namespace loopscope::tune
