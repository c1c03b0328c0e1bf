#include "tune/search/choices.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace loopscope::tune {

void Choices::turnTo(std::string place, double weight) {
    place_ = std::move(place);
    weight_ = weight;
}

std::int64_t Choices::number(const Message& topic, std::vector<std::int64_t> options, std::int64_t usual) {
    const std::int64_t nearest =
        std::ranges::min(options, {}, [&](std::int64_t each) { return std::abs(each - usual); });
    return ask({place_, topic.text(), Question::Kind::Number, std::move(options), nearest, weight_, topic});
}

std::size_t Choices::structure(const std::string& topic, std::size_t count) {
    std::vector<std::int64_t> options(count);
    std::iota(options.begin(), options.end(), 0);
    return ask({place_, topic, Question::Kind::Structure, std::move(options), 0, weight_});
}

std::int64_t Choices::ask(Question question) {
    constexpr double leastWeight = 0.02;
    if (const auto settled = settled_->find(question.key());
        settled != settled_->end() && std::ranges::count(question.options, settled->second) > 0)
        question.answer = settled->second;
    if (question.options.size() > 1 && weight_ >= leastWeight)
        asked_.push_back(question);
    return question.answer;
}

} // namespace loopscope::tune
