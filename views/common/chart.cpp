#include "common/chart.h"

#include <cmath>

namespace loopscope::views {
namespace {

/// Powers of `base`, from clearly below `least` up to `most`.
std::vector<double> powerTicks(double least, double most, double base) {
    std::vector<double> ticks;
    auto exponent = static_cast<int>(std::floor(std::log(least / 1.5) / std::log(base)));
    do
        ticks.push_back(std::pow(base, exponent++));
    while (ticks.back() < most);
    return ticks;
}

/// From 0, in at most four round steps.
std::vector<double> evenTicks(double most, Chart::Unit unit) {
    const double least = most / 4;
    double step = std::exp2(std::max(0.0, std::ceil(std::log2(least))));
    if (unit != Chart::Unit::Bytes) {
        const double decade = std::pow(10, std::floor(std::log10(least)));
        step = decade * (least <= 2 * decade ? 2 : (least <= 5 * decade ? 5 : 10));
        if (unit == Chart::Unit::Count)
            step = std::max(step, 1.0);
    }
    std::vector<double> ticks{0};
    while (ticks.back() < most)
        ticks.push_back(step * static_cast<double>(ticks.size()));
    return ticks;
}

} // namespace

double Chart::Bar::value() const {
    double sum = 0;
    for (const Part& part : parts)
        sum += part.value;
    return sum;
}

Axis::Axis(const Chart& chart, std::size_t column) : logarithmic_(chart.logarithmic) {
    std::vector<double> values;
    for (std::size_t index = 0; index < chart.columns.size(); ++index) {
        if (index != column && !chart.sharedAxis)
            continue;
        for (const Chart::Row& row : chart.rows)
            values.push_back(row.bars[index].value());
        for (const Chart::Rule& rule : chart.columns[index].rules)
            values.push_back(rule.value);
    }
    std::erase_if(values, [](double value) { return !std::isfinite(value) || value <= 0; });
    if (values.empty())
        return;
    const auto [least, most] = std::ranges::minmax(values);
    ticks_ =
        logarithmic_ ? powerTicks(least, most, chart.unit == Chart::Unit::Bytes ? 4 : 10) : evenTicks(most, chart.unit);
}

double Axis::place(double value) const {
    if (ticks_.empty() || value <= ticks_.front())
        return 0;
    return std::min(1.0, logarithmic_ ? std::log(value / ticks_.front()) / std::log(ticks_.back() / ticks_.front())
                                      : value / ticks_.back());
}

QByteArray toCsv(const std::vector<QStringList>& table) {
    QByteArray csv;
    for (QStringList row : table) {
        for (QString& cell : row) {
            if (!cell.isEmpty() && QString("=+-@\t\r").contains(cell[0]))
                cell.prepend('\'');
            if (cell.contains(',') || cell.contains('"') || cell.contains('\n') || cell.contains('\r'))
                cell = '"' + cell.replace('"', "\"\"") + '"';
        }
        csv += row.join(',').toUtf8() + "\r\n";
    }
    return csv;
}

} // namespace loopscope::views
