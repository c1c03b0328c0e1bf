#include "steps/step_numbers.h"

#include "document/advisor.h"
#include "document/document.h"
#include "document/text.h"
#include "tune/ranges.h"

#include <bit>

namespace loopscope::views {

std::vector<StepNumber> numbersOf(const Step& step) {
    std::vector<StepNumber> numbers;
    for (std::size_t at = 0; at < step.arguments.size(); ++at) {
        const Argument& argument = step.arguments[at];
        const Parameter& parameter = step.description->parameters[at];
        const QString name = parameter.keyword.empty() ? textOf(parameter.label) : toQt(parameter.keyword);
        for (std::size_t index = 0; index < argument.numbers.size(); ++index) {
            // A list that counts from 0 names dimensions, which are no amounts; only one after a keyword ends in a
            // length.
            const bool isAmount = parameter.kind != Parameter::Kind::Numbers || parameter.least > 0 ||
                                  (!parameter.keyword.empty() && index + 1 == argument.numbers.size());
            if (isAmount)
                numbers.push_back({at, index, index < argument.names.size() ? toQt(argument.names[index]) : name,
                                   argument.numbers[index]});
        }
    }
    return numbers;
}

std::vector<std::int64_t> sliderStops(const Parameter& parameter, std::int64_t value) {
    std::set<std::int64_t> stops{0};
    for (std::uint64_t stop = 1; std::cmp_less_equal(stop, std::max(parameter.sliderEnd, std::abs(value)));) {
        stops.insert({static_cast<std::int64_t>(stop), -static_cast<std::int64_t>(stop)});
        stop += parameter.powerOfTwo ? stop : std::max<std::uint64_t>(1, std::bit_floor(stop) / 4);
    }
    std::erase_if(stops, [&](std::int64_t stop) { return stop < parameter.least || stop > parameter.most; });
    stops.insert(value);
    return {stops.begin(), stops.end()};
}

QString doublingValues(std::int64_t first, std::int64_t last, std::int64_t value) {
    std::set<std::int64_t> values{value};
    for (std::int64_t each = std::max<std::int64_t>(first, 1); each <= last; each *= 2)
        values.insert(each);
    return toQt(tune::valuesText({.values = {values.begin(), values.end()}}));
}

QString valuesAround(std::int64_t value) {
    std::set<std::int64_t> values{value};
    if (value > 0 && value < (1 << 30))
        values.insert({std::max<std::int64_t>(value / 4, 1), std::max<std::int64_t>(value / 2, 1), value * 2});
    return toQt(tune::valuesText({.values = {values.begin(), values.end()}}));
}

bool askForSweep(Document& document, const QString& rangedSteps) {
    const auto space = tune::parseRangedSchedule(rangedSteps.toStdString());
    if (space)
        document.ask({.view = "sweep", .argument = rangedSteps});
    else
        document.advisor().announce(
            Notice{.title = Document::tr("This cannot be swept."), .text = textOf(space.failure().message)});
    return static_cast<bool>(space);
}

QStringList namesFor(const Parameter& parameter, const Program& program) {
    using enum Parameter::Kind;
    QStringList names;
    const Kernel& kernel = *program.kernel;
    switch (parameter.kind) {
    case Loop:
    case LoopOrTop:
    case Loops:
    case LoopsAndSizes:
        for (const Placed& placed : loopsOf(program.body))
            names << toQt(placed.node->loop->name);
        if (parameter.kind == LoopOrTop)
            names << "top";
        break;
    case SizeValues:
    case Array:
        for (const Variable& variable : kernel.variables)
            if (parameter.kind == Array ? variable.isMemory() : variable.role == Variable::Role::Size)
                names << toQt(variable.name);
        break;
    case Statement:
        for (int index = 0; index < static_cast<int>(kernel.statements.size()); ++index)
            names << toQt(statementName(index));
        break;
    case Choice: names = toQt(parameter.choices); break;
    case Number:
    case Numbers:
    case Flag: break;
    }
    names.removeDuplicates();
    return names;
}

} // namespace loopscope::views
