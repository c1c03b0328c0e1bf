#include "loops/loop_view.h"

#include "common/note.h"
#include "common/row_drag.h"
#include "common/step_menu.h"
#include "document/advisor.h"
#include "document/document.h"
#include "document/measurements.h"
#include "document/selection.h"
#include "document/text.h"
#include "ir/opencl_origin.h"
#include "loops/loop_model.h"

#include <QContextMenuEvent>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace loopscope::views {
namespace {

/// Draws a cell's text only: the tree draws what lies behind the whole row.
class LoopDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        // The kinds come late, and their column must not jump then.
        const QString text =
            index.column() == LoopModel::KindColumn ? LoopModel::tr("sequential") : index.data().toString();
        return {QFontMetrics(smallFont()).horizontalAdvance(text) + 11, option.fontMetrics.height() + 7};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QString name = index.data().toString();
        const bool isLoop = index.data(LoopModel::StatementRole).toInt() < 0;
        QRect rect = option.rect.adjusted(4, 0, -6, 0);
        painter->setPen(index.data(Qt::ForegroundRole).value<QBrush>().color());
        if (index.column() != LoopModel::NameColumn) {
            painter->setFont(smallFont());
            painter->drawText(
                rect, Qt::AlignVCenter | (index.column() == LoopModel::TripsColumn ? Qt::AlignRight : Qt::AlignLeft),
                painter->fontMetrics().elidedText(name, Qt::ElideRight, rect.width() + 4));
            return;
        }
        QFont font = codeFont();
        font.setBold(!LoopModel::loopOf(index).empty());
        painter->setFont(font);
        painter->drawText(rect, Qt::AlignVCenter, name);
        rect.setLeft(rect.left() + painter->fontMetrics().horizontalAdvance(name) + 8);
        painter->setFont(isLoop ? smallFont() : codeFont());
        const QStringList details = index.data(LoopModel::DetailRole).toStringList();
        if (!isLoop) {
            painter->drawText(rect, Qt::AlignVCenter,
                              painter->fontMetrics().elidedText(details.value(0), Qt::ElideRight, rect.width()));
            return;
        }
        paintPlace(*painter, rect, index.data(LoopModel::PlaceRole).toString());
        int needed = 0;
        for (const QString& mark : details)
            needed += painter->fontMetrics().horizontalAdvance(mark) + (3 * padding);
        const bool tight = needed > option.rect.right() - rect.left() + padding;
        painter->save();
        painter->setClipRect(option.rect);
        for (const QString& mark : details)
            paintMark(*painter, rect, mark, tight);
        painter->restore();
    }

private:
    static constexpr int padding = 4;

    /// An outline, since no step has put it there.
    static void paintPlace(QPainter& painter, QRect& rest, const QString& place) {
        if (place.isEmpty())
            return;
        const QRect chip(rest.left(), rest.top() + 3, painter.fontMetrics().horizontalAdvance(place) + (2 * padding),
                         rest.height() - 6);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(colors().accent);
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(QRectF(chip).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        painter.drawText(chip, Qt::AlignCenter, place);
        rest.setLeft(chip.right() + padding);
    }

    /// Takes its room from the left of `rest`. Where that is tight, the step's icon stands for its name.
    static void paintMark(QPainter& painter, QRect& rest, const QString& mark, bool tight) {
        const QString text = tight ? mark.section(' ', 1) : mark;
        const int iconSide = tight ? 12 : 0;
        const QRect chip(rest.left(), rest.top() + 3,
                         iconSide + painter.fontMetrics().horizontalAdvance(text) + (2 * padding), rest.height() - 6);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colors().tint(colors().faint, 0.2F));
        painter.drawRoundedRect(chip, 4, 4);
        if (tight)
            stepIcon(mark.section(' ', 0, 0).toStdString())
                .paint(&painter, {chip.left() + padding - 1, chip.center().y() - 5, iconSide, iconSide});
        painter.setPen(colors().text);
        painter.drawText(chip.adjusted(iconSide, 0, 0, 0), Qt::AlignCenter, text);
        rest.setLeft(chip.right() + padding);
    }
};

class LoopTree : public QTreeView {
public:
    explicit LoopTree(const Selection& selection) : selection_(selection) {}

