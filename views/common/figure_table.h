// A table of figures as data, with cost bars in its cells, and the model and widget that show it.
#pragma once

#include "common/chart.h"
#include "common/theme.h"

#include <QAbstractTableModel>
#include <QTableView>

namespace loopscope::views {

struct FigureTable {
    struct Cell {
        QString text;
        QString tip;
        /// What it is sorted by. Cells with a number are set to the right, unless they have a bar.
        std::optional<double> number;
        std::optional<double> bar; ///< From 0 to 1.
        Chart::Kind kind = Chart::Kind::Measured;
        QColor color; ///< Of the bar; the accent if invalid.
        QColor Colors::* ink = &Colors::text;
        bool stale = false;
    };
    struct Row {
        std::vector<Cell> cells; ///< Those left out are empty.
        /// Its first cell is a heading over the rows that follow.
        bool heading = false;
    };

    std::vector<Cell> columns;
    std::vector<Row> rows;
};

class FigureModel : public QAbstractTableModel {
    Q_OBJECT
public:
    static constexpr int sortRole = Qt::UserRole;
    static constexpr int barRole = Qt::UserRole + 1;
    static constexpr int kindRole = Qt::UserRole + 2;
    static constexpr int colorRole = Qt::UserRole + 3;

    using QAbstractTableModel::QAbstractTableModel;

    const FigureTable& table() const { return table_; }
    /// A table of the same shape keeps the selection.
    void setTable(FigureTable table);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    FigureTable table_;
};

class FigureTableView : public QTableView {
    Q_OBJECT
public:
    FigureTableView();

    /// Shown while there are no rows.
    void setPlaceholder(const QString& text);
    const QString& placeholder() const { return placeholder_; }
    /// The selected cells, with tabs between them.
    Q_INVOKABLE void copy() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString placeholder_;
};

} // namespace loopscope::views
