#include "gallery/gallery_dialog.h"

#include "common/code_editor.h"
#include "common/note.h"
#include "document/text.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QRegularExpression>
#include <QScreen>
#include <QSplitter>
#include <QSyntaxHighlighter>
#include <QTreeWidget>

namespace loopscope::views {
namespace {

constexpr int exhibitRole = Qt::UserRole;
constexpr int mostWays = 4;

class StepHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override {
        static const QRegularExpression token(R"((#.*)|(^\w+)|\b\d+\b)");
        for (const QRegularExpressionMatch& match : token.globalMatch(line)) {
            const bool isName = match.hasCaptured(2);
            QTextCharFormat format;
            format.setForeground(isName ? colors().keyword
                                        : (match.hasCaptured(1) ? colors().comment : colors().number));
            format.setFontWeight(isName ? QFont::Bold : QFont::Normal);
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), format);
        }
    }
};

QWidget* captioned(const QString& caption, QWidget* contents) {
    auto* frame = new QFrame;
    frame->setFrameShape(QFrame::StyledPanel);
    auto* label = new QLabel(caption);
    label->setMargin(4);
    contents->setAccessibleName(caption);
    auto* column = new QVBoxLayout(frame);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(label);
    column->addWidget(contents, 1);
    return frame;
}

} // namespace

GalleryDialog::GalleryDialog(Document& document, std::function<bool()> mayDiscard, QWidget* parent)
    : QDialog(parent), document_(document), mayDiscard_(std::move(mayDiscard)), search_(new QLineEdit),
      list_(new QTreeWidget), noMatch_(new Note), preview_(new QWidget), title_(new QLabel), description_(new QLabel),
      ways_(new QButtonGroup(this)), source_(new CodeEditor), steps_(new QPlainTextEdit),
      highlighter_(new StepHighlighter(steps_->document())) {
    setWindowTitle(tr("Example Gallery"));
    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->addWidget(makeList());
    halves->addWidget(makePreview());
    halves->setStretchFactor(1, 1);
    halves->setSizes({390, 770});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    open_ = buttons->button(QDialogButtonBox::Open);
    auto* column = new QVBoxLayout(this);
    column->addWidget(halves, 1);
    column->addWidget(buttons);
    open_->setDefault(true);
    resize(QSize(1180, 680).boundedTo(screen()->availableSize() - QSize(40, 60)));

    // As shortcuts, because the editor would swallow Esc.
    addAction(tr("Close"), QKeySequence::Cancel, this, &QDialog::reject);
    addAction(tr("Search"), QKeySequence::Find, this, [this] { search_->setFocus(Qt::ShortcutFocusReason); });
    connect(buttons, &QDialogButtonBox::accepted, this, &GalleryDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(search_, &QLineEdit::textChanged, this, &GalleryDialog::filter);
    connect(list_, &QTreeWidget::currentItemChanged, this, &GalleryDialog::showExhibit);
    connect(list_, &QTreeWidget::itemDoubleClicked, this, [this](const QTreeWidgetItem* item) {
        if (item->parent() != nullptr)
            accept();
    });
    connect(ways_, &QButtonGroup::idToggled, this, &GalleryDialog::showSteps);
    filter();
}

QWidget* GalleryDialog::makeList() {
    search_->setObjectName("gallerySearch");
    search_->setAccessibleName(tr("Search the examples"));
    search_->setPlaceholderText(tr("Search titles, code and steps"));
    search_->installEventFilter(this);
    list_->setAccessibleName(tr("Examples"));
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setItemsExpandable(false);
    list_->setIndentation(12);
    QFont bold = font();
    bold.setBold(true);
    for (const ExampleTexts::Theme& theme : ExampleTexts::themes()) {
        auto* heading = new QTreeWidgetItem(list_, {theme.title});
        heading->setFlags(Qt::ItemIsEnabled);
        heading->setFont(0, bold);
        heading->setSizeHint(0, {0, fontMetrics().height() + 14});
        for (const ExampleTexts::Entry& entry : theme.entries) {
            auto* item = new QTreeWidgetItem(heading, {entry.title()});
            item->setData(0, exhibitRole, static_cast<int>(exhibits_.size()));
            item->setData(0, Qt::AccessibleDescriptionRole, entry.description);
            item->setToolTip(0, plainTip(entry.title()));
            item->setSizeHint(0, {0, fontMetrics().height() + 6});
            exhibits_.emplace_back(entry, theme.title);
        }
    }
    list_->expandAll();
    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->addWidget(search_);
    column->addWidget(noMatch_);
    column->addWidget(list_, 1);
    return side;
}

QWidget* GalleryDialog::makePreview() {
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.35);
    large.setBold(true);
    title_->setFont(large);
    title_->setObjectName("exampleTitle");
    for (QLabel* label : {title_, description_}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
    }
    // The code stays in its place from one example to the next.
    description_->setMinimumHeight(2 * fontMetrics().lineSpacing());
    description_->setAlignment(Qt::AlignTop);
    auto* column = new QVBoxLayout(preview_);
    column->setContentsMargins(8, 0, 0, 0);
    column->addWidget(title_);
    column->addWidget(description_);
    auto* row = new QHBoxLayout;
    column->addLayout(row);
    row->setSpacing(16);
    for (int way = 0; way < mostWays; ++way) {
        auto* button = new QRadioButton;
        ways_->addButton(button, way);
        row->addWidget(button);
    }
    row->addStretch();
    source_->setReadOnly(true);
    steps_->setReadOnly(true);
    steps_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    steps_->setFrameShape(QFrame::NoFrame);
    steps_->setFont(codeFont());
    steps_->setPlaceholderText(tr("No steps: the kernel opens as written."));
    auto* code = new QSplitter;
    code->setChildrenCollapsible(false);
    code->addWidget(captioned(tr("Source"), source_));
    code->addWidget(captioned(tr("Steps"), steps_));
    code->setSizes({450, 310});
    column->addWidget(code, 1);
    return preview_;
}

void GalleryDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    // The theme may have changed since it was last open.
    source_->restyle();
    highlighter_->rehighlight();
    search_->setFocus();
    search_->selectAll();
}

/// The list can be steered without leaving the search field.
bool GalleryDialog::eventFilter(QObject* watched, QEvent* event) {
    if (watched != search_ || event->type() != QEvent::KeyPress)
        return QDialog::eventFilter(watched, event);
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key != Qt::Key_Up && key != Qt::Key_Down)
        return false;
    QTreeWidgetItem* item = list_->currentItem();
    while (item != nullptr && (item == list_->currentItem() || item->parent() == nullptr))
        item = key == Qt::Key_Up ? list_->itemAbove(item) : list_->itemBelow(item);
    if (item != nullptr)
        list_->setCurrentItem(item);
    return true;
}

const Exhibit* GalleryDialog::chosen() const {
    const QTreeWidgetItem* item = list_->currentItem();
    // A heading stands for its first example.
    if (item != nullptr && item->parent() == nullptr)
        item = list_->itemBelow(item);
    return item == nullptr ? nullptr : &exhibits_[item->data(0, exhibitRole).toInt()];
}

void GalleryDialog::filter() {
    const QStringList words = search_->text().simplified().split(' ', Qt::SkipEmptyParts);
    QTreeWidgetItem* first = nullptr;
    QTreeWidgetItem* firstByTitle = nullptr;
    for (int theme = 0; theme < list_->topLevelItemCount(); ++theme) {
        QTreeWidgetItem* heading = list_->topLevelItem(theme);
        bool any = false;
        for (int row = 0; row < heading->childCount(); ++row) {
            QTreeWidgetItem* item = heading->child(row);
            const Exhibit& exhibit = exhibits_[item->data(0, exhibitRole).toInt()];
            item->setHidden(!exhibit.matches(words));
            if (item->isHidden())
                continue;
            any = true;
            if (first == nullptr)
                first = item;
            if (firstByTitle == nullptr && exhibit.title.contains(words.join(' '), Qt::CaseInsensitive))
                firstByTitle = item;
        }
        heading->setHidden(!any);
    }
    noMatch_->say(first == nullptr ? tr("No example has all of these words.") : QString());
    list_->setCurrentItem(firstByTitle != nullptr ? firstByTitle : first);
}

void GalleryDialog::showExhibit() {
    const Exhibit* exhibit = chosen();
    open_->setEnabled(exhibit != nullptr);
    preview_->setEnabled(exhibit != nullptr);
    title_->setText(exhibit != nullptr ? exhibit->title : QString());
    description_->setText(exhibit != nullptr ? exhibit->description : QString());
    source_->setText(exhibit != nullptr ? exhibit->source : QString());
    source_->setScrollWidth(1); // It only grows by itself.
    for (int way = 0; way < mostWays; ++way) {
        const bool exists = exhibit != nullptr && std::cmp_less(way, exhibit->ways.size());
        ways_->button(way)->setVisible(exists);
        ways_->button(way)->setText(exists ? exhibit->ways[way].label : QString());
    }
    ways_->button(0)->setChecked(true);
    showSteps();
}

void GalleryDialog::showSteps() {
    const Exhibit* exhibit = chosen();
    steps_->setPlainText(exhibit != nullptr ? exhibit->ways[ways_->checkedId()].steps : QString());
}

void GalleryDialog::accept() {
    const Exhibit* exhibit = chosen();
    if (exhibit == nullptr || !mayDiscard_())
        return;
    QDialog::accept();
    exhibit->ways[ways_->checkedId()].open(document_);
}

} // namespace loopscope::views
