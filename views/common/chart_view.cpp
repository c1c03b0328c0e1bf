#include "common/chart_view.h"

#include "common/chart_painter.h"
#include "common/plot_canvas.h"
#include "document/text.h"

#include <QAbstractScrollArea>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace loopscope::views {

class ChartView::Canvas : public QAbstractScrollArea {
public:
    explicit Canvas(ChartView& view) : view_(view) {
        setFrameShape(NoFrame);
        setMinimumSize(150, 110);
        viewport()->setMouseTracking(true);
        verticalScrollBar()->setSingleStep(16);
        horizontalScrollBar()->setSingleStep(16);
    }

    ChartPainter layout() const {
        return {view_.chart_,
                {viewport()->width() + horizontalScrollBar()->maximum(), viewport()->height()},
                verticalScrollBar()->value()};
    }

    void fit() {
        // Many devices scroll, where narrow columns would cut their figures off.
        const int columns = static_cast<int>(view_.chart_.columns.size());
        const int wanted = fontMetrics().horizontalAdvance("✓ 88.8 ms ×8.88") * (columns + 1);
        horizontalScrollBar()->setRange(0, columns > 2 ? std::max(0, wanted - viewport()->width()) : 0);
        horizontalScrollBar()->setPageStep(viewport()->width());
        verticalScrollBar()->setRange(0, layout().overflow());
        verticalScrollBar()->setPageStep(layout().rowArea().height());
        if (const int row = currentRow(); std::exchange(revealed_, row) != row && row >= 0) {
            const QRect rect = layout().rowRect(row);
            const QRect area = layout().rowArea();
            verticalScrollBar()->setValue(verticalScrollBar()->value() + std::min(0, rect.top() - area.top()) +
                                          std::max(0, rect.bottom() - area.bottom()));
        }
        viewport()->update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(viewport());
        painter.translate(-horizontalScrollBar()->value(), 0);
        layout().paint(painter, view_.highlighted_);
    }
    void resizeEvent(QResizeEvent* /*event*/) override {
        revealed_ = -1;
        fit();
    }
    void mouseMoveEvent(QMouseEvent* event) override { view_.hover(keyOf(layout().rowAt(event->pos()))); }
    void mousePressEvent(QMouseEvent* event) override {
        if (event->button() == Qt::LeftButton)
            pick(layout().rowAt(event->pos()));
    }
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
            pick(currentRow() + (event->key() == Qt::Key_Up ? -1 : 1));
        else
            QAbstractScrollArea::keyPressEvent(event);
    }
    void contextMenuEvent(QContextMenuEvent* event) override {
        QMenu::exec(view_.actions(), event->globalPos(), nullptr, this);
    }
    bool viewportEvent(QEvent* event) override {
        if (event->type() == QEvent::Leave)
            view_.hover(-1);
        if (event->type() != QEvent::ToolTip)
            return QAbstractScrollArea::viewportEvent(event);
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(),
                           plainTip(layout().tipAt(help->pos() + QPoint(horizontalScrollBar()->value(), 0)).trimmed()),
                           viewport());
        return true;
    }

private:
    int currentRow() const {
        const auto& rows = view_.chart_.rows;
        const auto current = std::ranges::find_if(rows, &Chart::Row::current);
        return current == rows.end() ? -1 : static_cast<int>(current - rows.begin());
    }
    int keyOf(int row) const {
        return row >= 0 && row < static_cast<int>(view_.chart_.rows.size()) ? view_.chart_.rows[row].key : -1;
    }
    void pick(int row) {
        if (keyOf(row) >= 0)
            view_.pick(keyOf(row));
    }

    ChartView& view_;
    int revealed_ = -1;
};

ChartView::ChartView(Document& document, Selection& selection, const QString& fileName)
    : View(document, selection), canvas_(new Canvas(*this)) {
    addPart(canvas_, true);
    addTool("save", tr("Save as PNG, SVG or CSV…"), {}, [this, fileName] {
        saveContents(fileName, PlotCanvas::fileFilters(), [this](const QString& suffix) { return exported(suffix); });
    });
}

void ChartView::refresh() {
    chart_ = makeChart();
    // For a screen reader, which cannot see the bars.
    QStringList spoken;
    for (const Chart::Row& row : chart_.rows) {
        QStringList words{row.label};
        for (std::size_t column = 0; column < row.bars.size(); ++column)
            words << chart_.columns[column].title << row.bars[column].notes.value(0) << row.bars[column].verdict;
        spoken << words.join(' ').simplified();
    }
    canvas_->setAccessibleDescription(spoken.isEmpty() ? chart_.placeholder : spoken.join(". "));
    canvas_->fit();
}

void ChartView::setHighlighted(std::set<int> keys) {
    highlighted_ = std::move(keys);
    canvas_->viewport()->update();
}

QWidget* ChartView::surface() const {
    return canvas_->viewport();
}

QPoint ChartView::pointOfRow(int row) const {
    return canvas_->layout().rowRect(row).center();
}

QByteArray ChartView::exported(const QString& suffix) const {
    if (suffix == "csv")
        return toCsv(chart_.table);
    // Large enough for every row and label, whatever the size of the dock.
    const QSize size(std::max({760, surface()->width(), 150 * static_cast<int>(chart_.columns.size() + 1)}),
                     80 + (26 * static_cast<int>(chart_.rows.size())));
    return pictureFile(suffix, size, chart_.axisTitle,
                       [&](QPainter& painter) { ChartPainter(chart_, size).paint(painter); });
}

} // namespace loopscope::views
