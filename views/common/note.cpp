#include "common/note.h"

#include "document/code_spans.h"

#include <QPainter>

namespace loopscope::views {

Note::Note() {
    setWordWrap(true);
    setFont(smallFont());
    setContentsMargins(8, 4, 8, 4);
    setMinimumWidth(1);
    hide();
}

void Note::say(const QString& words, QColor Colors::* tone) {
    tone_ = tone;
    const bool quotesCode = hasCodeSpans(words);
    setTextFormat(quotesCode ? Qt::RichText : Qt::PlainText);
    setText(quotesCode ? htmlWithCodeSpans(words).replace('\n', "<br>") : words);
    setVisible(!words.isEmpty());
    update();
}

void Note::paintEvent(QPaintEvent* event) {
    QPainter(this).fillRect(rect(), colors().tint(colors().*tone_, 0.14F));
    QLabel::paintEvent(event);
}

} // namespace loopscope::views
