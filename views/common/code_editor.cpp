#include "common/code_editor.h"

#include "common/theme.h"
#include "ir/letters.h"

#include <QContextMenuEvent>
#include <QScrollBar>
#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexercpp.h>
#include <Qsci/qscistyle.h>

namespace loopscope::views {
namespace {

// Indicators below 8 belong to the lexer.
constexpr int counterIndicator = 8;
constexpr int arrayIndicator = 9;
constexpr int errorIndicator = 10;
// Each Mark is the marker of its number. A changed line has a bar as well, as colour alone will not do.
constexpr int changeBarMarker = 4;
constexpr int errorDotMarker = 5;
constexpr int errorStyle = 200;

class Lexer : public QsciLexerCPP {
public:
    using QsciLexerCPP::QsciLexerCPP;

    const char* keywords(int set) const override {
        // The second set is for C, OpenCL C and GLSL.
        static const std::string more = [] {
            std::string words = "restrict __restrict size_t kernel __kernel global __global local __local constant "
                                "__constant __private read_only __read_only write_only __write_only image2d_t "
                                "sampler_t barrier uchar ushort uint ulong half layout buffer shared uniform readonly "
                                "writeonly";
            for (const char* type : {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half",
                                     "float", "double", "vec", "ivec", "uvec"})
                for (const int lanes : {2, 3, 4, 8, 16})
                    words += std::string(" ") + type + std::to_string(lanes);
            return words;
        }();
        return set == 2 ? more.c_str() : QsciLexerCPP::keywords(set);
    }
    void refreshProperties() override {
        QsciLexerCPP::refreshProperties();
        // It cannot know which macros are defined, so it must not grey out branches.
        emit propertyChanged("lexer.cpp.track.preprocessor", "0");
    }
};

bool isWordByte(char byte) {
    return isWordLetter(byte) || byte == '@' || isBeyondAscii(byte);
}

bool isInsideCharacter(const std::string& text, std::size_t at) {
    return at < text.size() && (text[at] & 0xC0) == 0x80;
}

} // namespace

CodeEditor::CodeEditor() {
    setUtf8(true);
    setEolMode(EolUnix);
    setLexer(new Lexer(this));
    setFrameShape(NoFrame);
    setTabWidth(4);
    setIndentationWidth(2);
    setIndentationsUseTabs(false);
    setAutoIndent(true);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setExtraAscent(1);
    setExtraDescent(1);
    setMarginType(0, NumberMargin);
    setMarginWidth(1, 14);
    setMarginSensitivity(1, true);
    setAnnotationDisplay(AnnotationStandard);
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, &CodeEditor::annotateError);
    setMinimumSize(120, 60);
    // Dropped files are for the window, and undo is for the document.
    setAcceptDrops(false);
    viewport()->setAcceptDrops(false);
    send(SCI_SETUNDOCOLLECTION, 0);
    for (const auto command :
         {QsciCommand::Undo, QsciCommand::Redo, QsciCommand::LineCut, QsciCommand::LineTranspose}) {
        standardCommands()->find(command)->setKey(0);
        standardCommands()->find(command)->setAlternateKey(0);
    }

    for (const Mark mark : {Mark::Changed, Mark::Highlighted, Mark::Error})
        markerDefine(Background, static_cast<int>(mark));
    markerDefine(LeftRectangle, changeBarMarker);
    markerDefine(Circle, errorDotMarker);
    markerDefine(RightTriangle, static_cast<int>(Mark::Offered));
    setMarginMarkerMask(1, (1 << changeBarMarker) | (1 << errorDotMarker) | (1 << static_cast<int>(Mark::Offered)));
    indicatorDefine(TextColorIndicator, counterIndicator);
    indicatorDefine(RoundBoxIndicator, arrayIndicator);
    indicatorDefine(SquiggleIndicator, errorIndicator);
    constexpr int colorFromValue = 1; // SC_INDICFLAG_VALUEFORE, which QScintilla misspells.
    for (const int indicator : {counterIndicator, arrayIndicator})
        send(SCI_INDICSETFLAGS, indicator, colorFromValue);
    send(SCI_INDICSETALPHA, arrayIndicator, 85);
    send(SCI_INDICSETOUTLINEALPHA, arrayIndicator, 85);
    setIndicatorDrawUnder(true, arrayIndicator);

    connect(this, &QsciScintilla::linesChanged, this, &CodeEditor::fitLineNumbers);
    connect(this, &QsciScintillaBase::SCN_ZOOM, this, &CodeEditor::fitLineNumbers);
    connect(this, &QsciScintilla::marginClicked, this, [this](int /*margin*/, int line) {
        if (std::ranges::count(marked(Mark::Offered), line) > 0)
            emit offerTaken(line);
    });
    restyle();
}

