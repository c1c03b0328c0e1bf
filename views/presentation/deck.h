// What a presentation goes through: slides, each with a title, some text and one picture.
#pragma once

#include <QObject>

namespace loopscope::views {

struct Slide {
    QString title; ///< This and the text are Markdown.
    QString text;
    QString viewId;
    int number = 1;
    int count = 1;
    bool asks = false; ///< A digit answers it.
};

class Deck : public QObject {
    Q_OBJECT
public:
    virtual Slide slide() const = 0;
    virtual void next() = 0;
    virtual void previous() = 0;
    /// From 0.
    virtual void jumpTo(int index) = 0;
    virtual void choose(int /*choice*/) {}

signals:
    void changed();
};

} // namespace loopscope::views
