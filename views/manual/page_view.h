// One page of the manual, set in the theme's colours at some zoom. It loads nothing but the manual's own pictures.
#pragma once

#include "manual/manual.h"

#include <QTextBrowser>

namespace loopscope::views {

class PageView : public QTextBrowser {
    Q_OBJECT
public:
    explicit PageView(const Manual& manual);

    /// Null until one is shown.
    const Manual::Page* page() const { return page_; }
    void showSection(const Manual::Page& page, const Manual::Section& section);
    /// Where in the text the top of the view is. Unlike the scroll bar's value, it outlasts a zoom.
    int topPosition() const;
    void scrollToPosition(int position);
    /// Marks these words on this page and later ones.
    void setMarkedWords(const QStringList& words);
    /// Scrolls on to the first marked word of a section, if that is out of sight.
    void revealMark(const Manual::Section& section);

    int zoom() const { return zoom_; }
    /// In steps of a tenth, from the application's font.
    void setZoom(int steps);

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void typeset();
    void retypeset();
    void fitPictures();
    void markWords();

    const Manual& manual_;
    const Manual::Page* page_ = nullptr;
    QStringList words_;
    int zoom_ = 0;
    int wheelAngle_ = 0; ///< What a touchpad has turned towards the next step of zoom.
};

} // namespace loopscope::views
