// Makes a schedule from a set of answers: the user's steps, then one of the ways to reshape the whole program, then a
// plan for each nest, the busiest first, and threads.
#pragma once

#include "tune/polyhedral.h"
#include "tune/search.h"
#include "tune/search/plans.h"

namespace loopscope::tune {

struct Proposal {
    std::shared_ptr<const Program> program;
    std::vector<Question> questions; ///< Those that it asked, with the answers that it got.
    Message idea;                    ///< Its reshaping, and the plan for its busiest nest.
};

class Proposer {
public:
    /// The request outlives it.
    Proposer(const SearchRequest& request, Machine machine, std::stop_token stop);

    /// Fails if the user's steps do not apply with these values. `bare` adds none of its own.
    Result<Proposal> propose(const Answers& answers, bool bare = false);

    /// Later proposals leave out the user's `allow reassociate`, or have it again.
    void keepOrderOfSums(bool keep) { keepsOrderOfSums_ = keep; }

private:
    Builder withUsersSteps(Choices& choices);
    const std::vector<Reshaping>& reshapingsOf(const Program& program);
    /// Gives the statements that are now in tiles.
    std::set<int> reshape(Builder& builder, Choices& choices, const Reshaping& reshaping) const;
    /// Gives the idea of the plan that it took.
    Message treat(Builder& builder, Choices& choices, int statement, bool isTiled) const;
    /// The loop that got them, if any.
    std::optional<std::string> addThreads(Builder& builder, Choices& choices, int statement) const;

    const SearchRequest& request_;
    Machine machine_;
    std::stop_token stop_;
    std::shared_ptr<const Program> original_;
    std::vector<double> runs_; ///< Of each statement.
    bool keepsOrderOfSums_ = false;
    Builder::Memo memo_;
    std::map<std::vector<std::string>, std::vector<Reshaping>> reshapings_;
};

} // namespace loopscope::tune
