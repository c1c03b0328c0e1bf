#include "results/loop_margin.h"

#include "common/code_editor.h"
#include "common/theme.h"

namespace loopscope::views {
namespace {

constexpr int margin = 2;
// The markers below are the editor's own, and those above are for folding.
constexpr int firstStripe = 8;
constexpr int spillMarker = 24;
// The highlight covers only lower markers, so the ground borrows that of changed lines, which assembly does not mark.
constexpr int remainderMarker = static_cast<int>(CodeEditor::Mark::Changed);

} // namespace

void showLoopMargin(CodeEditor& editor, const Program* program, const Listing& listing,
                    const std::vector<int>& spills) {
    for (int marker = firstStripe; marker <= spillMarker; ++marker)
        editor.markerDeleteAll(marker);
    if (program == nullptr && editor.marginWidth(margin) > 0) // The borrowed marker gets its colour back.
        editor.restyle();
    editor.setMarginWidth(margin, program != nullptr ? 12 : 0);
    if (program == nullptr)
        return;
    const Colors& theme = colors();
    editor.setMarginMarkerMask(margin, (2 << spillMarker) - (1 << firstStripe));
    std::map<std::string, int> stripes;
    for (const Placed& placed : loopsOf(program->body)) {
        const int marker = std::min(firstStripe + static_cast<int>(stripes.size()), spillMarker);
        if (marker == spillMarker || !stripes.emplace(placed.node->loop->name, marker).second)
            continue;
        editor.markerDefine(QsciScintilla::FullRectangle, marker);
        editor.setMarkerBackgroundColor(theme.tint(theme.ofLoop(*placed.node->loop), 0.6F), marker);
    }
    editor.markerDeleteAll(remainderMarker);
    editor.setMarkerBackgroundColor(theme.tint(theme.warning, 0.12F), remainderMarker);
    editor.markerDefine(QsciScintilla::RightTriangle, spillMarker);
    editor.setMarkerBackgroundColor(theme.error, spillMarker);
    editor.setMarkerForegroundColor(theme.base, spillMarker);
    for (int line = 0; const Listing::Line& tag : listing.lines) {
        if (const auto stripe = stripes.find(tag.loop); stripe != stripes.end())
            editor.markerAdd(line, stripe->second);
        if (tag.inRemainder)
            editor.markerAdd(line, remainderMarker);
        ++line;
    }
    for (const int line : spills)
        editor.markerAdd(line, spillMarker);
}

std::vector<int> markedSpills(const CodeEditor& editor) {
    std::vector<int> lines;
    for (int line = 0; (line = editor.markerFindNext(line, 1U << spillMarker)) >= 0; ++line)
        lines.push_back(line);
    return lines;
}

} // namespace loopscope::views
