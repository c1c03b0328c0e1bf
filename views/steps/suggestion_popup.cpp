#include "steps/suggestion_popup.h"

#include "common/note.h"
#include "document/advisor.h"
#include "document/cache_study.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPainter>
#include <QScreen>
#include <QStyledItemDelegate>

namespace loopscope::views {
namespace {

constexpr int listWidth = 540;
constexpr int reasonRole = Qt::AccessibleDescriptionRole;

/// The steps, and the reason below them. Both wrap.
class SuggestionDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, colors().selection);
        QRect room = option.rect.marginsRemoved(margins);
        painter->setPen(colors().accent);
        painter->setFont(codeFont());
        painter->drawText(room, Qt::TextWordWrap, index.data().toString());
        room.setTop(room.top() + heightOf(index.data(), codeFont()) + gap);
        painter->setPen(colors().text);
        painter->setFont(option.font);
        painter->drawText(room, Qt::TextWordWrap, index.data(reasonRole).toString());
        painter->restore();
    }
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QSize(textWidth,
                     heightOf(index.data(), codeFont()) + gap + heightOf(index.data(reasonRole), option.font))
            .grownBy(margins);
    }

private:
    static int heightOf(const QVariant& text, const QFont& font) {
        return QFontMetrics(font).boundingRect(0, 0, textWidth, 0, Qt::TextWordWrap, text.toString()).height();
    }

    static constexpr QMargins margins{10, 8, 10, 8};
    static constexpr int textWidth = listWidth - margins.left() - margins.right();
    static constexpr int gap = 3;
};

} // namespace

SuggestionPopup::SuggestionPopup(Document& document, QWidget* anchor)
    : QFrame(anchor, Qt::Popup), document_(document), heading_(new Note), list_(new QListWidget) {
    setFrameShape(StyledPanel);
    setAccessibleName(tr("Suggestions"));
    heading_->setObjectName("suggestionHeading");
    heading_->setFixedWidth(listWidth);
    list_->setObjectName("suggestions");
    list_->setAccessibleName(tr("Suggested steps"));
    list_->setFrameShape(NoFrame);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setItemDelegate(new SuggestionDelegate(list_));
    list_->setMouseTracking(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(heading_);
    column->addWidget(list_);

    // Some styles also activate on a click, by which time it is hidden.
    const auto apply = [this](const QListWidgetItem* item) {
        if (isHidden())
            return;
        hide();
        document_.advisor().propose(item->text());
    };
    connect(list_, &QListWidget::itemClicked, this, apply);
    connect(list_, &QListWidget::itemActivated, this, apply);
    connect(list_, &QListWidget::itemEntered, list_, qOverload<QListWidgetItem*>(&QListWidget::setCurrentItem));
    connect(&document, &Document::shown, this, [this] {
        if (isVisible())
            open();
    });
}

void SuggestionPopup::open() {
    const VariantPtr variant = document_.shownVariant();
    const std::vector<Device> devices = document_.measurements().chosenDevices();
    list_->clear();
    worker_.cancel();
    if (variant == nullptr || document_.sourceFailure()) {
        heading_->say(tr("There is nothing to suggest until the source can be read."), &Colors::warning);
    } else if (devices.empty()) {
        heading_->say(tr("Tick a device to get suggestions for it."), &Colors::warning);
    } else {
        heading_->say(tr("Looking at the dependences and the caches…"));
        worker_.run(
            [variant, sizes = document_.sizes(), device = devices.front(), threads = document_.draft().running.threads,
             caches = document_.cacheStudy().caches()](const std::stop_token&) {
                return tune::suggest(variant->program, sizes, device, threads, caches);
            },
            [this, device = shortName(devices.front())](const auto& found) { list(found, device); });
    }
    place();
    show();
}

void SuggestionPopup::list(const Result<std::vector<tune::Suggestion>>& found, const QString& device) {
    if (!found)
        heading_->say(textOf(found.failure().message), &Colors::error);
    else if (found->empty())
        heading_->say(tr("The model sees no promising next step. Tune measures, and may still find one."));
    else
        heading_->say(tr("Next steps for %1: modelled, not measured. A click or Enter applies one.").arg(device));
    for (const tune::Suggestion& each : found ? *found : std::vector<tune::Suggestion>())
        (new QListWidgetItem(toQt(each.steps).join("; "), list_))->setData(reasonRole, textOf(each.reason));
    list_->setCurrentRow(0);
    place();
    if (isVisible())
        list_->setFocus();
}

void SuggestionPopup::place() {
    int listHeight = 0;
    for (int row = 0; row < list_->count(); ++row)
        listHeight += list_->sizeHintForRow(row);
    list_->setFixedSize(listWidth, listHeight);
    const int frame = 2 * frameWidth();
    setFixedSize(listWidth + frame, heading_->heightForWidth(listWidth) + listHeight + frame);
    const QRect room = parentWidget()->screen()->availableGeometry();
    const QPoint corner = parentWidget()->mapToGlobal(QPoint(0, -height()));
    move(std::max(room.left(), std::min(corner.x(), room.right() - width())), std::max(room.top(), corner.y()));
}

} // namespace loopscope::views