long CodeEditor::send(unsigned int command, long first, long second) const {
    return SendScintilla(command, static_cast<unsigned long>(first), second);
}

void CodeEditor::restyle() {
    const Colors& theme = colors();
    QsciLexer& syntax = *lexer();
    QFont bold = codeFont();
    bold.setBold(true);
    syntax.setDefaultPaper(theme.base);
    syntax.setDefaultColor(theme.text);
    syntax.setDefaultFont(codeFont());
    syntax.setPaper(theme.base);
    syntax.setColor(theme.text);
    syntax.setFont(codeFont());
    for (const int style : {Lexer::Keyword, Lexer::KeywordSet2}) {
        syntax.setColor(theme.keyword, style);
        syntax.setFont(bold, style);
    }
    for (const int style : {Lexer::Number, Lexer::DoubleQuotedString, Lexer::SingleQuotedString, Lexer::PreProcessor})
        syntax.setColor(theme.number, style);
    for (const int style : {Lexer::Comment, Lexer::CommentLine, Lexer::CommentDoc, Lexer::CommentLineDoc})
        syntax.setColor(theme.comment, style);
    SendScintilla(SCI_STYLESETBACK, STYLE_DEFAULT, theme.base);

    setMarginsFont(codeFont());
    setMarginsBackgroundColor(theme.base);
    setMarginsForegroundColor(theme.tint(theme.faint, 0.7F));
    setCaretForegroundColor(theme.text);
    setSelectionBackgroundColor(theme.selection);
    resetSelectionForegroundColor();
    setMarkerBackgroundColor(theme.tint(theme.good, 0.09F), static_cast<int>(Mark::Changed));
    setMarkerBackgroundColor(theme.highlight, static_cast<int>(Mark::Highlighted));
    setMarkerBackgroundColor(theme.tint(theme.error, 0.08F), static_cast<int>(Mark::Error));
    setMarkerBackgroundColor(theme.good, changeBarMarker);
    setMarkerBackgroundColor(theme.error, errorDotMarker);
    setMarkerForegroundColor(theme.error, errorDotMarker);
    setMarkerBackgroundColor(theme.accent, static_cast<int>(Mark::Offered));
    setMarkerForegroundColor(theme.accent, static_cast<int>(Mark::Offered));
    setIndicatorForegroundColor(theme.error, errorIndicator);
    fitLineNumbers();
}

void CodeEditor::fitLineNumbers() {
    setMarginWidth(0, QString::number(std::max(lines(), 10)) + "0");
}

std::size_t CodeEditor::setContents(const std::string& contents) {
    const std::string old = this->contents();
    std::size_t begin = std::ranges::mismatch(old, contents).in1 - old.begin();
    while (begin > 0 && isInsideCharacter(old, begin))
        --begin;
    std::size_t tail =
        std::mismatch(old.rbegin(), old.rend() - begin, contents.rbegin(), contents.rend() - begin).first -
        old.rbegin();
    while (tail > 0 && isInsideCharacter(old, old.size() - tail))
        --tail;
    if (old != contents) {
        const bool locked = isReadOnly();
        send(SCI_SETREADONLY, 0);
        send(SCI_SETTARGETRANGE, static_cast<long>(begin), static_cast<long>(old.size() - tail));
        SendScintilla(SCI_REPLACETARGET, static_cast<uintptr_t>(contents.size() - tail - begin),
                      contents.data() + begin);
        send(SCI_SETREADONLY, locked ? 1 : 0);
        setScrollWidth(1);
        // Where both tabs and runs of spaces indent, only the classic width lines them up.
        setTabWidth(contents.find("\n    ") == std::string::npos ? 4 : 8);
    }
    return contents.size() - tail;
}

void CodeEditor::setMarked(Mark mark, const std::vector<int>& marked) {
    std::vector<int> markers{static_cast<int>(mark)};
    if (mark == Mark::Changed || mark == Mark::Error)
        markers.push_back(mark == Mark::Changed ? changeBarMarker : errorDotMarker);
    for (const int marker : markers) {
        markerDeleteAll(marker);
        for (const int line : marked)
            markerAdd(line, marker);
    }
}

std::vector<int> CodeEditor::marked(Mark mark) const {
    std::vector<int> found;
    for (int line = 0; line < lines(); ++line)
        if ((markersAtLine(line) & (1U << static_cast<int>(mark))) != 0)
            found.push_back(line);
    return found;
}

void CodeEditor::fill(int indicator, long begin, long length, const QColor& color) {
    send(SCI_SETINDICATORCURRENT, indicator);
    send(SCI_SETINDICATORVALUE, SC_INDICVALUEBIT | (color.blue() << 16) | (color.green() << 8) | color.red());
    send(SCI_INDICATORFILLRANGE, begin, length);
}

