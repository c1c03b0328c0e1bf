#include "tune/space.h"

#include <algorithm>

namespace loopscope::tune {
namespace {

/// Visits each factor of that kind with the index of its value at the point.
void forEach(const Space& space, Factor::Kind kind, const Point& point, const auto& visit) {
    for (std::size_t at = 0; at < space.factors.size(); ++at)
        if (space.factors[at].kind == kind)
            visit(space.factors[at], point[at]);
}

} // namespace

std::string Factor::text(std::size_t index) const {
    return words.empty() ? std::to_string(values[index]) : words[index];
}

void Space::add(Factor factor) {
    const std::string name = factor.name;
    for (int copy = 2; std::ranges::count(factors, factor.name, &Factor::name) > 0; ++copy)
        factor.name = name + " (" + std::to_string(copy) + ")";
    factors.push_back(std::move(factor));
}

std::vector<Point> Space::points() const {
    std::vector<Point> points(1);
    for (const Factor& factor : factors) {
        std::vector<Point> longer;
        for (const Point& point : points)
            for (std::size_t index = 0; index < factor.values.size(); ++index)
                longer.emplace_back(point).push_back(index);
        points = std::move(longer);
    }
    return points;
}

double Space::pointCount() const {
    double count = 1;
    for (const Factor& factor : factors)
        count *= static_cast<double>(factor.values.size());
    return count;
}

std::vector<Step> Space::stepsAt(const Point& point) const {
    std::vector<Step> filled = steps;
    forEach(*this, Factor::Kind::StepNumber, point, [&](const Factor& factor, std::size_t index) {
        const NumberPlace& place = factor.place;
        filled.at(place.step).arguments.at(place.argument).numbers.at(place.index) = factor.values[index];
    });
    return filled;
}

std::vector<std::string> Space::definesAt(const Point& point) const {
    std::vector<std::string> defines;
    forEach(*this, Factor::Kind::Macro, point, [&](const Factor& factor, std::size_t index) {
        defines.push_back(factor.name + "=" + factor.text(index));
    });
    return defines;
}

Values Space::sizesAt(const Point& point) const {
    Values sizes;
    forEach(*this, Factor::Kind::Size, point,
            [&](const Factor& factor, std::size_t index) { sizes[factor.name] = factor.values[index]; });
    for (const Step& step : stepsAt(point))
        for (std::size_t at = 0; at < step.arguments.size(); ++at)
            if (step.description->parameters[at].kind == Parameter::Kind::SizeValues)
                for (std::size_t index = 0; index < step.arguments[at].names.size(); ++index)
                    sizes.emplace(step.arguments[at].names[index], step.arguments[at].numbers[index]);
    return sizes;
}

std::optional<int> Space::threadsAt(const Point& point) const {
    std::optional<int> threads;
    forEach(*this, Factor::Kind::Threads, point,
            [&](const Factor& factor, std::size_t index) { threads = static_cast<int>(factor.values[index]); });
    return threads;
}

bool Space::isAtLeast(const Point& a, const Point& b) const {
    for (std::size_t at = 0; at < factors.size(); ++at)
        if (factors[at].words.empty() ? a[at] < b[at] : a[at] != b[at])
            return false;
    return true;
}

std::string nameOf(const Step& step, std::size_t argument, std::size_t index) {
    std::string name = step.description->name;
    const auto& names = step.arguments[argument].names;
    if (index < names.size())
        return name + " " + names[index];
    if (!step.arguments[0].names.empty())
        name += " " + step.arguments[0].names[0];
    const std::string& keyword = step.description->parameters[argument].keyword;
    return keyword.empty() ? name : name + " " + keyword;
}

std::string macroOf(const std::string& define) {
    return define.substr(0, define.find('='));
}

std::vector<std::string> redefined(std::vector<std::string> defines, const std::vector<std::string>& changed) {
    for (const std::string& define : changed) {
        std::erase_if(defines, [&](const std::string& each) { return macroOf(each) == macroOf(define); });
        defines.push_back(define);
    }
    return defines;
}

std::string scheduleText(const std::vector<Step>& steps) {
    std::string text;
    for (const Step& step : steps)
        text += (text.empty() ? "" : "; ") + step.text();
    return text;
}

} // namespace loopscope::tune
