#include "steps/step_list.h"

#include "common/row_drag.h"
#include "common/theme.h"
#include "document/document.h"
#include "steps/step_model.h"
#include "steps/step_numbers.h"

#include <QMouseEvent>
#include <QPainter>
#include <QSlider>
#include <QStyledItemDelegate>

namespace loopscope::views {
namespace {

/// Where the parts of a row go.
struct RowLayout {
    /// `below`: the sliders have a line each under the text.
    RowLayout(const QRect& row, std::size_t numbers, bool below = false) : line(lineHeight()), several(below) {
        const int figureWidth = QFontMetrics(smallFont()).horizontalAdvance("×0.00") + 14;
        const QRect first(row.left(), row.top(), row.width(), line);
        check = QRect(first.left() + 8, first.center().y() - 6, 14, 14);
        figure = first.adjusted(first.width() - figureWidth, 0, -6, 0);
        text = first.adjusted(28, 0, -figureWidth, 0);
        track = text;
        track.setLeft(text.right() - (text.width() * (several ? 60 : 42) / 100));
        if (numbers == 1 && !several)
            text.setRight(track.left() - 4);
    }

    static int lineHeight() { return QFontMetrics(codeFont()).height() + 10; }
    QRect slider(std::size_t number) const {
        return track.translated(0, several ? line * static_cast<int>(number + 1) : 0).adjusted(0, 3, 0, -3);
    }

    int line;
    bool several;
    QRect check, text, track, figure;
};

/// Whether a step's sliders need lines of their own: there are several, or its text is long.
bool slidersGoBelow(const Step* step) {
    constexpr std::size_t shortText = 14;
    if (step == nullptr)
        return false;
    // Without its digits, so that a slider stays where it is while it is dragged.
    const std::size_t letters =
        std::ranges::count_if(step->text(), [](char each) { return each != '-' && (each < '0' || each > '9'); });
    const std::size_t numbers = numbersOf(*step).size();
    return numbers > 1 || (numbers == 1 && letters > shortText);
}

class StepDelegate : public QStyledItemDelegate {
public:
    StepDelegate(const StepModel& model, QObject* parent) : QStyledItemDelegate(parent), model_(model) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
        const auto numbers = static_cast<int>(numbersAt(index).size());
        return {1, RowLayout::lineHeight() * (slidersGoBelow(model_.stepAt(index.row())) ? numbers + 1 : 1)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Colors& theme = colors();
        const std::vector<StepNumber> numbers = numbersAt(index);
        const RowLayout layout(option.rect, numbers.size(), slidersGoBelow(model_.stepAt(index.row())));
        const auto state = static_cast<StepModel::State>(index.data(StepModel::StateRole).toInt());
        const bool fails = state == StepModel::State::Fails;
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const Step* step = model_.stepAt(index.row());
        painter->save();
        if (fails || selected)
            painter->fillRect(option.rect, fails ? theme.tint(theme.error, 0.14F)
                                                 : theme.tint(theme.selection, option.widget->hasFocus() ? 1 : 0.6F));
        if (selected)
            painter->fillRect(option.rect.adjusted(0, 0, 3 - option.rect.width(), 0), theme.accent);
        if (step != nullptr) {
            QStyleOptionViewItem box = option;
            box.rect = layout.check;
            box.state =
                QStyle::State_Enabled | (state == StepModel::State::Disabled ? QStyle::State_Off : QStyle::State_On);
            option.widget->style()->drawPrimitive(QStyle::PE_IndicatorItemViewItemCheck, &box, painter, option.widget);
        }

        QFont font = codeFont();
        font.setStrikeOut(state == StepModel::State::Disabled);
        painter->setFont(font);
        const bool forced = step != nullptr && step->forced;
        const QColor ink = state != StepModel::State::Applies ? theme.faint : (forced ? theme.warning : theme.text);
        painter->setPen(fails ? theme.error : ink);
        write(*painter, layout.text, index.data().toString(), Qt::AlignLeft);
        painter->setFont(smallFont());
        painter->setPen(theme.faint);
        for (std::size_t number = 0; layout.several && number < numbers.size(); ++number) {
            const QRect slider = layout.slider(number);
            write(*painter, QRect(QPoint(layout.text.left(), slider.top()), slider.bottomLeft() - QPoint(6, 0)),
                  QString("%1 = %2").arg(numbers[number].name).arg(numbers[number].value), Qt::AlignRight);
        }

        const QString figure = fails ? "✗" : index.data(StepModel::FigureRole).toString();
        const QColor figureInk = figure == "✗" ? theme.error : theme.text;
        painter->setPen(theme.tint(figureInk, index.data(StepModel::StaleRole).toBool() ? 0.35F : 1));
        // A slider on the same line leaves no room for words.
        const bool isCrowded = !numbers.empty() && !layout.several;
        const bool fits = painter->fontMetrics().horizontalAdvance(figure) <= layout.figure.width() + 2;
        write(*painter, layout.figure.adjusted(-layout.figure.width(), 0, 0, 0), isCrowded && !fits ? "?" : figure,
              Qt::AlignRight);
        painter->restore();
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& /*index*/) const override {
        const QRect text = RowLayout(option.rect, 0).text;
        editor->setFont(codeFont());
        editor->setGeometry(QRect(text.topLeft() - QPoint(3, 0), QPoint(option.rect.right(), text.bottom())));
    }

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override {
        if (event->type() == QEvent::KeyPress)
            return QStyledItemDelegate::editorEvent(event, model, option, index);
        const auto* mouse = dynamic_cast<QMouseEvent*>(event);
        if (mouse == nullptr || mouse->button() != Qt::LeftButton || index.row() == 0 ||
            !RowLayout(option.rect, 0).check.adjusted(-4, -4, 4, 4).contains(mouse->pos()))
            return false;
        if (event->type() == QEvent::MouseButtonRelease)
            model->setData(index, index.data(Qt::CheckStateRole).toInt() == Qt::Checked ? Qt::Unchecked : Qt::Checked,
                           Qt::CheckStateRole);
        return true;
    }

private:
    std::vector<StepNumber> numbersAt(const QModelIndex& index) const {
        const Step* step = model_.stepAt(index.row());
        return step != nullptr ? numbersOf(*step) : std::vector<StepNumber>();
    }
    static void write(QPainter& painter, const QRect& rect, const QString& text, Qt::Alignment alignment) {
        painter.drawText(rect, alignment | Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(text, Qt::ElideMiddle, rect.width()));
    }

