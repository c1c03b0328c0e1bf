// Steps and their descriptions. One description drives the parser, the window's forms and the manual.
#pragma once

#include "ir/program.h"
#include "ir/result.h"

namespace loopscope {

struct Parameter {
    enum class Kind {
        Loop,          ///< One name.
        LoopOrTop,     ///< One name, which may be `top`.
        Loops,         ///< Two or more names.
        LoopsAndSizes, ///< `i=32 j=32`: as many numbers as names.
        SizeValues,    ///< `n=1024`: likewise, naming sizes.
        Array,         ///< One name.
        Statement,     ///< One name, such as `S1`.
        Number,        ///< One number.
        Numbers,       ///< One or more numbers.
        Choice,        ///< One name, from `choices`.
        Flag,          ///< The keyword alone, which then is also the argument's one name.
    };
    Kind kind = Kind::Loop;
    Message label;
    std::string keyword; ///< The word before the value, if any: `at`, `after`.
    bool optional = false;
    /// The numbers that are allowed, a good first one, and where a slider should end.
    std::int64_t least = 1;
    std::int64_t most = 1 << 20;
    std::int64_t suggested = 1;
    std::int64_t sliderEnd = 64;
    bool powerOfTwo = false;
    /// A Loop may also be several, as in `n,c`. Only the last word of the step then follows it.
    bool several = false;
    std::vector<std::string> choices;
};

/// Empty for an optional parameter that is left out.
struct Argument {
    std::vector<std::string> names;
    std::vector<std::int64_t> numbers;

    bool given() const { return !names.empty() || !numbers.empty(); }
    bool operator==(const Argument&) const = default;
};

struct StepDescription {
    std::string name; ///< Its keyword.
    Message title;
    Message help;
    std::string example;
    std::vector<Parameter> parameters;
    /// Reshapes the program, or fails where the step does not fit it. Legality is not its business.
    void (*reshape)(Program& program, const std::vector<Argument>& arguments) = nullptr;
    /// Arguments worth offering in a loop's menu. If null, the step is offered with that loop and suggested numbers.
    std::vector<std::vector<Argument>> (*suggest)(const Program& program, const Placed& loop) = nullptr;
    /// What someone who adds a number at the end probably wanted.
    Message surplusNumberHint;
    /// What textbooks and other tools call it. The parser suggests the keyword for these.
    std::vector<std::string> otherNames;

    /// "unroll LOOP [FACTOR]"
    std::string usage() const;
};

struct Step {
    const StepDescription* description = nullptr;
    std::vector<Argument> arguments; ///< One for each parameter.
    bool forced = false;
    /// Where a schedule's text has it.
    std::optional<Location> location;

    /// The canonical spelling, which parses back to this step.
    std::string text() const;
};

/// Every step, the five classic ones first.
const std::vector<const StepDescription*>& stepDescriptions();

} // namespace loopscope
