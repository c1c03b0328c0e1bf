#include "report/plot.h"

#include "cache/figures.h"
#include "device/figure_words.h"
#include "report/axis.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace loopscope::report {
namespace {

// In the units of the drawing, which are pixels at full width.
constexpr double width = 920;
constexpr double rowHeight = 24;
constexpr double letterWidth = 7.4;
constexpr double valueWidth = 170;
constexpr double levelHeight = 15;
constexpr std::size_t longestLabel = 36;

/// Beyond this ratio, the shortest bar would be too short to read.
constexpr double widestLinearRatio = 40;

std::string number(double value) {
    return fmt::format("{:.1f}", value);
}

/// Whole characters only.
Message shortened(const Message& label) {
    const std::string text = label.text();
    if (text.size() <= longestLabel)
        return label;
    std::size_t end = longestLabel - 1;
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80)
        --end;
    return verbatim(text.substr(0, end) + "…");
}

Html line(const std::string& classes, double fromX, double fromY, double toX, double toY) {
    return Html::element(
        "line",
        {{"class", classes}, {"x1", number(fromX)}, {"y1", number(fromY)}, {"x2", number(toX)}, {"y2", number(toY)}},
        {});
}

Html words(const std::string& classes, double x, double y, const Html& text) {
    return Html::element("text", {{"class", classes}, {"x", number(x)}, {"y", number(y)}}, text);
}

Html dot(const std::string& classes, double x, double y, double radius) {
    return Html::element("circle", {{"class", classes}, {"cx", number(x)}, {"cy", number(y)}, {"r", number(radius)}},
                         {});
}

class Drawing {
public:
    Drawing(const Plot& plot, Axis axis) : plot_(plot), axis_(std::move(axis)) {
        std::size_t letters = 0;
        for (const Plot::Row& row : plot.rows)
            letters = std::max(letters, std::min(row.label.text().size(), longestLabel));
        left_ = 24 + letterWidth * static_cast<double>(letters);
        top_ = 4 + levelHeight * static_cast<double>(std::min<std::size_t>(plot.levels.size(), 2));
        bottom_ = top_ + rowHeight * static_cast<double>(plot.rows.size());
    }

    Html svg() const {
        Html content = tag("title", plot_.caption) + axis() + levels();
        for (double y = top_ + rowHeight / 2; const Plot::Row& each : plot_.rows) {
            content += row(each, y) + "\n";
            y += rowHeight;
        }
        return Html::element("svg", {{"role", "img"}, {"viewBox", fmt::format("0 0 {} {}", width, bottom_ + 46)}},
                             content);
    }

private:
    static constexpr double right = width - valueWidth;

    double xOf(double value) const { return left_ + axis_.placeOf(value) * (right - left_); }

    std::string textOf(double value) const {
        return plot_.quantity == Plot::Quantity::Seconds ? durationText(value) : sizeInBytes(std::llround(value));
    }

    Html axis() const {
        Html drawn;
        for (const Axis::Tick& tick : axis_.ticks)
            drawn += line("grid", xOf(tick.value), top_, xOf(tick.value), bottom_ + 4) +
                     words("tick", xOf(tick.value), bottom_ + 14, tick.label);
        const Message title = axis_.isLogarithmic ? message("%1, on a logarithmic axis", plot_.title)
                                                  : message("%1 (%2)", plot_.title, axis_.unit);
        return drawn + line("axis", left_, bottom_, right, bottom_) +
               words("tick", (left_ + right) / 2, bottom_ + 34, title) + "\n";
    }

    /// Their labels take turns on two lines, as neighbours may lie close together.
    Html levels() const {
        Html drawn;
        for (int index = 0; const Plot::Level& level : plot_.levels) {
            const double x = xOf(level.value);
            const double y = top_ - 10 - levelHeight * (index++ % 2);
            drawn += line("level", x, y + 7, x, bottom_) +
                     words("level", x, y, message("%1: %2", level.label, textOf(level.value)));
        }
        return drawn;
    }

    Html marks(const Plot::Row& row, double y) const {
        const double x = xOf(*row.value);
        const std::string classes = row.isSuspect ? "mark suspect" : plot_.isModelled ? "mark modelled" : "mark";
        Html drawn;
        if (axis_.isLogarithmic)
            drawn = line("guide", left_, y, right, y) + dot(classes, x, y, 5.5);
        else
            drawn = Html::element("rect",
                                  {{"class", classes},
                                   {"x", number(left_)},
                                   {"y", number(y - 7)},
                                   {"width", number(x - left_)},
                                   {"height", "14"}},
                                  {});
        if (row.part)
            drawn += dot("part", xOf(*row.part), y, 2.5);
        if (row.spread > 0) {
            const double low = xOf(*row.value * (1 - row.spread));
            const double high = xOf(*row.value * (1 + row.spread));
            drawn += line("spread", low, y, high, y) + line("spread", low, y - 4, low, y + 4) +
                     line("spread", high, y - 4, high, y + 4);
        }
        return drawn;
    }

    Html row(const Plot::Row& row, double y) const {
        const Html figure = (row.value ? Html(textOf(*row.value) + " ") : Html()) + row.remark;
        return tag("g",
                   tag("title", Html(row.label) + ": " + figure) + words("label", left_ - 10, y, shortened(row.label)) +
                       (row.value ? marks(row, y) : Html()) +
                       words(row.isSuspect ? "value bad" : "value", row.value ? right + 14 : left_ + 6, y, figure));
    }

    const Plot& plot_;
    Axis axis_;
    double left_ = 0;
    double top_ = 0;
    double bottom_ = 0;
};

} // namespace

Html figureOf(const Plot& plot) {
    std::vector<double> values;
    for (const Plot::Row& row : plot.rows)
        if (row.value)
            values.insert(values.end(), {*row.value * (1 + row.spread), row.part.value_or(*row.value)});
    std::erase_if(values, [](double value) { return !std::isfinite(value) || value <= 0; });
    if (values.empty())
        return {};
    for (const Plot::Level& level : plot.levels)
        if (level.value > 0)
            values.push_back(level.value);
    const auto [least, most] = std::ranges::minmax(values);
    const Drawing drawing(plot, axisFor(plot.quantity, least, most, most > widestLinearRatio * least));
    return tag("figure", tag("div", "scrolls", drawing.svg()) + tag("figcaption", plot.caption)) + "\n";
}

} // namespace loopscope::report