    RowDrag drag{this};

protected:
    void resizeEvent(QResizeEvent* event) override {
        // In a narrow column the names and their marks come first.
        const QFontMetrics small(smallFont());
        const bool isNarrow = width() < fontMetrics().horizontalAdvance('0') * 36;
        setIndentation(isNarrow ? 7 : 11);
        header()->setSectionResizeMode(LoopModel::KindColumn,
                                       isNarrow ? QHeaderView::Fixed : QHeaderView::ResizeToContents);
        if (isNarrow)
            header()->resizeSection(LoopModel::KindColumn, small.horizontalAdvance("seq…") + 8);
        QTreeView::resizeEvent(event);
    }
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Colors& theme = colors();
        const QModelIndex name = index.siblingAtColumn(LoopModel::NameColumn);
        const Highlight& highlight = selection_.highlight();
        const QRect row(0, option.rect.top(), viewport()->width(), option.rect.height());
        painter->save();
        if (highlight.loops.contains(LoopModel::loopOf(name)) ||
            (highlight.statement >= 0 && name.data(LoopModel::StatementRole).toInt() == highlight.statement))
            painter->fillRect(row, theme.highlight);
        else if (selectionModel()->isSelected(name))
            painter->fillRect(row, theme.tint(theme.selection, hasFocus() ? 1 : 0.6F));
        // A line in each enclosing loop's colour shows the nesting.
        int x = visualRect(name).left();
        for (QModelIndex outer = name.parent(); outer.isValid(); outer = outer.parent(), x -= indentation())
            painter->fillRect(x - (indentation() / 2), row.top(), 2, row.height(),
                              theme.tint(outer.data(Qt::ForegroundRole).value<QBrush>().color(), 0.45F));
        const int columns = isFirstColumnSpanned(name.row(), name.parent()) ? 1 : LoopModel::ColumnCount;
        for (int column = 0; column < columns; ++column) {
            QStyleOptionViewItem cell = option;
            cell.rect = visualRect(index.siblingAtColumn(column));
            itemDelegate()->paint(painter, cell, index.siblingAtColumn(column));
        }
        if (name == drag.target()) {
            painter->setPen(QPen(theme.accent, 2));
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(row.adjusted(1, 1, -1, -1));
        }
        painter->restore();
    }

private:
    const Selection& selection_;
};

QModelIndex firstLoopFrom(QModelIndex row) {
    while (row.isValid() && LoopModel::loopOf(row).empty())
        row = row.siblingAtRow(row.row() + 1);
    return row;
}

} // namespace

LoopView::LoopView(Document& document, Selection& selection)
    : View(document, selection), model_(new LoopModel(document)), hint_(new Note) {
    auto* tree = new LoopTree(selection);
    tree_ = tree;
    model_->setParent(this);
    tree->setModel(model_);
    tree->setItemDelegate(new LoopDelegate(tree));
    tree->setFrameShape(QFrame::NoFrame);
    tree->setRootIsDecorated(false);
    tree->setItemsExpandable(false);
    tree->setUniformRowHeights(true);
    tree->setMouseTracking(true);
    tree->header()->setStretchLastSection(false);
    tree->header()->setSectionsMovable(false);
    tree->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    tree->header()->setSectionResizeMode(LoopModel::NameColumn, QHeaderView::Stretch);
    tree->header()->setFont(smallFont());
    tree->installEventFilter(this);
    tree->viewport()->installEventFilter(this);
    addPart(tree, true);
    addPart(hint_);
    addMoves();

    connect(model_, &LoopModel::rebuilt, this, [this] {
        tree_->expandAll();
        for (QModelIndex row = model_->index(0, 0); row.isValid(); row = tree_->indexBelow(row))
            tree_->setFirstColumnSpanned(row.row(), row.parent(), LoopModel::loopOf(row).empty());
        followSelection();
        explain();
    });
    for (const auto changed : {&Measurements::choiceChanged, &Measurements::devicesChanged})
        connect(&document.measurements(), changed, this, &LoopView::followDevice);
    connect(&selection, &Selection::targetChanged, this, &LoopView::followDevice);
    connect(model_, &LoopModel::dataChanged, this,
            [this](const QModelIndex&, const QModelIndex&, const QList<int>& roles) {
                if (roles.contains(LoopModel::PlaceRole))
                    explain();
            });
    connect(tree->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        // Removing the old rows moves the selection too, and that is not the user's choice.
        const std::string loop = LoopModel::loopOf(tree_->selectionModel()->selectedRows().value(0));
        if (model_->indexOf(loop).isValid())
            selection_.setLoop(loop);
    });
    connect(&selection, &Selection::loopChanged, this, &LoopView::followSelection);
    connect(&selection, &Selection::highlightChanged, tree->viewport(), qOverload<>(&QWidget::update));
    connect(&tree->drag, &RowDrag::moved, this, [this](const QModelIndex& from, const QModelIndex& to) {
        const QString step = LoopModel::stepForDrop(from, to);
        const QString help = tr("Drop it on a loop inside or around it to reorder, or on a sibling to fuse.");
        if (from.isValid())
            hint_->say(step.isEmpty() ? help : step, &Colors::accent);
        else
            explain();
    });
    connect(&tree->drag, &RowDrag::dropped, this, [this](const QModelIndex& from, const QModelIndex& to) {
        document_.advisor().propose(LoopModel::stepForDrop(from, to));
    });
    const auto dim = [this] { setDimmed(document_.isStale()); };
    connect(&document, &Document::shown, this, dim);
    connect(&document.activity(), &Activity::slowChanged, this, dim);
}

