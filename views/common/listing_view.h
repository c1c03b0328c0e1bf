// A view of one variant's generated code, for the selection's target, with the lines marked that differ from another
// variant's. Only the target on screen is generated, and the marks come after the text.
#pragma once

#include "common/view.h"
#include "document/draft.h"
#include "document/selection.h"
#include "document/worker.h"
#include "results/generated_code.h"

#include <QCache>

namespace loopscope::views {

class CodeEditor;
class Note;

class ListingView : public View {
    Q_OBJECT
public:
    ListingView(Document& document, Selection& selection);

    CodeEditor& editor() const { return *editor_; }

protected:
    /// Either may be null.
    void present(VariantPtr variant, VariantPtr against);
    void restyle() override;
    void showEvent(QShowEvent* event) override;

private:
    using CodePtr = std::shared_ptr<const Result<GeneratedCode>>;
    void fetch(Worker& worker, const VariantPtr& variant, const std::function<void(const CodePtr&)>& done);
    void refresh();
    void display(const CodePtr& code);
    void sayNotes();
    void colorNames();
    void highlight();
    void dimIfStale();
    void openMenu(int line, const QPoint& place);
    void save();
    Listing::Line lineAt(int line) const;

    CodeEditor* editor_;
    Note* note_;
    VariantPtr variant_;
    VariantPtr against_;
    /// What the editor holds.
    CodePtr code_;
    VariantPtr displayed_;
    QCache<QString, CodePtr> cache_{200};
    QString requested_; ///< The key of what the code depends on, besides the variant.
    Bench bench_;       ///< Used only by the assembler.
    Worker generator_;
    /// A compiler can take long, so the rest of the window does not wait for it.
    Worker assembler_;
    Worker marker_;
};

} // namespace loopscope::views
