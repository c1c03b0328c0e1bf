#include "common/figure_table.h"

#include "common/chart_painter.h"
#include "document/text.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace loopscope::views {
namespace {

class BarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& given, const QModelIndex& index) const override {
        QStyleOptionViewItem option = given;
        initStyleOption(&option, index);
        painter->save();
        // The style would paint a selection over the bar, and drop the text's colour.
        painter->fillRect(option.rect,
                          option.state.testFlag(QStyle::State_Selected) ? colors().selection : option.backgroundBrush);
        if (const QVariant share = index.data(FigureModel::barRole); share.isValid()) {
            QRectF bar = option.rect.adjusted(3, 2, -4, -2);
            // A row grows with its wrapped text, and its bars should not.
            const double surplus = std::max(0.0, bar.height() - option.fontMetrics.height() - 8);
            bar.adjust(0, surplus / 2, 0, -surplus / 2);
            bar.setWidth(std::max(2.0, bar.width() * std::clamp(share.toDouble(), 0.0, 1.0)));
            paintBarPart(*painter, bar, index.data(FigureModel::colorRole).value<QColor>(),
                         static_cast<Chart::Kind>(index.data(FigureModel::kindRole).toInt()));
        }
        painter->restore();
        option.state.setFlag(QStyle::State_Selected, false);
        option.backgroundBrush = {};
        option.rect.adjust(padding, 0, -padding, 0);
        QApplication::style()->drawControl(QStyle::CE_ItemViewItem, &option, painter, option.widget);
    }
    QSize sizeHint(const QStyleOptionViewItem& given, const QModelIndex& index) const override {
        QStyleOptionViewItem option = given;
        option.rect.adjust(padding, 0, -padding, 0);
        return QStyledItemDelegate::sizeHint(option, index) + QSize(2 * padding, 5);
    }

private:
    static constexpr int padding = 4;
};

} // namespace

void FigureModel::setTable(FigureTable table) {
    for (FigureTable::Row& row : table.rows)
        row.cells.resize(table.columns.size());
    if (table.rows.empty() || table.rows.size() != table_.rows.size() ||
        table.columns.size() != table_.columns.size()) {
        beginResetModel();
        table_ = std::move(table);
        endResetModel();
        return;
    }
    table_ = std::move(table);
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int FigureModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
}

int FigureModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
}

QVariant FigureModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const FigureTable::Row& row = table_.rows[index.row()];
    const FigureTable::Cell& cell = row.cells[index.column()];
    const Colors& theme = colors();
    const auto dimmed = [&](const QColor& color) { return cell.stale ? theme.tint(color, 0.4F) : color; };
    switch (role) {
    case Qt::DisplayRole: return cell.text;
    case Qt::ToolTipRole: return plainTip(cell.tip);
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (cell.number && !cell.bar ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    case Qt::ForegroundRole: return dimmed(theme.*cell.ink);
    case Qt::BackgroundRole: return row.heading ? theme.window : QVariant();
    case Qt::FontRole: {
        QFont font;
        font.setBold(true);
        return row.heading ? font : QVariant();
    }
    case sortRole: return cell.number ? QVariant(*cell.number) : cell.text;
    case barRole: return cell.bar ? *cell.bar : QVariant();
    case kindRole: return static_cast<int>(cell.kind);
    case colorRole: return dimmed(cell.color.isValid() ? cell.color : theme.accent);
    default: return {};
    }
}

QVariant FigureModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const FigureTable::Cell& column = table_.columns[section];
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter | (column.number ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    if (role == Qt::ToolTipRole)
        return plainTip(column.tip);
    return role == Qt::DisplayRole ? column.text : QVariant();
}

FigureTableView::FigureTableView() {
    setFrameShape(NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setItemDelegate(new BarDelegate(this));
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    horizontalHeader()->setHighlightSections(false);
}

void FigureTableView::setPlaceholder(const QString& text) {
    placeholder_ = text;
    viewport()->update();
}

void FigureTableView::copy() const {
    QModelIndexList selected = selectedIndexes();
    std::sort(selected.begin(), selected.end()); // QModelIndex has only operator<, too little for ranges::sort.
    QString text;
    for (qsizetype index = 0; index < selected.size(); ++index) {
        if (index > 0)
            text += selected[index].row() == selected[index - 1].row() ? '\t' : '\n';
        text += selected[index].data().toString().simplified();
    }
    if (!text.isEmpty())
        QApplication::clipboard()->setText(text);
}

void FigureTableView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model() == nullptr || model()->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(colors().faint);
    painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
}

void FigureTableView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy))
        copy();
    else
        QTableView::keyPressEvent(event);
}

} // namespace loopscope::views
