#include "lessons/lesson_pane.h"

#include "common/note.h"
#include "common/theme.h"
#include "document/text.h"
#include "lessons/prose.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QScrollBar>
#include <QTextDocumentFragment>
#include <QToolButton>

namespace loopscope::views {
namespace {

QString plainOf(const QString& markdown) {
    return QTextDocumentFragment::fromMarkdown(markdown, QTextDocument::MarkdownNoHTML).toPlainText();
}

QLabel* wrappedLabel(bool bold) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    QFont font = label->font();
    font.setBold(bold);
    label->setFont(font);
    return label;
}

/// A button whose text wraps.
class ChoiceButton : public QPushButton {
public:
    explicit ChoiceButton(const QString& words) {
        QLabel* label = wrappedLabel(false);
        label->setText(words);
        label->setAttribute(Qt::WA_TransparentForMouseEvents);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(10, 5, 10, 5);
        row->addWidget(label);
        setAccessibleName(words);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    }

    QSize sizeHint() const override { return layout()->sizeHint(); }
};

} // namespace

LessonPane::LessonPane(LessonSession& session)
    : session_(session), title_(wrappedLabel(true)), pages_(new QComboBox), warning_(new Note), prose_(new Prose),
      asked_(wrappedLabel(true)), choices_(new QVBoxLayout), wandered_(new Note),
      comeBack_(new QPushButton(icon("reset"), tr("Back to the Lesson"))),
      previous_(new QPushButton(icon("back"), tr("Previous"))), next_(new QPushButton(icon("forward"), tr("Next"))) {
    setAccessibleName(tr("Lesson"));
    setMinimumWidth(260);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    pages_->setAccessibleName(tr("Page of the lesson"));
    pages_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    prose_->setAccessibleName(tr("Text of the lesson"));
    warning_->setObjectName("lessonWarning");
    comeBack_->setObjectName("backToLesson");

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 10, 8);
    column->setSpacing(8);
    column->addLayout(makeHead());
    column->addWidget(pages_);
    column->addWidget(warning_);
    column->addWidget(prose_, 1);
    column->addWidget(makeQuestion());
    column->addWidget(wandered_);
    column->addWidget(comeBack_);
    column->addLayout(makeFoot());

    connect(pages_, &QComboBox::activated, &session, &LessonSession::turnTo);
    connect(comeBack_, &QPushButton::clicked, this, [this] { session_.turnTo(session_.pageIndex()); });
    connect(&session, &LessonSession::changed, this, &LessonPane::follow);
    hide();
}

QSize LessonPane::sizeHint() const {
    constexpr int lettersInALine = 46;
    return {fontMetrics().horizontalAdvance('x') * lettersInALine, QWidget::sizeHint().height()};
}

QLayout* LessonPane::makeHead() {
    auto* close = new QToolButton;
    close->setIcon(icon("close"));
    close->setAutoRaise(true);
    close->setToolTip(tr("Close the lesson"));
    close->setAccessibleName(close->toolTip());
    connect(close, &QToolButton::clicked, &session_, &LessonSession::close);
    auto* row = new QHBoxLayout;
    row->addWidget(title_, 1);
    row->addWidget(close, 0, Qt::AlignTop);
    return row;
}

QWidget* LessonPane::makeQuestion() {
    auto* skip = new QPushButton(tr("Reveal without a Prediction"));
    skip->setFlat(true);
    connect(skip, &QPushButton::clicked, this, [this] { session_.answer({}); });
    question_ = new QWidget;
    auto* column = new QVBoxLayout(question_);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(asked_);
    column->addLayout(choices_);
    column->addWidget(skip);
    return question_;
}

QLayout* LessonPane::makeFoot() {
    next_->setObjectName("nextPage");
    connect(previous_, &QPushButton::clicked, this, [this] { session_.turnTo(session_.pageIndex() - 1); });
    connect(next_, &QPushButton::clicked, this, [this] { session_.turnTo(session_.pageIndex() + 1); });
    auto* row = new QHBoxLayout;
    row->addWidget(previous_);
    row->addStretch();
    row->addWidget(next_);
    return row;
}

void LessonPane::follow() {
    setVisible(session_.isOpen());
    if (!session_.isOpen())
        return;
    const lesson::Page& page = session_.page();
    const bool isRevealing = wasAsking_ && !session_.isAsking() && pages_->currentIndex() == session_.pageIndex();
    wasAsking_ = session_.isAsking();
    title_->setText(plainOf(toQt(session_.contents().title)));
    followPages();
    followQuestion();
    warning_->say(session_.warning(), &Colors::warning);

    QString text = session_.filled(page.text);
    if (page.question && !session_.isAsking())
        text += "\n\n#### " + session_.filled(page.question->text) + "\n\n" + session_.outcome();
    prose_->say(text);
    if (isRevealing) {
        next_->setFocus();
        // Once the question's room has gone to the text.
        QMetaObject::invokeMethod(
            prose_, [bar = prose_->verticalScrollBar()] { bar->setValue(bar->maximum()); }, Qt::QueuedConnection);
    }

    wandered_->say(
        session_.hasWandered() ? tr("You have left the lesson's state. The figures in its text are from before.") : "",
        &Colors::accent);
    comeBack_->setVisible(session_.hasWandered());
    previous_->setEnabled(session_.pageIndex() > 0);
    next_->setEnabled(session_.pageIndex() + 1 < session_.pageCount());
}

void LessonPane::followPages() {
    QStringList titles;
    for (const lesson::Page& page : session_.contents().pages)
        titles << QString("%1/%2  %3").arg(titles.size() + 1).arg(session_.pageCount()).arg(plainOf(toQt(page.title)));
    if (pages_->count() != titles.size() || pages_->itemText(session_.pageIndex()) != titles[session_.pageIndex()]) {
        pages_->clear();
        pages_->addItems(titles);
    }
    if (pages_->currentIndex() != session_.pageIndex())
        prose_->verticalScrollBar()->setValue(0);
    pages_->setCurrentIndex(session_.pageIndex());
}

void LessonPane::followQuestion() {
    question_->setVisible(session_.isAsking());
    const std::optional<lesson::Question>& question = session_.page().question;
    if (!question)
        return;
    asked_->setText(plainOf(session_.filled(question->text)));
    QStringList texts;
    for (const lesson::Choice& choice : question->choices)
        texts << plainOf(session_.filled(choice.text));
    if (std::exchange(choiceTexts_, texts) == texts)
        return;
    while (const std::unique_ptr<QLayoutItem> item{choices_->takeAt(0)})
        delete item->widget();
    QWidget* before = prose_;
    for (std::size_t index = 0; const QString& words : std::as_const(texts)) {
        auto* button = new ChoiceButton(words);
        button->setObjectName(QString("choice %1").arg(index + 1));
        connect(button, &QPushButton::clicked, this, [this, index] { session_.answer(index); });
        choices_->addWidget(button);
        setTabOrder(std::exchange(before, button), button);
        ++index;
    }
}

} // namespace loopscope::views
