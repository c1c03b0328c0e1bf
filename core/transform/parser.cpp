// Reads schedules. The descriptions drive it, so it knows no step by name.

#include "ir/plain_text.h"
#include "transform/editing.h"
#include "transform/schedule.h"
#include "transform/schedule_limits.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <string_view>

namespace loopscope {
namespace {

constexpr std::size_t mostScheduleBytes = 1 << 20;
constexpr std::size_t mostSteps = 1000;
constexpr std::size_t longestWord = 1000;

struct Word {
    std::string text;
    Location location;
};

/// The words of each step. Commas and equals signs only separate words.
std::vector<std::vector<Word>> wordsOf(std::string_view text, const std::string& file) {
    std::vector<std::vector<Word>> steps(1);
    Location here{file, 1, 0};
    bool inComment = false;
    bool inWord = false;
    while (!text.empty()) {
        const std::string character = takeCharacter(text);
        ++here.column;
        const bool endsLine = character == "\n" || (character == "\r" && !text.starts_with('\n'));
        inComment = !endsLine && (inComment || character == "#");
        const bool separates =
            inComment || std::string_view(" \t\r\n\f\v,=;").find(character) != std::string_view::npos;
        if (!separates && !inWord)
            steps.back().push_back({character, here});
        else if (!separates)
            steps.back().back().text += character;
        inWord = !separates;
        if (inWord && steps.back().back().text.size() > longestWord)
            fail({.message = message("A word of a step may have at most %1 bytes.", longestWord),
                  .location = steps.back().back().location});
        if (endsLine || (character == ";" && !inComment))
            steps.emplace_back();
        if (endsLine)
            here = {file, here.line + 1, 0};
    }
    std::erase_if(steps, [](const std::vector<Word>& words) { return words.empty(); });
    return steps;
}

Message outOfRange(const std::string& number, const StepDescription& step, const Parameter& parameter) {
    return message("%1 is out of range: %2 needs a number from %3 to %4.", number, step.name, parameter.least,
                   parameter.most);
}

class StepParser {
public:
    explicit StepParser(std::vector<Word> words) : words_(std::move(words)) {}

    Step parse() {
        for (; !atEnd(); ++next_)
            if (words_[next_].text.find('{') != std::string::npos)
                reject(message("Only sweeps and tuning take a range in braces. Here, a step needs one number."));
        next_ = 0;
        Step step{.location = words_.front().location};
        step.forced = takeKeyword("force");
        step.description = description_ = takeDescription();
        const std::vector<Parameter>& parameters = description_->parameters;
        step.arguments.resize(parameters.size());
        for (std::size_t index = 0; index < parameters.size(); ++index)
            if (!isOption(parameters[index]))
                step.arguments[index] = takeArgument(parameters[index]);
        while (!atEnd()) {
            const auto option = std::ranges::find_if(
                parameters, [&](const Parameter& each) { return isOption(each) && nextIs(each.keyword); });
            if (option == parameters.end() || step.arguments[option - parameters.begin()].given())
                rejectSurplus();
            step.arguments[option - parameters.begin()] = takeArgument(*option);
        }
        return step;
    }

private:
    /// Options come last, in any order.
    static bool isOption(const Parameter& parameter) { return parameter.optional && !parameter.keyword.empty(); }

    bool atEnd() const { return next_ == words_.size(); }
    bool nextIs(const std::string& keyword) const { return !atEnd() && lowerCase(words_[next_].text) == keyword; }
    bool nextIsNumber() const {
        return !atEnd() && std::string_view("0123456789+-").find(words_[next_].text[0]) != std::string_view::npos;
    }

    bool takeKeyword(const std::string& keyword) {
        const bool found = nextIs(keyword);
        next_ += found ? 1 : 0;
        return found;
    }

    [[noreturn]] void reject(const Message& why) const {
        std::vector<std::string> texts(words_.size());
        std::ranges::transform(words_, texts.begin(), &Word::text);
        fail({.kind = Failure::Kind::Input,
              .message = why,
              .location = words_[std::min(next_, words_.size() - 1)].location,
              .step = joined(texts, " ")});
    }

    [[noreturn]] void rejectWithUsage(const Message& why) const {
        reject(
            message("%1 Write it as \"%2\", for example \"%3\".", why, description_->usage(), description_->example));
    }

    [[noreturn]] void expected(const Message& what) const {
        rejectWithUsage(
            atEnd() ? message("%1 needs %2.", description_->name, what)
                    : message("%1 needs %2 where \"%3\" stands.", description_->name, what, words_[next_].text));
    }

    [[noreturn]] void rejectSurplus() const {
        const Message why = message("%1 cannot use \"%2\".", description_->name, words_[next_].text);
        if (nextIsNumber() && !description_->surplusNumberHint.empty())
            reject(message("%1 %2", why, description_->surplusNumberHint));
        rejectWithUsage(why);
    }

    const StepDescription* takeDescription() {
        if (atEnd())
            reject(message("force needs a step after it."));
        std::vector<std::string> names;
        for (const StepDescription* description : stepDescriptions()) {
            if (takeKeyword(description->name))
                return description;
            names.push_back(description->name);
        }
        names.emplace_back("force");
        const std::string& word = words_[next_].text;
        for (const StepDescription* description : stepDescriptions())
            if (std::ranges::count(description->otherNames, lowerCase(word)) > 0)
                reject(message("There is no step \"%1\". Did you mean %2?", word, description->name));
        if (const auto meant = closestWord(word, names))
            reject(message("There is no step \"%1\". Did you mean %2?", word, *meant));
        reject(message("There is no step \"%1\". Choose from %2.", word, joined(names, ", ")));
    }

