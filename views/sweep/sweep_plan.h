// What can be swept in a document, and how a point of a sweep gets back into it.
#pragma once

#include "document/draft.h"
#include "tune/space.h"

namespace loopscope::views {

class Document;

/// Steps that a sweep brings along, as the history does not have them yet.
struct Addition {
    std::vector<Step> steps;
    int row = 0; ///< They go after it.
};

/// Something that can be a factor.
struct Candidate {
    QString label; ///< No two in a list have the same.
    QString values;
    tune::Factor::Kind kind = tune::Factor::Kind::StepNumber;
    std::string name; ///< Of a size or macro.
    /// A step's number is in this entry of the history, or else in step `place.step` of the addition.
    int entry = 0;
    std::shared_ptr<const Addition> addition;
    tune::NumberPlace place;
    QString fewValues;         ///< To begin with beside another factor; if empty, `values`.
    std::int64_t trips = 0;    ///< Of the loop whose iterations it counts, if it does.
    bool hasOwnValues = false; ///< The user gave `values`, so they follow neither the trips nor the other factors.
    bool isTyped = false;      ///< It comes from typed steps, and not from the list of what the document offers.
};

/// The numbers of the steps; new steps that unroll, vectorize, tile or strip; the macros, the sizes and the threads.
/// All have values to begin with.
std::vector<Candidate> candidatesOf(const Document& document);
/// The first whose loop is long enough for a factor to matter, or else the one with the longest. There must be one.
const Candidate& likeliestOf(const std::vector<Candidate>& candidates);
/// One for each range in the steps. A step that differs from one in the history only in its ranges stands for that one.
Result<std::vector<Candidate>> candidatesOf(const Document& document, const QString& rangedSteps);

class SweepPlan {
public:
    /// Sweeps the whole history over the candidates' values.
    static Result<SweepPlan> of(const Draft& draft, const std::vector<Candidate>& picked);

    const tune::Space& space() const { return space_; }
    /// Where a size is swept, the others have to stay as they were, or new defaults would be found for them.
    void keepSizes(Values sizes) { sizes_ = std::move(sizes); }

    /// Changes the document to this point, in one undoable edit.
    void adopt(Document& document, const tune::Point& point, const QString& name);
    /// Whether adopting the point would change nothing.
    bool isAt(const Draft& draft, const tune::Point& point) const;
    /// Whether the draft differs from the one that was swept in more than the factors.
    bool isStale(const Draft& draft) const;

private:
    bool isSwept(std::size_t step) const;
    /// Gives the places in the history of the steps that it adds, by step.
    std::map<std::size_t, std::size_t> apply(Draft& draft, const tune::Point& point) const;
    QStringList essenceAt(Draft draft, const tune::Point& point) const;

    Draft swept_;
    tune::Space space_;
    std::vector<int> entries_; ///< For each step, the id of its entry; 0 until an added one is adopted.
    std::vector<bool> added_;
    Values sizes_;
};

} // namespace loopscope::views
