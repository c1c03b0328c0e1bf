#include "manual/manual_window.h"

#include "common/note.h"
#include "document/text.h"
#include "manual/page_view.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMouseEvent>
#include <QScreen>
#include <QSplitter>
#include <QToolBar>
#include <QTreeWidget>

namespace loopscope::views {
namespace {

constexpr int addressRole = Qt::UserRole;

} // namespace

ManualWindow::ManualWindow(Manual manual, QWidget* parent)
    : QWidget(parent, Qt::Window), manual_(std::move(manual)), search_(new QLineEdit), contents_(new QTreeWidget),
      hits_(new QListWidget), hitCount_(new Note), complaint_(new Note), page_(new PageView(manual_)) {
    setWindowTitle(tr("Manual"));
    auto* language = new Note;
    language->setObjectName("manualLanguage");
    complaint_->setObjectName("manualComplaint");
    complaint_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* reading = new QWidget;
    auto* column = new QVBoxLayout(reading);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeToolBar());
    column->addWidget(language);
    column->addWidget(complaint_);
    column->addWidget(page_, 1);
    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->addWidget(makeSide());
    halves->addWidget(reading);
    halves->setStretchFactor(1, 1);
    halves->setSizes({290, 830});
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(halves);
    resize(QSize(1120, 800).boundedTo(screen()->availableSize() - QSize(40, 60)));

    if (const QLocale::Language spoken = QLocale().language(); spoken != QLocale::English && spoken != QLocale::C)
        language->say(tr("The manual is in English only."));
    addAction(tr("Search"), QKeySequence::Find, this, [this] {
        search_->setFocus();
        search_->selectAll();
    });
    addAction(tr("Close"), QKeySequence::Cancel, this, [this] {
        if (search_->text().isEmpty())
            close();
        search_->clear();
    });
    connect(page_, &QTextBrowser::anchorClicked, this, &ManualWindow::follow);
    page_->setFocus();
}

QToolBar* ManualWindow::makeToolBar() {
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    const auto add = [&](const char* iconName, const QString& text, const QList<QKeySequence>& keys,
                         const std::function<void()>& act) {
        QAction* action = bar->addAction(icon(iconName), text, this, act);
        action->setShortcuts(keys);
        action->setToolTip(QString("%1 (%2)").arg(text, keys.front().toString(QKeySequence::NativeText)));
        return action;
    };
    back_ = add("page-back", tr("Back"), {QKeySequence("Alt+Left")}, [this] { travel(-1); });
    forward_ = add("page-forward", tr("Forward"), {QKeySequence("Alt+Right")}, [this] { travel(1); });
    back_->setEnabled(false);
    forward_->setEnabled(false);
    bar->addSeparator();
    add("zoom-out", tr("Smaller Text"), {QKeySequence("Ctrl+-")}, [this] { page_->setZoom(page_->zoom() - 1); });
    add("zoom-in", tr("Larger Text"), {QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")},
        [this] { page_->setZoom(page_->zoom() + 1); });
    add("reset", tr("Usual Text Size"), {QKeySequence("Ctrl+0")}, [this] { page_->setZoom(0); });
    return bar;
}

QWidget* ManualWindow::makeSide() {
    search_->setAccessibleName(tr("Search the manual"));
    search_->setPlaceholderText(tr("Search the manual"));
    contents_->setAccessibleName(tr("Contents"));
    contents_->setHeaderHidden(true);
    for (const Manual::Page& page : manual_.pages()) {
        QTreeWidgetItem* top = nullptr;
        for (const Manual::Section& section : page.sections) {
            auto* item = top == nullptr ? new QTreeWidgetItem(contents_) : new QTreeWidgetItem(top);
            item->setText(0, section.title);
            item->setToolTip(0, plainTip(section.title));
            item->setData(0, addressRole, section.address);
            item->setSizeHint(0, {0, fontMetrics().height() + 6});
            top = top == nullptr ? item : top;
        }
    }
    hits_->setAccessibleName(tr("Search results"));
    hits_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    hits_->setAlternatingRowColors(true);
    hits_->hide();
    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins(6, 6, 0, 6);
    column->addWidget(search_);
    column->addWidget(hitCount_);
    column->addWidget(contents_, 1);
    column->addWidget(hits_, 1);

    const auto visitItem = [this](const QTreeWidgetItem* item) {
        if (item != nullptr)
            visit(item->data(0, addressRole).toString());
    };
    connect(contents_, &QTreeWidget::currentItemChanged, this, visitItem);
    connect(contents_, &QTreeWidget::itemClicked, this, visitItem);
    connect(hits_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item == nullptr)
            return;
        visit(item->data(addressRole).toString());
        page_->revealMark(*manual_.sectionAt(address()));
    });
    connect(search_, &QLineEdit::textChanged, this, &ManualWindow::search);
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        if (hits_->count() > 0)
            hits_->setCurrentRow((hits_->currentRow() + 1) % hits_->count());
    });
    return side;
}

