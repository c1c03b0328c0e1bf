// Stands between the user and the history: it tries proposed steps before they enter it, and explains those that are
// refused, or no longer apply, in a notice with the repair as a button.
#pragma once

#include "document/draft.h"
#include "document/worker.h"

#include <deque>

namespace loopscope::views {

class Document;

struct Notice {
    enum class Tone { Info, Warning, Error };
    struct Remedy {
        QString label;
        std::function<void()> apply;
        /// It gives up safety, so it never has the keys that apply a repair.
        bool risky = false;
        /// It changes nothing, so it has keys of its own, and the notice stays.
        bool onlyShows = false;
    };
    enum class Search { None, UnderWay, Fruitless };
    Tone tone = Tone::Error;
    QString title;
    QString text;
    std::vector<Remedy> remedies;
    /// It does not rest on the draft, so an edit leaves it standing.
    bool lasting = false;
    /// The search for a repair. One that is found joins the remedies.
    Search search = Search::None;
};

class Advisor : public QObject {
    Q_OBJECT
public:
    explicit Advisor(Document& document);

    /// Adds the steps after the shown row if all of them apply. Proposals are tried in the order they are made.
    void propose(const std::vector<Step>& steps);
    void propose(const QString& text);
    /// The steps that the text spells, or nothing and a notice.
    std::optional<std::vector<Step>> parse(const QString& text);

    const std::optional<Notice>& notice() const { return notice_; }
    void announce(std::optional<Notice> notice);

signals:
    void noticeChanged();
    /// Proposed steps, as text, that did not enter the history.
    void turnedDown(const QString& text);

private:
    /// Puts steps in the place of a refused one.
    using Substitute = std::function<void(const std::vector<Step>&)>;
    void tryNext();
    void refuse(const std::vector<Step>& steps, std::size_t index, const VariantPtr& base, const Failure& failure);
    void explainReplay();
    void explain(Notice notice, const VariantPtr& base, const Step& step, const Failure& failure,
                 const Substitute& substitute);

    Document& document_;
    std::deque<std::vector<Step>> proposals_;
    std::optional<Notice> notice_;
    bool explained_ = false;
    Worker trier_;
    Worker repairer_;
};

} // namespace loopscope::views
