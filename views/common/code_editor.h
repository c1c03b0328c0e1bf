// QScintilla set up for C in the theme's colours, with the marks that the source and the generated code share.
// Lines count from 0 here, and positions are bytes of UTF-8.
#pragma once

#include <Qsci/qsciscintilla.h>

namespace loopscope {
struct Kernel;
}

namespace loopscope::views {

class CodeEditor : public QsciScintilla {
    Q_OBJECT
public:
    /// An offered line has an arrow in the margin, to be clicked.
    enum class Mark { Changed, Highlighted, Error, Offered };

    CodeEditor();

    std::string contents() const { return text().toStdString(); }
    /// Replaces only the part that differs, so that the view stays where it is. Gives where that part ends.
    std::size_t setContents(const std::string& contents);

    /// Marks these lines and no others.
    void setMarked(Mark mark, const std::vector<int>& marked);
    std::vector<int> marked(Mark mark) const;

    /// The colour of a loop's counter, for a word on a line; invalid if it is none.
    using CounterColor = std::function<QColor(std::string_view word, int line)>;
    /// Colours the counters and the kernel's arrays in a range of lines, and nothing outside it.
    void colorNames(const Kernel* kernel, int firstLine, int lastLine, const CounterColor& counterColor);

    /// Underlines the word at that byte of the line, and writes the reason below it.
    void showError(int line, int column, const QString& reason);
    void clearError();

    /// Takes up the theme in force.
    void restyle();
    /// The middle of a line's first character, in the viewport.
    QPoint pointOfLine(int line) const;
    /// The middle of the margin that holds a line's marks.
    QPoint pointOfMark(int line) const;

signals:
    /// -1 for no line.
    void hovered(int line);
    void offerTaken(int line);
    void menuWanted(int line, const QPoint& place);

protected:
    bool viewportEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    long send(unsigned int command, long first = 0, long second = 0) const;
    int lineUnder(const QPoint& point) const;
    void annotateError();
    void fill(int indicator, long begin, long length, const QColor& color = {});
    void clearIndicator(int indicator);
    void fitLineNumbers();

    QString reason_; ///< For the marked error.
};

} // namespace loopscope::views