void ManualWindow::visit(const QString& address) {
    const Manual::Section* section = manual_.sectionAt(address);
    if (section == nullptr) {
        complaint_->say(
            manual_.pages().empty()
                ? tr("The manual is not in %1. Some systems leave out documentation when they install a package.")
                      .arg(manual_.folder())
                : tr("The manual has no page or section %1.").arg(address),
            &Colors::warning);
        return;
    }
    if (section->address != this->address()) {
        if (current_ >= 0)
            visits_[current_].topPosition = page_->topPosition();
        visits_.resize(++current_);
        visits_.push_back({section->address});
    }
    showVisit();
}

void ManualWindow::follow(const QUrl& link) {
    const QString target = Manual::resolve(page_->page()->path, link.toString());
    if (target.isEmpty())
        complaint_->say(tr("This link leads outside the manual, so it is not opened: %1").arg(link.toString()));
    else
        visit(target);
}

void ManualWindow::travel(int by) {
    visits_[current_].topPosition = page_->topPosition();
    current_ += by;
    showVisit();
    page_->scrollToPosition(visits_[current_].topPosition);
}

void ManualWindow::showVisit() {
    const Manual::Page& page = *manual_.pageAt(address());
    complaint_->say({});
    page_->showSection(page, *manual_.sectionAt(address()));
    setWindowTitle(tr("%1 – Manual").arg(page.sections.front().title));
    back_->setEnabled(current_ > 0);
    forward_->setEnabled(std::cmp_less(current_ + 1, visits_.size()));
    const QSignalBlocker quiet(contents_);
    for (QTreeWidgetItemIterator each(contents_); *each != nullptr; ++each)
        if ((*each)->data(0, addressRole) == address()) {
            contents_->setCurrentItem(*each);
            contents_->scrollToItem(*each);
        }
}

void ManualWindow::search() {
    const QStringList words = search_->text().simplified().split(' ', Qt::SkipEmptyParts);
    {
        const QSignalBlocker quiet(hits_);
        hits_->clear();
    }
    for (const Manual::Hit& hit : manual_.search(words)) {
        const Manual::Section& first = hit.page->sections.front();
        const QString title = hit.section == &first ? first.title : first.title + " ▸ " + hit.section->title;
        auto* item = new QListWidgetItem(title + '\n' + hit.excerpt, hits_);
        item->setData(addressRole, hit.section->address);
        item->setToolTip(plainTip(item->text()));
        item->setSizeHint({0, (2 * fontMetrics().height()) + 12});
    }
    contents_->setVisible(words.isEmpty());
    hits_->setVisible(!words.isEmpty());
    hitCount_->say(words.isEmpty() ? QString() : tr("Sections found: %1").arg(hits_->count()));
    page_->setMarkedWords(words);
}

void ManualWindow::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::BackButton && back_->isEnabled())
        travel(-1);
    else if (event->button() == Qt::ForwardButton && forward_->isEnabled())
        travel(1);
}

} // namespace loopscope::views
