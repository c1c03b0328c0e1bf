// The decisions from which a schedule follows. A proposer asks for each as it goes, and gets its usual answer unless
// the search has settled another. So the search needs to know nothing of loops: it changes answers that were asked for.
#pragma once

#include "ir/message.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace loopscope::tune {

using Answers = std::map<std::string, std::int64_t>;

struct Question {
    enum class Kind {
        Structure, ///< Its answers are unrelated ways to go on, the most promising first.
        Number,    ///< Neighbouring answers give similar code.
    };
    std::string place; ///< "S1"
    std::string topic; ///< "jam". Places that share a topic often want the same answer.
    Kind kind = Kind::Number;
    std::vector<std::int64_t> options;
    std::int64_t answer = 0;
    double weight = 1; ///< The share of the work that it concerns.
    Message title;     ///< The topic of a number, as the user sees it.

    std::string key() const { return place + "/" + topic; }
};

class Choices {
public:
    explicit Choices(const Answers& settled) : settled_(&settled) {}

    /// Later questions are about this place. Those of little weight are not worth a search, and are not recorded.
    void turnTo(std::string place, double weight);
    /// `options` rise. The answer is the one nearest to `usual` unless another is settled.
    std::int64_t number(const Message& topic, std::vector<std::int64_t> options, std::int64_t usual);
    bool flag(const Message& topic, bool usual) { return number(topic, {0, 1}, usual ? 1 : 0) != 0; }
    /// An index below `count`; usually 0.
    std::size_t structure(const std::string& topic, std::size_t count);

    /// Later questions are about a part of the place, and do not share its answers.
    void narrow() { place_ += "'"; }
    const std::vector<Question>& asked() const { return asked_; }

private:
    std::int64_t ask(Question question);

    const Answers* settled_;
    std::string place_;
    double weight_ = 1;
    std::vector<Question> asked_;
};

} // namespace loopscope::tune
