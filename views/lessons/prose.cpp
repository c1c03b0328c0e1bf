#include "lessons/prose.h"

#include "common/theme.h"

#include <QEvent>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace loopscope::views {
namespace {

void styleWords(const QTextBlock& block) {
    // A new format may merge fragments, so they are listed first.
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        QTextCharFormat format = range.format;
        if (format.isImageFormat()) {
            format = {};
        } else if (format.isAnchor()) {
            format.setAnchor(false);
            format.clearProperty(QTextFormat::AnchorHref);
            format.clearForeground();
        } else if (format.fontFixedPitch() || format.fontFamilies().toStringList() == codeFont().families()) {
            format.clearProperty(QTextFormat::FontPointSize);
            format.clearProperty(QTextFormat::FontPixelSize);
            format.setForeground(colors().keyword);
        }
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(format);
    }
}

void styleParagraph(const QTextBlock& block, int line) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const bool isQuote = format.hasProperty(QTextFormat::BlockQuoteLevel);
    const bool goesOn =
        block.next().isValid() && ((isQuote && block.next().blockFormat().hasProperty(QTextFormat::BlockQuoteLevel)) ||
                                   (format.hasProperty(QTextFormat::BlockCodeFence) &&
                                    block.next().blockFormat().hasProperty(QTextFormat::BlockCodeFence)));
    format.setTopMargin(0);
    format.setBottomMargin(goesOn || cursor.currentTable() != nullptr ? 0 : line * 0.6);
    format.setLineHeight(112, QTextBlockFormat::ProportionalHeight);
    if (isQuote) {
        format.setLeftMargin(0);
        format.setRightMargin(0);
        format.setBackground(colors().tint(colors().accent, 0.14F));
    }
    cursor.setBlockFormat(format);
    if (QTextTable* table = cursor.currentTable()) {
        QTextTableFormat frame = table->format();
        frame.setBorderCollapse(true);
        frame.setBorderBrush(colors().line);
        frame.setCellPadding(3);
        frame.setBottomMargin(line * 0.6);
        table->setFormat(frame);
    }
}

} // namespace

Prose::Prose() {
    setFrameShape(NoFrame);
    setOpenLinks(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(0);
}

void Prose::say(const QString& markdown) {
    if (std::exchange(markdown_, markdown) != markdown)
        typeset();
}

void Prose::typeset() {
    const int scrolled = verticalScrollBar()->value();
    document()->setDefaultFont(font());
    // A list's numbers are drawn in its indent, which does not follow the font by itself.
    document()->setIndentWidth(fontMetrics().horizontalAdvance("00. "));
    document()->setMarkdown(markdown_, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                           QTextDocument::MarkdownNoHTML);
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        styleWords(block);
        styleParagraph(block, fontMetrics().height());
    }
    verticalScrollBar()->setValue(scrolled);
}

int Prose::heightAt(int width) const {
    const std::unique_ptr<QTextDocument> copy(document()->clone());
    copy->setDocumentMargin(0);
    copy->setTextWidth(width);
    return markdown_.isEmpty() ? 0 : static_cast<int>(copy->size().height()) + 2;
}

QVariant Prose::loadResource(int /*type*/, const QUrl& /*name*/) {
    // With no answer at all, Qt would read the file itself.
    QImage blank(1, 1, QImage::Format_ARGB32);
    blank.fill(Qt::transparent);
    return blank;
}

void Prose::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        typeset();
}

} // namespace loopscope::views
