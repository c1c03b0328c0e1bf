#include "tune/ranges.h"

#include "ir/plain_text.h"
#include "transform/editing.h"
#include "transform/schedule.h"
#include "transform/schedule_limits.h"

#include <algorithm>
#include <charconv>
#include <sstream>

namespace loopscope::tune {
namespace {

/// The schedule is parsed once for each.
constexpr std::size_t mostRanges = 64;

/// A range as it stands in a schedule: characters [begin, end), the braces included.
struct Braces {
    std::size_t begin = 0;
    std::size_t end = 0;
    Location location;
};

/// One string for each character, with ASCII for its lookalikes.
using Characters = std::vector<std::string>;

Characters charactersOf(const std::string& text, const std::string& file = {}) {
    requireScheduleSize(text, file);
    Characters characters;
    for (std::string_view rest = text; !rest.empty();)
        characters.push_back(takeCharacter(rest));
    return characters;
}

std::optional<std::int64_t> numberIn(const std::string& typed) {
    const std::string text = trimmed(typed);
    std::int64_t number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

[[noreturn]] void rejectItem(const std::string& item) {
    fail(Failure::Kind::Input, message("\"%1\" does not belong in a range. Write whole numbers, as in {1,2,4}, {1..8}, "
                                       "{8..64..8} or {1..64*2}.",
                                       item));
}

void requireFew(std::size_t values) {
    if (values > mostValues)
        fail(Failure::Kind::Input, message("A range can have at most %1 values.", mostValues));
}

/// The values of a number or a span; nothing if the item is neither.
std::optional<std::vector<std::int64_t>> valuesOf(const std::string& item) {
    if (const auto number = numberIn(item))
        return std::vector{*number};
    const std::size_t dots = item.find("..");
    if (dots == std::string::npos)
        return std::nullopt;
    const std::string rest = item.substr(dots + 2);
    const std::size_t sign = std::min(rest.find(".."), rest.find('*'));
    const bool multiplies = sign != std::string::npos && rest[sign] == '*';
    const auto first = numberIn(item.substr(0, dots));
    const auto last = numberIn(rest.substr(0, sign));
    const auto stride = sign == std::string::npos ? 1 : numberIn(rest.substr(sign + (multiplies ? 1 : 2)));
    if (!first || !last || !stride)
        rejectItem(item);
    const auto [low, high] = std::minmax(*first, *last);
    if (multiplies ? low < 1 || *stride < 2 : *stride < 1)
        fail(Failure::Kind::Input, message("The span %1 would never reach its end.", item));
    // A falling span holds what it holds in the shell.
    const bool falls = *first > *last && !multiplies;
    std::vector<std::int64_t> values;
    bool overflows = false;
    for (std::int64_t value = falls ? high : low; !overflows && value >= low && value <= high;) {
        if (values.size() == mostValues)
            fail(Failure::Kind::Input, message("The span %1 has more than %2 values. One like {1..1024*2} doubles, and "
                                               "one like {64..1024..64} takes larger strides.",
                                               item, mostValues));
        values.push_back(value);
        overflows = multiplies ? __builtin_mul_overflow(value, *stride, &value)
                               : __builtin_add_overflow(value, falls ? -*stride : *stride, &value);
    }
    return values;
}

/// Commas part the items, except within parentheses. So do blanks between plain numbers.
std::vector<std::string> itemsOf(const std::string& range) {
    std::string text = trimmed(joined(charactersOf(range), ""));
    if (text.starts_with('{') && text.ends_with('}'))
        text = text.substr(1, text.size() - 2);
    if (text.find_first_of("{}") != std::string::npos)
        fail(Failure::Kind::Input, message("The braces in \"%1\" do not enclose one range.", range));
    std::vector<std::string> parts(1);
    int depth = 0;
    for (const char each : text) {
        depth += static_cast<int>(each == '(') - static_cast<int>(each == ')');
        if (each == ',' && depth == 0)
            parts.emplace_back();
        else
            parts.back() += each;
    }
    std::vector<std::string> items;
    for (const std::string& part : parts) {
        if (part.find_first_not_of("0123456789 \t\r\n") != std::string::npos) {
            items.push_back(trimmed(part));
            continue;
        }
        std::istringstream numbers(part);
        for (std::string number; numbers >> number;)
            items.push_back(number);
    }
    if (items.empty())
        fail(Failure::Kind::Input, message("A range needs at least one value, as in {1,2,4}."));
    requireFew(items.size());
    return items;
}

Factor factorOf(Factor::Kind kind, const std::string& name, const std::string& range) {
    Factor factor{.kind = kind, .name = name};
    std::set<std::int64_t> numbers;
    bool ordered = true;
    std::set<std::string> known;
    const auto addWord = [&](const std::string& word) {
        if (known.insert(word).second)
            factor.words.push_back(word);
        requireFew(known.size());
    };
    for (const std::string& item : itemsOf(range)) {
        const auto values = valuesOf(item);
        if (!values && kind != Factor::Kind::Macro)
            rejectItem(item);
        // To C, 010 is not 10, so a macro gets it as it was typed.
        if (!values || (kind == Factor::Kind::Macro && item.size() > 1 && item[0] == '0' && numberIn(item))) {
            ordered = false;
            addWord(item);
            continue;
        }
        numbers.insert(values->begin(), values->end());
        for (const std::int64_t value : *values)
            addWord(std::to_string(value));
    }
    if (ordered) {
        factor.words.clear();
        factor.values.assign(numbers.begin(), numbers.end());
    }
    for (std::int64_t index = 0; factor.values.size() < factor.words.size(); ++index)
        factor.values.push_back(index);
    if (kind == Factor::Kind::Threads && (factor.values.front() < 1 || factor.values.back() > mostThreads))
        fail(Failure::Kind::Input, message("A number of threads has to be between 1 and %1.", mostThreads));
    return factor;
}

std::vector<Braces> bracesIn(const Characters& text, const std::string& file) {
    std::vector<Braces> found;
    const auto requireClosed = [&] {
        if (!found.empty() && found.back().end == 0)
            fail({.message = message("This range has no closing }."), .location = found.back().location});
    };
    Location here{file, 1, 0};
    bool inComment = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        ++here.column;
        if (text[at] == "\n" || (text[at] == "\r" && (at + 1 == text.size() || text[at + 1] != "\n"))) {
            requireClosed();
            here = {file, here.line + 1, 0};
            inComment = false;
        }
        inComment = inComment || text[at] == "#";
        if (!inComment && text[at] == "{") {
            requireClosed();
            if (found.size() == mostRanges)
                fail({.message = message("A schedule may have at most %1 ranges.", mostRanges), .location = here});
            found.push_back({at, 0, here});
        } else if (!inComment && text[at] == "}") {
            if (found.empty() || found.back().end != 0)
                fail({.message = message("This } closes no range."), .location = here});
            found.back().end = at + 1;
        }
    }
    requireClosed();
    return found;
}

/// Writes a number over a range. The text keeps its columns, so the parser's messages point at the right place.
void fill(Characters& text, const Braces& braces, std::int64_t value) {
    const std::string digits = std::to_string(value);
    for (std::size_t at = 0; braces.begin + at < braces.end; ++at)
        text[braces.begin + at] = at >= 1 && at <= digits.size() ? digits.substr(at - 1, 1) : " ";
}

/// The number in which two schedules differ.
std::optional<NumberPlace> differenceOf(const std::vector<Step>& a, const std::vector<Step>& b) {
    for (std::size_t step = 0; step < a.size(); ++step)
        for (std::size_t argument = 0; argument < a[step].arguments.size(); ++argument) {
            const auto& numbers = a[step].arguments[argument].numbers;
            const auto differing = std::ranges::mismatch(numbers, b.at(step).arguments.at(argument).numbers).in1;
            if (differing != numbers.end())
                return NumberPlace{step, argument, static_cast<std::size_t>(differing - numbers.begin())};
        }
    return std::nullopt;
}

void requireAllowed(const Factor& factor, const Step& step, const std::optional<Location>& location) {
    const StepDescription& description = *step.description;
    for (const std::int64_t value : factor.values)
        if (const auto why = objectionTo(value, description, description.parameters.at(factor.place.argument)))
            fail({.message = *why, .location = location});
}

} // namespace

bool hasRange(const std::string& text) {
    const auto braces = attempt([&] { return bracesIn(charactersOf(text), {}); });
    return !braces || !braces->empty();
}

Result<Factor> parseFactor(Factor::Kind kind, const std::string& name, const std::string& range) {
    return attempt([&] { return factorOf(kind, name, range); });
}

Result<Factor> parseFactor(const std::vector<Step>& steps, const NumberPlace& place, const std::string& range) {
    return attempt([&] {
        const Step& step = steps.at(place.step);
        Factor factor = factorOf(Factor::Kind::StepNumber, nameOf(step, place.argument, place.index), range);
        factor.place = place;
        requireAllowed(factor, step, std::nullopt);
        return factor;
    });
}

Result<Space> parseRangedSchedule(const std::string& text, const std::string& file, Space space) {
    return attempt([&] {
        Characters first = charactersOf(text, file);
        const std::vector<Braces> ranges = bracesIn(first, file);
        std::vector<Factor> factors;
        for (const Braces& braces : ranges) {
            const auto at = [&](std::size_t index) { return first.begin() + static_cast<std::ptrdiff_t>(index); };
            const auto factor =
                parseFactor(Factor::Kind::StepNumber, {}, joined({at(braces.begin), at(braces.end)}, ""));
            if (!factor)
                fail({.message = factor.failure().message, .location = braces.location});
            fill(first, braces, factors.emplace_back(*factor).values.front());
        }
        const std::vector<Step> steps = *parseSchedule(joined(first, ""), file);
        for (std::size_t at = 0; at < ranges.size(); ++at) {
            // The parser shows which number of which step the range stands for.
            Factor& factor = factors[at];
            Characters other = first;
            fill(other, ranges[at], factor.values.back());
            const std::optional<NumberPlace> place = differenceOf(steps, *parseSchedule(joined(other, ""), file));
            if (!place)
                continue; // A range of one value is that number.
            factor.name = nameOf(steps[place->step], place->argument, place->index);
            factor.place = *place;
            Location firstValue = ranges[at].location;
            ++firstValue.column;
            requireAllowed(factor, steps[place->step], firstValue);
            factor.place.step += space.steps.size();
            space.add(factor);
        }
        space.steps.insert(space.steps.end(), steps.begin(), steps.end());
        return space;
    });
}

std::string valuesText(const Factor& factor) {
    std::vector<std::string> texts(factor.values.size());
    for (std::size_t index = 0; index < texts.size(); ++index)
        texts[index] = factor.text(index);
    return joined(texts, ", ");
}

} // namespace loopscope::tune