    std::string takeName(const Message& what) {
        if (atEnd() || nextIsNumber())
            expected(what);
        return words_[next_++].text;
    }

    std::int64_t takeNumber(const Parameter& parameter) {
        if (!nextIsNumber())
            expected(message("a number"));
        const std::string& text = words_[next_].text;
        std::int64_t number = 0;
        const char* end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data() + (text[0] == '+' ? 1 : 0), end, number);
        if (stop != end || error == std::errc::invalid_argument)
            expected(message("a whole number"));
        if (error != std::errc())
            reject(outOfRange(text, *description_, parameter));
        if (const std::optional<Message> why = objectionTo(number, *description_, parameter))
            reject(*why);
        ++next_;
        return number;
    }

    Argument takeArgument(const Parameter& parameter) {
        using Kind = Parameter::Kind;
        if (!parameter.keyword.empty() && !takeKeyword(parameter.keyword))
            expected(message("the word \"%1\"", parameter.keyword));
        if (parameter.optional && parameter.keyword.empty() && atEnd())
            return {};
        Argument argument;
        switch (parameter.kind) {
        case Kind::Loop:
            while (!argument.given() || (parameter.several && next_ + 1 < words_.size()))
                argument.names.push_back(takeName(message("a loop")));
            break;
        case Kind::LoopOrTop: return nameArgument(takeKeyword("top") ? "top" : takeName(message("a loop")));
        case Kind::Array: return nameArgument(takeName(message("an array")));
        case Kind::Statement: return nameArgument(takeName(message("a statement")));
        case Kind::Number: return numberArgument(takeNumber(parameter));
        case Kind::Flag: return nameArgument(parameter.keyword);
        case Kind::Choice:
            for (const std::string& choice : parameter.choices)
                if (takeKeyword(choice))
                    return nameArgument(choice);
            expected(message("the word \"%1\"", joined(parameter.choices, "\" / \"")));
        case Kind::Loops:
            while (!atEnd() || argument.names.size() < 2)
                argument.names.push_back(takeName(message("two or more loops")));
            break;
        case Kind::Numbers:
            while (nextIsNumber() || !argument.given())
                argument.numbers.push_back(takeNumber(parameter));
            break;
        case Kind::LoopsAndSizes:
        case Kind::SizeValues:
            while (!atEnd() || !argument.given()) {
                argument.names.push_back(
                    takeName(parameter.kind == Kind::SizeValues ? message("a size") : message("a loop")));
                argument.numbers.push_back(takeNumber(parameter));
            }
            break;
        }
        return argument;
    }

    std::vector<Word> words_;
    std::size_t next_ = 0;
    const StepDescription* description_ = nullptr;
};

} // namespace

std::string takeCharacter(std::string_view& text) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 11> lookalikes{{{"\uFF0C", ","},
                                                                                               {"\u3001", ","},
                                                                                               {"\uFF1B", ";"},
                                                                                               {"\uFF1D", "="},
                                                                                               {"\uFF03", "#"},
                                                                                               {"\u3000", " "},
                                                                                               {"\u00A0", " "},
                                                                                               {"\uFEFF", " "},
                                                                                               {"\u2212", "-"},
                                                                                               {"\uFF5B", "{"},
                                                                                               {"\uFF5D", "}"}}};
    // A stray byte of another encoding must not hide the line end or blank before it.
    const bool isAscii = static_cast<unsigned char>(text[0]) < 0x80U;
    std::size_t length = 1;
    while (!isAscii && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U)
        ++length;
    const std::string_view character = text.substr(0, length);
    text.remove_prefix(length);
    const auto found = std::ranges::find_if(lookalikes, [&](const auto& pair) { return pair.first == character; });
    return std::string(found != lookalikes.end() ? found->second : character);
}

void requireScheduleSize(const std::string& text, const std::string& file) {
    if (text.size() > mostScheduleBytes)
        fail({.message = message("The schedule is larger than %1 MiB.", mostScheduleBytes >> 20),
              .location = Location{.file = file}});
}

std::optional<Message> objectionTo(std::int64_t number, const StepDescription& step, const Parameter& parameter) {
    if (number < parameter.least || number > parameter.most)
        return outOfRange(std::to_string(number), step, parameter);
    if (parameter.powerOfTwo && !std::has_single_bit(static_cast<std::uint64_t>(number)))
        return message("%1 is no power of two, which %2 needs.", number, step.name);
    return std::nullopt;
}

Result<std::vector<Step>> parseSchedule(const std::string& text, const std::string& file) {
    return attempt([&] {
        requireScheduleSize(text, file);
        std::vector<Step> steps;
        for (std::vector<Word>& words : wordsOf(text, file)) {
            if (steps.size() == mostSteps)
                fail({.message = message("A schedule may have at most %1 steps.", mostSteps),
                      .location = words.front().location});
            steps.push_back(StepParser(std::move(words)).parse());
        }
        return steps;
    });
}

} // namespace loopscope
