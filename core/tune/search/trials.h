// Measures a search's proposals, each piece of code once, and holds the finals. It keeps the Search up to date.
#pragma once

#include "tune/search/clock.h"
#include "tune/search/memory.h"
#include "tune/search/proposer.h"

namespace loopscope::tune {

class Trials {
public:
    /// All of these outlive it.
    Trials(const SearchRequest& request, Bench& bench, const SearchProgress& progress, Search& search);

    /// Its time for ranking; infinite if it has none.
    double timeOf(const Proposal& proposal);
    /// Whether another candidate fits in this share of the budget, with the finals still to come.
    bool hasTime(double share = 1) const;
    std::size_t count() const { return records_.size(); }
    bool isLastWrong() const { return count() > 0 && search_.candidates.back().state == Candidate::State::Wrong; }
    void enter(Search::Phase phase);
    void note(Message text) { search_.notes.push_back(std::move(text)); }

    /// Times the fastest few, the candidate with these steps and the original in turn, and names the winner.
    void holdFinals(const std::optional<std::vector<std::string>>& usersSteps);

private:
    struct Record {
        std::shared_ptr<const Program> program;
        double cost = 0; ///< The seconds that measuring it took.
    };

    /// True if the result is worth keeping. A crash or a slow run may not happen again.
    bool measure(const Program& program, std::int64_t sourceBytes, Candidate& candidate);
    void admit(Finalist entry, const Result<Measurement>& result);
    bool isOverLimit(const Finalist& finalist) const;
    /// What the ranking of the finalists does not tell.
    void noteDoubts();
    double rankOf(std::size_t candidate) const;
    std::vector<std::size_t> fastest() const;
    double finalsCost() const;
    void tell();

    const SearchRequest& request_;
    Bench& bench_;
    const SearchProgress& progress_;
    Search& search_;
    Clock clock_;
    Memory memory_;
    std::shared_ptr<const DeviceProfile> profile_;
    std::vector<Record> records_; ///< One for each candidate.
    std::map<std::vector<std::string>, std::size_t> bySteps_;
    std::map<std::string, std::size_t> byCode_;
    bool cannotKeep_ = false;
    int lostLinks_ = 0; ///< In a row.
};

} // namespace loopscope::tune
