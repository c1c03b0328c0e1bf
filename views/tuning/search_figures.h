// A search as a plot, as tables and in words.
#pragma once

#include "common/figure_table.h"
#include "tune/search.h"
#include "tuning/trade_off_plot.h"

#include <QCoreApplication>

namespace loopscope::views {

class SearchFigures {
    Q_DECLARE_TR_FUNCTIONS(SearchFigures)
public:
    /// The search must outlive it. `shownSteps` are those of the document.
    SearchFigures(const tune::Search& search, std::optional<std::int64_t> mostCodeBytes,
                  std::vector<std::string> shownSteps);

    TradeOff tradeOff() const;
    /// A row for each, in the order of the search.
    FigureTable candidates() const;
    FigureTable finalists() const;

    /// What it is doing, and the best so far.
    QString progressText() const;
    /// For a search that has ended.
    QString conclusion() const;
    /// A finalist has beaten the original by more than noise.
    bool isClearGain() const;
    /// Wrong candidates come first.
    QStringList notes() const;

private:
    bool isOnFront(std::size_t candidate) const;
    bool isTooLarge(std::int64_t bytes) const { return bytes > mostCodeBytes_.value_or(bytes); }
    QString originalName() const;
    QString bestSoFar() const;
    QString verdictOf(std::size_t candidate) const;
    QString tipOf(std::size_t candidate) const;
    std::vector<QStringList> csvTable() const;

    const tune::Search& search_;
    std::optional<std::int64_t> mostCodeBytes_;
    std::vector<std::string> shownSteps_;
    std::vector<std::size_t> front_;
};

} // namespace loopscope::views
