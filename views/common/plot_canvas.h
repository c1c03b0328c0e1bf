// What heat maps and line plots share. Each shows a grid of spots that the mouse and the arrow keys can reach; it
// scrolls where it has too little room, explains itself in tool tips, and can be saved as a picture or a table.
#pragma once

#include <QAbstractScrollArea>

#include <functional>
#include <optional>

namespace loopscope::views {

class PlotCanvas : public QAbstractScrollArea {
    Q_OBJECT
public:
    struct Spot {
        int row = 0;
        int column = 0;
        bool operator==(const Spot&) const = default;
    };

    PlotCanvas();

    /// The contents of a file of that suffix: svg, csv, or else png.
    QByteArray exported(const QString& suffix) const;
    /// For View::saveContents.
    static QStringList fileFilters();

    /// In the viewport's coordinates.
    QPoint pointOf(Spot spot) const;
    QString tipAt(QPoint point) const;

signals:
    /// By a click, or by Enter.
    void activated(int row, int column);

protected:
    /// What the canvas needs to know of the figure on it.
    struct Outline {
        int rows = 0;
        int columns = 0;
        QSize least; ///< Below this, it scrolls.
        QSize saved; ///< Of a picture file.
        QString title;
        QString placeholder; ///< Shown while there are no spots.
        std::vector<QStringList> table;
    };
    void setOutline(Outline outline);

    /// `cursor` is the spot under the mouse or the keyboard, if any.
    virtual void paint(QPainter& painter, QSize size, std::optional<Spot> cursor) const = 0;
    virtual QPoint middleOf(Spot spot, QSize size) const = 0;
    virtual std::optional<Spot> spotAt(QPoint point, QSize size) const = 0;
    virtual QString tipOf(Spot spot) const = 0;

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    bool isEmpty() const { return outline_.rows == 0 || outline_.columns == 0; }
    QSize sheet() const { return viewport()->size().expandedTo(outline_.least); }
    QPoint scrolled() const;
    std::optional<Spot> spotUnder(QPoint point) const;
    void paintSheet(QPainter& painter, QSize size, std::optional<Spot> cursor) const;
    void fitScrollBars();
    void moveCursor(std::optional<Spot> spot);

    Outline outline_;
    std::optional<Spot> cursor_;
};

/// The contents of a picture file of that suffix: svg, or else png.
QByteArray pictureFile(const QString& suffix, QSize size, const QString& title,
                       const std::function<void(QPainter&)>& paint);

} // namespace loopscope::views