void CodeEditor::clearIndicator(int indicator) {
    send(SCI_SETINDICATORCURRENT, indicator);
    send(SCI_INDICATORCLEARRANGE, 0, length());
}

void CodeEditor::colorNames(const Kernel* kernel, int firstLine, int lastLine, const CounterColor& counterColor) {
    clearIndicator(counterIndicator);
    clearIndicator(arrayIndicator);
    if (kernel == nullptr)
        return;
    const Colors& theme = colors();
    const std::string all = contents();
    for (int line = firstLine; line <= std::min(lastLine, lines() - 1); ++line) {
        const long end = send(SCI_GETLINEENDPOSITION, line);
        for (long at = send(SCI_POSITIONFROMLINE, line); at < end && all.compare(at, 2, "//") != 0; ++at) {
            const long begin = at;
            while (at < end && isWordByte(all[at]))
                ++at;
            if (at == begin)
                continue;
            const std::string word = all.substr(begin, at - begin);
            // A staged copy is named after its array.
            const std::string array = kernel->find(word) != nullptr ? word : word.substr(0, word.rfind("_tile"));
            if (const QColor counter = counterColor(word, line); counter.isValid())
                fill(counterIndicator, begin, at - begin, counter);
            else if (const QColor color = theme.ofArray(*kernel, array); color != theme.faint)
                fill(arrayIndicator, begin, at - begin, color);
        }
    }
}

void CodeEditor::showError(int line, int column, const QString& reason) {
    clearError();
    line = std::clamp(line, 0, lines() - 1);
    setMarked(Mark::Error, {line});
    const long begin = std::min(send(SCI_POSITIONFROMLINE, line) + column, send(SCI_GETLINEENDPOSITION, line));
    fill(errorIndicator, begin, std::max(send(SCI_WORDENDPOSITION, begin, 1) - begin, 1L));

    reason_ = reason;
    annotateError();
}

/// Scintilla neither wraps annotations nor keeps them in sight when the text scrolls sideways.
void CodeEditor::annotateError() {
    const std::vector<int> faulty = marked(Mark::Error);
    if (faulty.empty())
        return;
    const int characterWidth = QFontMetrics(codeFont()).horizontalAdvance('m');
    const qsizetype columns = std::max(20, ((viewport()->width() - marginWidth(0)) / characterWidth) - 4);
    QStringList wrapped{QString()};
    for (const QString& word : reason_.split(' ')) {
        if (!wrapped.last().isEmpty() && wrapped.last().size() + word.size() >= columns)
            wrapped << QString();
        wrapped.last() += ' ' + word;
    }
    const double spaceWidth = QFontMetricsF(codeFont()).horizontalAdvance(' ');
    const QString scrolledOff(qRound(horizontalScrollBar()->value() / spaceWidth), ' ');
    const Colors& theme = colors();
    annotate(faulty.front(), scrolledOff + wrapped.join('\n' + scrolledOff),
             QsciStyle(errorStyle, {}, theme.error, theme.tint(theme.error, 0.14F), codeFont()));
}

void CodeEditor::clearError() {
    setMarked(Mark::Error, {});
    clearIndicator(errorIndicator);
    clearAnnotations();
}

QPoint CodeEditor::pointOfLine(int line) const {
    const long position = send(SCI_GETLINEINDENTPOSITION, line);
    return {static_cast<int>(send(SCI_POINTXFROMPOSITION, 0, position)) + 3,
            static_cast<int>(send(SCI_POINTYFROMPOSITION, 0, position)) + (textHeight(line) / 2)};
}

QPoint CodeEditor::pointOfMark(int line) const {
    return {marginWidth(0) + (marginWidth(1) / 2), pointOfLine(line).y()};
}

int CodeEditor::lineUnder(const QPoint& point) const {
    const long shown = firstVisibleLine() + (point.y() / textHeight(0));
    const auto line = static_cast<int>(send(SCI_DOCLINEFROMVISIBLE, shown));
    return line < lines() ? line : -1;
}

bool CodeEditor::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::MouseMove)
        emit hovered(lineUnder(static_cast<QMouseEvent*>(event)->pos()));
    else if (event->type() == QEvent::Leave)
        emit hovered(-1);
    return QsciScintilla::viewportEvent(event);
}

void CodeEditor::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Mouse) {
        emit menuWanted(lineUnder(viewport()->mapFromGlobal(event->globalPos())), event->globalPos());
        return;
    }
    const auto line = static_cast<int>(send(SCI_LINEFROMPOSITION, send(SCI_GETCURRENTPOS)));
    emit menuWanted(line, viewport()->mapToGlobal(pointOfLine(line)));
}

} // namespace loopscope::views