    const StepModel& model_;
};

/// Leaves the wheel to the list unless it has the focus, so that scrolling changes no step.
class Slider : public QSlider {
public:
    explicit Slider(QWidget* parent) : QSlider(Qt::Horizontal, parent) { setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override {
        if (hasFocus())
            QSlider::wheelEvent(event);
        else
            event->ignore();
    }
};

} // namespace

StepList::StepList(Document& document, StepModel& model)
    : document_(document), model_(model), drag_(new RowDrag(this)) {
    setModel(&model);
    setItemDelegate(new StepDelegate(model, this));
    setFrameShape(NoFrame);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    // After the model, which has listened for longer.
    connect(&document, &Document::edited, this, &StepList::followModel);
    connect(&document.activity(), &Activity::settled, this, &StepList::sendValue);
    connect(drag_, &RowDrag::dropped, this, [this](const QModelIndex& from, const QModelIndex& to) {
        document_.moveStep(from.row(), std::max(to.row(), 1));
    });
}

QSlider* StepList::slider(int row, std::size_t number) const {
    const auto found =
        std::ranges::find_if(knobs_, [&](const Knob& knob) { return knob.row == row && knob.number == number; });
    return found == knobs_.end() ? nullptr : found->slider;
}

void StepList::followModel() {
    std::erase_if(knobs_, [this](const Knob& knob) {
        const Step* step = model_.stepAt(knob.row);
        if (step != nullptr && knob.number < numbersOf(*step).size())
            return false;
        knob.slider->hide();
        knob.slider->deleteLater();
        return true;
    });
    for (int row = 1; row < model_.rowCount(); ++row)
        for (std::size_t number = 0; number < numbersOf(*model_.stepAt(row)).size(); ++number)
            if (slider(row, number) == nullptr)
                addKnob(row, number);

    moved_ = nullptr;
    for (Knob& knob : knobs_) {
        if (knob.slider->isSliderDown())
            continue;
        const Step& step = *model_.stepAt(knob.row);
        const StepNumber number = numbersOf(step)[knob.number];
        const QSignalBlocker quiet(knob.slider);
        knob.stops = sliderStops(step.description->parameters[number.argument], number.value);
        knob.slider->setRange(0, static_cast<int>(knob.stops.size()) - 1);
        knob.slider->setValue(static_cast<int>(std::ranges::find(knob.stops, number.value) - knob.stops.begin()));
        knob.slider->setAccessibleName(tr("%1 of step %2").arg(number.name).arg(knob.row));
        knob.slider->setAccessibleDescription(QString::number(number.value));
        knob.slider->setEnabled(document_.draft().history.entries[knob.row - 1].enabled);
    }
    doItemsLayout();
}

void StepList::addKnob(int row, std::size_t number) {
    auto* added = new Slider(viewport());
    added->setPageStep(1);
    added->show();
    knobs_.push_back({row, number, added});
    connect(added, &QSlider::sliderPressed, this, [this] { gesture_ = document_.newGesture(); });
    connect(added, &QSlider::sliderReleased, this, [this] {
        sendValue();
        gesture_ = 0;
    });
    connect(added, &QSlider::valueChanged, this, [this, added] {
        moved_ = added;
        // If every move cancelled the work on the last, a steady drag would never show anything.
        if (!added->isSliderDown() || !document_.activity().isBusy())
            sendValue();
    });
}

void StepList::sendValue() {
    const auto knob = std::ranges::find(knobs_, std::exchange(moved_, nullptr), &Knob::slider);
    if (knob == knobs_.end())
        return;
    Step step = *model_.stepAt(knob->row);
    const StepNumber number = numbersOf(step)[knob->number];
    const std::int64_t value = knob->stops[knob->slider->value()];
    if (std::exchange(step.arguments[number.argument].numbers[number.index], value) != value)
        document_.replaceStep(knob->row, {step}, gesture_);
}

void StepList::updateGeometries() {
    QListView::updateGeometries();
    for (const Knob& knob : knobs_) {
        if (const Step* step = model_.stepAt(knob.row)) {
            QRect row = visualRect(model_.index(knob.row));
            row.setWidth(viewport()->width());
            knob.slider->setGeometry(RowLayout(row, numbersOf(*step).size(), slidersGoBelow(step)).slider(knob.number));
        }
    }
}

void StepList::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    if (!drag_->target().isValid())
        return;
    // Where the dragged step will go.
    const QRect row = visualRect(drag_->target());
    const bool above = drag_->target().row() > 0 && drag_->target().row() < currentIndex().row();
    QPainter(viewport()).fillRect(row.left(), above ? row.top() - 1 : row.bottom(), row.width(), 2, colors().accent);
}

} // namespace loopscope::views
