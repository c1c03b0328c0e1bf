// Seeded choices.
#pragma once

#include <functional>
#include <random>

namespace loopscope::test {

class Dice {
public:
    /// Each action has its own, so that what one happens to find on screen does not shift the choices of the rest.
    void restart(unsigned seed, int action) {
        std::seed_seq both{seed, static_cast<unsigned>(action)};
        random_.seed(both);
    }

    int below(std::ptrdiff_t count) { return count > 0 ? static_cast<int>(random_() % count) : 0; }
    bool chance(int percent) { return below(100) < percent; }
    template <class List>
    auto oneOf(const List& list) {
        return *std::next(std::begin(list), below(std::ssize(list)));
    }
    template <class Item>
    Item oneOf(std::initializer_list<Item> list) {
        return list.begin()[below(std::ssize(list))];
    }

    struct Choice {
        int weight;
        std::function<void()> act;
    };
    void doOneOf(std::initializer_list<Choice> choices) {
        int total = 0;
        for (const Choice& choice : choices)
            total += choice.weight;
        for (int left = below(total); const Choice& choice : choices) {
            if (left < choice.weight)
                return choice.act();
            left -= choice.weight;
        }
    }

private:
    std::mt19937 random_;
};

} // namespace loopscope::test
