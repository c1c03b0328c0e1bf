// Shows device profiles as the text that they are, checks it while it is typed, and saves it among the user's own.
#pragma once

#include <QDialog>

#include <map>

class QLabel;
class QListWidget;
class QPlainTextEdit;

namespace loopscope::views {

class Document;
class Note;

class ProfileDialog : public QDialog {
    Q_OBJECT
public:
    /// It opens on the profile with that id, or else on the chosen one.
    ProfileDialog(Document& document, QWidget* parent, const std::string& id = {});

    /// Asks first if edits would be lost.
    void reject() override;

private:
    void addButtons();
    void fillList(const std::string& id);
    std::string currentId() const;
    void display();
    void check();
    bool save();
    bool store(const std::string& id, const std::string& text);
    /// Stores it under a name that the user gives.
    void add(const std::string& suggestedId, const std::string& text);
    void addFile();
    void remove();
    void use();
    /// Brings the document up to date with that file.
    void applyChange(const std::string& id);
    /// Asks about each unsaved edit. False if the user would rather stay.
    bool settleEdits();

    Document& document_;
    QListWidget* list_;
    QLabel* place_;
    QPlainTextEdit* editor_;
    Note* verdict_;
    QPushButton* save_ = nullptr;
    QPushButton* remove_ = nullptr;
    QPushButton* use_ = nullptr;
    std::string stored_; ///< The current profile's text, as it is kept.
    std::map<std::string, std::string> unsaved_;
};

} // namespace loopscope::views
