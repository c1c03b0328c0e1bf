// Where steps are typed. It completes step names, and then whatever that step's parameters can take.
#pragma once

#include <QLineEdit>

class QStringListModel;

namespace loopscope::views {

class Document;

class StepInput : public QLineEdit {
    Q_OBJECT
public:
    explicit StepInput(Document& document);

    QCompleter& suggestions() const { return *completer_; }

signals:
    /// How the step being typed is written; empty if there is none.
    void usageChanged(const QString& usage);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void suggest(bool unasked);
    void complete(const QString& word);
    void submit();

    Document& document_;
    QStringListModel* words_;
    QCompleter* completer_;
};

} // namespace loopscope::views
