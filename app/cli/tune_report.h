// What `tune` says: each candidate as it ends, and at last the result as text, as JSON or as a schedule file.
#pragma once

#include "input.h"
#include "output.h"
#include "tune/search.h"

namespace loopscope::cli {

/// On standard error.
class SearchLog {
public:
    /// Each line starts with `prefix`.
    explicit SearchLog(std::string prefix = {}) : prefix_(std::move(prefix)) {}

    void follow(const tune::Search& search);

private:
    std::string prefix_;
    tune::Search::Phase phase_ = tune::Search::Phase::Starting;
    std::size_t printed_ = 0;
};

/// None if the original wins.
std::vector<std::string> stepsOfBest(const tune::Search& search);
/// The steps, under comments that say where and how fast they ran.
std::string scheduleFileOf(const tune::Search& search);
void printSearch(const tune::Search& search, const Program& best);
/// The fields that `tune` adds to a `run` result.
Json toJson(const tune::Search& search);

} // namespace loopscope::cli