void LoopView::followDevice() {
    std::vector<Device> devices = document_.measurements().chosenDevices();
    std::erase_if(devices, [](const Device& each) { return each.kind == Device::Kind::Cpu; });
    // The tab of a device's code shows its mapping even where there is no such device.
    if (const Device::Kind kind = selection_.target().kind; kind != Device::Kind::Cpu) {
        std::erase_if(devices, [&](const Device& each) { return each.kind != kind; });
        devices.push_back({.kind = kind});
    }
    model_->mapFor(devices.empty() ? std::nullopt : std::optional(devices.front()));
}

void LoopView::explain() {
    const Kernel* kernel = document_.kernel();
    const bool isMapped = !model_
                               ->match(model_->index(0, 0), LoopModel::PlaceRole, ".+", 1,
                                       Qt::MatchRegularExpression | Qt::MatchRecursive)
                               .isEmpty();
    if (kernel != nullptr && isUnlifted(*kernel))
        hint_->say(textOf(kernel->note));
    else
        hint_->say(isMapped ? tr("Outlined: mapped automatically. Bind overrides it.") : QString());
}

void LoopView::addMoves() {
    // The keyboard's way to drag.
    const auto add = [this](const QString& iconName, const QString& text, const QKeySequence& keys, auto targetOf) {
        const auto step = [this, targetOf] {
            const QModelIndex current = tree_->currentIndex().siblingAtColumn(0);
            return LoopModel::stepForDrop(current, targetOf(current));
        };
        QAction* action = addTool(iconName, text, keys, [this, step] { document_.advisor().propose(step()); });
        const auto enable = [action, step] { action->setEnabled(!step().isEmpty()); };
        connect(tree_->selectionModel(), &QItemSelectionModel::currentChanged, this, enable);
        enable();
    };
    add("up", tr("Move Loop Outward"), QKeySequence("Ctrl+Up"), [](const QModelIndex& loop) { return loop.parent(); });
    add("down", tr("Move Loop Inward"), QKeySequence("Ctrl+Down"),
        [this](const QModelIndex& loop) { return firstLoopFrom(model_->index(0, 0, loop)); });
    add("step-fuse", tr("Fuse with Next Loop"), QKeySequence("Ctrl+J"),
        [](const QModelIndex& loop) { return firstLoopFrom(loop.siblingAtRow(loop.row() + 1)); });
}

void LoopView::followSelection() {
    const QModelIndex index = model_->indexOf(selection_.loop());
    if (index.isValid() && index != tree_->currentIndex().siblingAtColumn(0))
        tree_->setCurrentIndex(index);
}

void LoopView::point(const QModelIndex& index) {
    const std::string loop = LoopModel::loopOf(index);
    selection_.setHighlight(
        index.isValid() && loop.empty()
            ? Highlight{.statement = index.siblingAtColumn(0).data(LoopModel::StatementRole).toInt()}
            : Highlight::ofLoop(document_.program(), loop));
}

void LoopView::openMenu(const QPoint& point) {
    const std::string loop = LoopModel::loopOf(tree_->indexAt(point));
    if (loop.empty())
        return;
    auto* menu = new StepMenu(document_, loop, this);
    menu->addSeparator();
    menu->addActions(actions());
    menu->popup(tree_->viewport()->mapToGlobal(point));
}

bool LoopView::eventFilter(QObject* watched, QEvent* event) {
    const bool onRows = watched == tree_->viewport();
    const QPoint current = tree_->visualRect(tree_->currentIndex()).center();
    if (event->type() == QEvent::MouseMove && onRows) {
        point(tree_->indexAt(static_cast<QMouseEvent*>(event)->pos()));
    } else if (event->type() == QEvent::Leave && onRows) {
        point({});
    } else if (event->type() == QEvent::FocusIn && !onRows && !tree_->selectionModel()->hasSelection()) {
        // For the keyboard, which needs a loop to start from.
        if (static_cast<QFocusEvent*>(event)->reason() != Qt::MouseFocusReason)
            tree_->setCurrentIndex(firstLoopFrom(model_->index(0, 0)));
    } else if (event->type() == QEvent::ContextMenu) {
        openMenu(onRows ? static_cast<QContextMenuEvent*>(event)->pos() : current);
        return true;
    } else if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Return) {
        openMenu(current);
        return true;
    }
    return false;
}

void LoopView::restyle() {
    model_->rebuild();
}

} // namespace loopscope::views
