#include "manual/page_view.h"

#include "common/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>
#include <QWheelEvent>

#include <cmath>

namespace loopscope::views {
namespace {

constexpr int pageMargin = 20;

bool isCode(const QTextBlock& block) {
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

QColor codeGround() {
    return colors().tint(colors().faint, 0.13F);
}

QTextCursor selectionOf(const QTextBlock& block, const QTextLayout::FormatRange& range) {
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + range.start);
    cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
    return cursor;
}

void styleWords(const QTextBlock& block, double points) {
    const int level = block.blockFormat().headingLevel();
    const double size = points * (level == 0 ? 1 : std::max(1.1, 2.2 - (0.4 * level)));
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        QTextCharFormat format = range.format;
        format.clearProperty(QTextFormat::FontSizeAdjustment);
        format.clearProperty(QTextFormat::FontPixelSize);
        format.setFontPointSize(size);
        if (isCode(block) || format.fontFixedPitch() || format.hasProperty(QTextFormat::FontFamilies)) {
            format.setFontFamilies({codeFont().family()});
            format.setFontPointSize(size * 0.92);
            if (!isCode(block) && level == 0)
                format.setBackground(codeGround());
        }
        if (!format.anchorHref().isEmpty()) {
            format.setForeground(colors().accent);
            format.setFontUnderline(true);
        }
        selectionOf(block, range).setCharFormat(format);
    }
}

void styleBlock(const QTextBlock& block, double points) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (cursor.currentTable() != nullptr) {
        format.setTopMargin(0);
        format.setBottomMargin(0);
    } else if (isCode(block)) {
        format.setBackground(codeGround());
        format.setNonBreakableLines(false);
        format.setTopMargin(isCode(block.previous()) ? 0 : points);
        format.setBottomMargin(isCode(block.next()) ? 0 : points);
    } else {
        format.setTopMargin(format.headingLevel() > 1 ? 1.8 * points : 0);
        format.setBottomMargin(block.textList() != nullptr ? 0.4 * points : 0.8 * points);
        format.setLineHeight(0.25 * points, QTextBlockFormat::LineDistanceHeight);
    }
    cursor.setBlockFormat(format);
}

void styleTable(QTextTable& table, double points) {
    QTextTableFormat format = table.format();
    format.setBorder(1);
    format.setBorderBrush(colors().line);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(points / 2);
    format.setTopMargin(points / 2);
    format.setBottomMargin(points);
    table.setFormat(format);
    for (int row = 0; row < table.rows(); ++row)
        for (int column = 0; column < table.columns(); ++column) {
            QTextTableCell cell = table.cellAt(row, column);
            QTextTableCellFormat look = cell.format().toTableCellFormat();
            look.setBorder(1);
            look.setBorderBrush(colors().line);
            look.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            if (row == 0)
                look.setBackground(codeGround());
            cell.setFormat(look);
        }
}

} // namespace

PageView::PageView(const Manual& manual) : manual_(manual) {
    setAccessibleName(tr("Page of the manual"));
    setOpenLinks(false);
    setFrameShape(NoFrame);
    // Or a picture that is fitted to the width could make the bar come and go.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
}

void PageView::showSection(const Manual::Page& page, const Manual::Section& section) {
    if (std::exchange(page_, &page) != &page)
        typeset();
    const QTextBlock heading = document()->findBlockByNumber(section.block);
    setTextCursor(QTextCursor(heading));
    scrollToPosition(heading.position());
}

int PageView::topPosition() const {
    return cursorForPosition({pageMargin, pageMargin / 2}).position();
}

void PageView::scrollToPosition(int position) {
    // Asking for the last block finishes the layout, and with it the range of the bar.
    document()->documentLayout()->blockBoundingRect(document()->lastBlock());
    QTextCursor cursor(document());
    cursor.setPosition(position);
    QScrollBar& bar = *verticalScrollBar();
    bar.setValue(position == 0 ? 0 : bar.value() + cursorRect(cursor).top() - (pageMargin / 4));
}

void PageView::typeset() {
    const double points = QApplication::font().pointSizeF() * std::pow(1.1, zoom_ + 1);
    setExtraSelections({});
    Manual::load(*page_, *document());
    document()->setDocumentMargin(pageMargin);
    QTextCursor whole(document());
    whole.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        styleBlock(block, points);
        styleWords(block, points);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame))
            styleTable(*table, points);
    whole.endEditBlock();
    fitPictures();
    markWords();
}

void PageView::retypeset() {
    if (page_ == nullptr)
        return;
    const int top = topPosition();
    typeset();
    scrollToPosition(top);
}

void PageView::fitPictures() {
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if (!range.format.isImageFormat())
                continue;
            QTextImageFormat picture = range.format.toImageFormat();
            const auto image = loadResource(QTextDocument::ImageResource, picture.name()).value<QImage>();
            picture.setWidth(std::min(image.width(), std::max(1, viewport()->width() - (2 * pageMargin) - 2)));
            // The document's own scaling drops pixels, which garbles a screenshot.
            document()->addResource(
                QTextDocument::ImageResource, picture.name(),
                image.scaledToWidth(qRound(picture.width() * devicePixelRatioF()), Qt::SmoothTransformation));
            selectionOf(block, range).setCharFormat(picture);
        }
}

QVariant PageView::loadResource(int type, const QUrl& name) {
    const QString file = page_ == nullptr || type != QTextDocument::ImageResource
                             ? QString()
                             : manual_.fileAt(Manual::resolve(page_->path, name.toString()));
    // Given nothing, the document would look for the file itself.
    return file.isEmpty() ? icon("warning").pixmap(pageMargin).toImage() : QImage(file);
}

void PageView::setMarkedWords(const QStringList& words) {
    words_ = words;
    markWords();
}

void PageView::markWords() {
    QTextCharFormat mark;
    mark.setBackground(colors().tint(colors().warning, 0.4F));
    QList<ExtraSelection> marks;
    for (const QString& word : std::as_const(words_))
        for (QTextCursor at = document()->find(word); !at.isNull(); at = document()->find(word, at))
            marks.append({at, mark});
    setExtraSelections(marks);
}

void PageView::revealMark(const Manual::Section& section) {
    const QTextCursor first =
        document()->find(words_.value(0), document()->findBlockByNumber(section.block).position());
    if (!first.isNull() && cursorRect(first).bottom() > viewport()->height())
        verticalScrollBar()->setValue(verticalScrollBar()->value() + cursorRect(first).top() -
                                      (viewport()->height() / 3));
}

void PageView::setZoom(int steps) {
    zoom_ = std::clamp(steps, -4, 12);
    retypeset();
}

void PageView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        retypeset();
}

void PageView::resizeEvent(QResizeEvent* event) {
    const int top = topPosition();
    QTextBrowser::resizeEvent(event);
    if (page_ == nullptr || event->size().width() == event->oldSize().width())
        return;
    fitPictures();
    scrollToPosition(top);
}

void PageView::wheelEvent(QWheelEvent* event) {
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        QTextBrowser::wheelEvent(event);
        return;
    }
    wheelAngle_ += event->angleDelta().y();
    if (const int steps = wheelAngle_ / QWheelEvent::DefaultDeltasPerStep; steps != 0)
        setZoom(zoom_ + steps);
    wheelAngle_ %= QWheelEvent::DefaultDeltasPerStep;
}

} // namespace loopscope::views
