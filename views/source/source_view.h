// The user's file, editable, with what cannot be read marked in place. Another loop nest is picked from a list,
// or by the arrow beside it; what was inferred around a bare nest is shown below.
#pragma once

#include "common/view.h"
#include "document/selection.h"
#include "document/worker.h"
#include "frontend/frontend.h"

#include <QElapsedTimer>

class QComboBox;
class QPushButton;

namespace loopscope::views {

class CodeEditor;
class Note;

class SourceView : public View {
    Q_OBJECT
public:
    SourceView(Document& document, Selection& selection);

    CodeEditor& editor() const { return *editor_; }

protected:
    void restyle() override;

private:
    void sendText();
    void takeText();
    void decorate();
    void showFailure();
    void offerIncludeFolder();
    void showInferred();
    void findNests();
    void listFunctions();
    void offerNests();
    /// Another nest than the chosen one around a line (from 0); null if there is none.
    const NestCandidate* otherNestAt(int line) const;
    void explore(const std::string& function);
    void highlight();
    void openMenu(int line, const QPoint& place);
    /// Null unless it was read from the very text that the editor holds.
    const Kernel* kernel() const;
    /// The innermost around a line (from 0), or -1.
    int loopAt(int line) const;
    Highlight highlightAt(int line) const;

    CodeEditor* editor_;
    Note* note_;
    Note* inferred_;
    QPushButton* adopt_;
    QComboBox* functions_;
    std::vector<NestCandidate> nests_;
    bool taking_ = false;
    int typing_ = 0; ///< The gesture.
    QElapsedTimer sinceTyping_;
    std::string revealed_; ///< The function that was last scrolled to.
    std::string listed_;   ///< What the picker was filled from.
    Worker lister_;
};

} // namespace loopscope::views
