#include "sweep/default_values.h"

#include "document/document.h"
#include "document/text.h"
#include "tune/ranges.h"

#include <bit>

namespace loopscope::views {
namespace {

using Numbers = std::vector<std::int64_t>;

/// A loop that has been strip-mined since is counted from its two parts.
std::optional<std::int64_t> tripsOf(const std::vector<LoopFootprint>& loops, const std::string& name) {
    if (const auto found = std::ranges::find(loops, name, &LoopFootprint::loop); found != loops.end())
        return found->trips;
    if (std::ranges::none_of(loops, [&](const LoopFootprint& each) { return each.loop.starts_with(name + "_"); }))
        return std::nullopt;
    const auto outer = tripsOf(loops, name + "_o");
    const auto inner = tripsOf(loops, name + "_i");
    return outer && inner ? std::optional(*outer * *inner) : std::nullopt;
}

/// Doubles up to the trips, and ends with those if the step can take them.
Numbers risingValues(const Parameter& parameter, std::optional<std::int64_t> trips) {
    std::int64_t last = std::min(parameter.sliderEnd, parameter.most);
    std::int64_t first = parameter.suggested / 8;
    if (trips && *trips > 0 && *trips < last) {
        const auto whole = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(*trips)));
        last = parameter.powerOfTwo ? whole : *trips;
        first = std::min(first, whole / 4);
    }
    Numbers values;
    for (auto value = std::max<std::int64_t>({first, parameter.least, 1}); value < last; value *= 2)
        values.push_back(value);
    values.push_back(last);
    return values;
}

Numbers thinned(const Numbers& values) {
    constexpr std::size_t most = 4;
    const std::size_t stride = (values.size() + most - 1) / most;
    Numbers kept;
    for (std::size_t at = 0; at < values.size(); at += stride)
        kept.push_back(values[at]);
    return kept;
}

} // namespace

bool countsIterations(const Step& step) {
    static const std::set<std::string> names{"unroll", "jam", "strip", "tile", "vectorize"};
    return names.contains(step.description->name);
}

std::optional<std::int64_t> tripsUnder(const Document& document, const Step& step, std::size_t argument,
                                       std::size_t index) {
    if (!countsIterations(step) || !document.footprints())
        return std::nullopt;
    const std::vector<std::string>& names = step.arguments[argument].names;
    return tripsOf(*document.footprints(), index < names.size() ? names[index] : step.arguments[0].names[0]);
}

DefaultValues defaultValues(const Document& document, const Step& step, std::size_t argument, std::size_t index,
                            bool isInHistory) {
    const Parameter& parameter = step.description->parameters[argument];
    const Numbers& given = step.arguments[argument].numbers;
    if (parameter.kind == Parameter::Kind::SizeValues)
        return {valuesAround(given[index]), valuesAround(given[index])};
    const auto listed = [&](const Numbers& values) {
        std::set<std::int64_t> all(values.begin(), values.end());
        if (isInHistory && index < given.size())
            all.insert(given[index]);
        return toQt(tune::valuesText({.values = {all.begin(), all.end()}}));
    };
    const Numbers values = risingValues(parameter, tripsUnder(document, step, argument, index));
    return {listed(values), listed(thinned(values))};
}

QString withRanges(const Document& document, const Step& step, const std::vector<StepNumber>& numbers) {
    // Only the step knows its spelling, so each range goes where a number that nothing else has comes out.
    Step marked = step;
    std::int64_t mark = std::numeric_limits<std::int64_t>::max();
    for (const StepNumber& number : numbers)
        marked.arguments[number.argument].numbers[number.index] = mark--;
    QString text = toQt(marked.text());
    for (const StepNumber& number : numbers) {
        const DefaultValues values = defaultValues(document, step, number.argument, number.index, true);
        text.replace(QString::number(marked.arguments[number.argument].numbers[number.index]),
                     '{' + (numbers.size() > 1 ? values.few : values.alone) + '}');
    }
    return text;
}

} // namespace loopscope::views
