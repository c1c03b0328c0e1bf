#include "transform/schedule.h"
#include "transform/steps/steps.h"

#include <algorithm>

namespace loopscope {
namespace {

std::string placeholderOf(const Parameter& parameter) {
    switch (parameter.kind) {
    case Parameter::Kind::Loop: return "LOOP";
    case Parameter::Kind::LoopOrTop: return "LOOP|top";
    case Parameter::Kind::Loops: return "LOOP LOOP...";
    case Parameter::Kind::LoopsAndSizes: return "LOOP=N...";
    case Parameter::Kind::SizeValues: return "SIZE=N...";
    case Parameter::Kind::Array: return "ARRAY";
    case Parameter::Kind::Statement: return "STATEMENT";
    case Parameter::Kind::Number: return "N";
    case Parameter::Kind::Numbers: return "N...";
    case Parameter::Kind::Choice: return joined(parameter.choices, "|");
    case Parameter::Kind::Flag: break;
    }
    return {};
}

} // namespace

const std::vector<const StepDescription*>& stepDescriptions() {
#define LOOPSCOPE_DESCRIBE_STEP(name) steps::name(),
    static const std::vector<StepDescription> descriptions{LOOPSCOPE_STEPS(LOOPSCOPE_DESCRIBE_STEP)};
#undef LOOPSCOPE_DESCRIBE_STEP
    static const std::vector<const StepDescription*> pointers = [] {
        std::vector<const StepDescription*> all(descriptions.size());
        std::ranges::transform(descriptions, all.begin(), [](const StepDescription& each) { return &each; });
        return all;
    }();
    return pointers;
}

std::string StepDescription::usage() const {
    std::vector<std::string> words{name};
    for (const Parameter& parameter : parameters) {
        const std::string placeholder = placeholderOf(parameter);
        const std::string word =
            parameter.keyword + (parameter.keyword.empty() || placeholder.empty() ? "" : " ") + placeholder;
        words.push_back(parameter.optional ? "[" + word + "]" : word);
    }
    return joined(words, " ");
}

std::string Step::text() const {
    std::vector<std::string> words{forced ? "force" : "", description->name};
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const Parameter& parameter = description->parameters[index];
        const Argument& argument = arguments[index];
        if (argument.given() && !parameter.keyword.empty() && parameter.kind != Parameter::Kind::Flag)
            words.push_back(parameter.keyword);
        for (std::size_t item = 0; item < std::max(argument.names.size(), argument.numbers.size()); ++item) {
            std::vector<std::string> parts;
            if (item < argument.names.size())
                parts.push_back(argument.names[item]);
            if (item < argument.numbers.size())
                parts.push_back(std::to_string(argument.numbers[item]));
            if (parameter.several && item > 0)
                words.back() += "," + parts.front();
            else
                words.push_back(joined(parts, "="));
        }
    }
    return joined(words, " ");
}

std::vector<Step> stepsFor(const Program& program, const std::string& loop) {
    std::vector<Step> offers;
    const std::optional<Placed> placed = findLoop(program.body, loop);
    if (!placed)
        return offers;
    for (const StepDescription* description : stepDescriptions()) {
        if (description->suggest != nullptr) {
            for (std::vector<Argument>& arguments : description->suggest(program, *placed))
                offers.push_back({description, std::move(arguments)});
            continue;
        }
        offers.push_back({description});
        for (const Parameter& parameter : description->parameters)
            offers.back().arguments.push_back(
                parameter.kind == Parameter::Kind::Loop ? nameArgument(loop) : numberArgument(parameter.suggested));
    }
    return offers;
}

} // namespace loopscope
