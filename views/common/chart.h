// A bar chart as data: named rows, and one column of horizontal bars with its own axis for each thing compared.
#pragma once

#include <QColor>
#include <QStringList>

#include <optional>
#include <vector>

namespace loopscope::views {

struct Chart {
    enum class Unit { Seconds, Bytes, Count };
    /// Where a figure comes from. Each kind has its own fill.
    enum class Kind { Measured, Software, Modelled };

    struct Part {
        double value = 0;
        QColor color;
    };
    struct Bar {
        /// The bar ends at their sum, and each takes its share of the length.
        std::vector<Part> parts;
        double spread = 0; ///< A share of the sum, drawn as a whisker.
        /// Written on the bar: the first of these that fits.
        QStringList notes;
        QString verdict; ///< Written at the far end.
        bool faulty = false;
        bool stale = false;
        QString tip;

        double value() const;
    };
    struct Row {
        QString label;
        QColor color; ///< Of a loop's name; invalid for other labels.
        int depth = 0;
        bool current = false;
        int key = -1;          ///< What the row stands for, to the view that made it.
        std::vector<Bar> bars; ///< One for each column.
    };
    struct Rule {
        QString label;
        double value = 0;
        QString tip;
        QColor color; ///< Grey if invalid.
    };
    struct Column {
        QString title;
        QString tip;
        Kind kind = Kind::Measured;
        std::vector<Rule> rules;
    };

    Unit unit = Unit::Seconds;
    bool logarithmic = false;
    bool sharedAxis = false;
    QString axisTitle;
    std::vector<Column> columns;
    std::vector<Row> rows;
    std::vector<std::pair<QString, QColor>> legend;
    QString placeholder; ///< Shown while there are no rows or no columns.
    /// The same figures for a CSV file, headings first.
    std::vector<QStringList> table;
};

/// The range and ticks that hold a column's bars and rules.
class Axis {
public:
    Axis(const Chart& chart, std::size_t column);

    /// From 0 to 1.
    double place(double value) const;
    const std::vector<double>& ticks() const { return ticks_; }

private:
    bool logarithmic_;
    std::vector<double> ticks_;
};

/// Text that a spreadsheet would take for a formula stays text.
QByteArray toCsv(const std::vector<QStringList>& table);

} // namespace loopscope::views
