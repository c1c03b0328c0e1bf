#include "lesson/formula.h"

#include "cache/hierarchy.h"
#include "device/bench.h"
#include "ir/letters.h"

#include <algorithm>
#include <cmath>

namespace loopscope::lesson {
namespace {

constexpr std::int64_t kibi = 1024;

/// Computes in doubles, which hold every value up to `largest` exactly and cannot overflow.
class Evaluator {
public:
    Evaluator(std::string_view formula, const Values& names) : whole_(formula), rest_(formula), names_(names) {}

    std::int64_t all() {
        constexpr std::size_t longest = 400; // It bounds the depth of recursion too.
        if (whole_.size() > longest)
            fail(Failure::Kind::Input, message("A formula may have at most %1 characters.", longest));
        const double value = sum();
        if (rest_.find_first_not_of(' ') != std::string_view::npos)
            giveUp();
        return static_cast<std::int64_t>(value);
    }

private:
    [[noreturn]] void giveUp() const {
        fail(Failure::Kind::Input, message("“%1” is no formula. One reads like 2*L2/4.", std::string(whole_)));
    }

    double checked(double value) const {
        constexpr double largest = 1e15;
        if (!std::isfinite(value) || std::abs(value) > largest)
            fail(Failure::Kind::Input,
                 message("The formula “%1” has no value, or one too large.", std::string(whole_)));
        return std::floor(value);
    }

    void skipBlanks() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

    bool take(char sign) {
        skipBlanks();
        const bool found = rest_.starts_with(sign);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    double sumBefore(char sign) {
        const double value = sum();
        if (!take(sign))
            giveUp();
        return value;
    }

    double sum() {
        for (double value = product();;) {
            if (take('+'))
                value = checked(value + product());
            else if (take('-'))
                value = checked(value - product());
            else
                return value;
        }
    }

    double product() {
        for (double value = operand();;) {
            if (take('*'))
                value = checked(value * operand());
            else if (take('/'))
                value = checked(value / operand());
            else
                return value;
        }
    }

    double operand() {
        if (take('('))
            return sumBefore(')');
        if (take('-'))
            return -operand();
        const std::string word(rest_.begin(), std::ranges::find_if_not(rest_, isWordLetter));
        rest_.remove_prefix(word.size());
        if (word.empty())
            giveUp();
        if (word.find_first_not_of("0123456789") == std::string::npos)
            return checked(std::strtod(word.c_str(), nullptr));
        if (take('('))
            return call(word);
        const auto found = names_.find(word);
        if (found == names_.end())
            fail(Failure::Kind::Input,
                 message("A formula knows L1, L2, L3, lanes, KiB, MiB and the sizes before it, but not %1.", word));
        return static_cast<double>(found->second);
    }

    double call(const std::string& function) {
        if (function == "sqrt")
            return checked(std::sqrt(sumBefore(')')));
        if (function != "min" && function != "max")
            giveUp();
        const double first = sumBefore(',');
        const double second = sumBefore(')');
        return function == "min" ? std::min(first, second) : std::max(first, second);
    }

    std::string_view whole_;
    std::string_view rest_;
    const Values& names_;
};

} // namespace

Machine thisMachine() {
    return {machineCaches(), hostVectorBytes()};
}

Values namesOf(const Machine& machine) {
    Values names{{"L1", 32 * kibi}, {"L2", kibi * kibi},  {"L3", 8 * kibi * kibi},
                 {"KiB", kibi},     {"MiB", kibi * kibi}, {"lanes", machine.vectorBytes / 4}};
    for (std::size_t level = 0; level < 3 && !machine.caches.empty(); ++level)
        names["L" + std::to_string(level + 1)] = machine.caches[std::min(level, machine.caches.size() - 1)].bytes;
    return names;
}

std::int64_t evaluate(std::string_view formula, const Values& names) {
    return Evaluator(formula, names).all();
}

} // namespace loopscope::lesson
