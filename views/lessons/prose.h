// Shows Markdown from a file that anybody may have written: without HTML, pictures or links, so it fetches nothing.
#pragma once

#include <QTextBrowser>

namespace loopscope::views {

class Prose : public QTextBrowser {
    Q_OBJECT
public:
    Prose();

    /// The same text again changes nothing, and a changed one keeps its place.
    void say(const QString& markdown);
    /// The height that shows all of it at that width.
    int heightAt(int width) const;

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void changeEvent(QEvent* event) override;

private:
    void typeset();

    QString markdown_;
};

} // namespace loopscope::views
