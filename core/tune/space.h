// The variants of a schedule: its steps, and the factors whose values are open. A point gives each factor one value.
// Nothing here applies a step or measures.
#pragma once

#include "transform/step.h"

namespace loopscope::tune {

/// One number in a list of steps.
struct NumberPlace {
    std::size_t step = 0;
    std::size_t argument = 0;
    std::size_t index = 0;

    bool operator==(const NumberPlace&) const = default;
};

struct Factor {
    enum class Kind { StepNumber, Macro, Threads, Size };
    Kind kind = Kind::StepNumber;
    std::string name;                 ///< "unroll k", "threads", or that of the macro or size.
    std::vector<std::int64_t> values; ///< Rising.
    /// For a macro whose values are not all whole numbers. They have no order, and `values` then indexes them.
    std::vector<std::string> words;
    NumberPlace place; ///< Of a StepNumber.

    std::string text(std::size_t index) const;
};

/// For each factor, an index into its values.
using Point = std::vector<std::size_t>;

struct Space {
    std::vector<Step> steps;
    std::vector<Factor> factors;

    /// Numbers its name, if another factor has that already.
    void add(Factor factor);

    /// Every point, the last factor changing fastest. None comes before one that it is at least as large as.
    std::vector<Point> points() const;
    /// A double, as it can be beyond any integer.
    double pointCount() const;

    std::vector<Step> stepsAt(const Point& point) const;
    /// The macro factors alone, each like "TS=8".
    std::vector<std::string> definesAt(const Point& point) const;
    /// Those that the factors and the steps fix.
    Values sizesAt(const Point& point) const;
    std::optional<int> threadsAt(const Point& point) const;

    /// Whether no factor is smaller in `a` than in `b`. Words have to be the same.
    bool isAtLeast(const Point& a, const Point& b) const;
};

/// What a number of a step is called as a factor: "unroll k", "tile j", "stage B pad".
std::string nameOf(const Step& step, std::size_t argument, std::size_t index);

/// The macro's name in "NAME=VALUE" or "NAME".
std::string macroOf(const std::string& define);
/// `defines` with `changed` in the place of those for the same macros.
std::vector<std::string> redefined(std::vector<std::string> defines, const std::vector<std::string>& changed);

/// "strip k 8; unroll k_i"
std::string scheduleText(const std::vector<Step>& steps);

} // namespace loopscope::tune
