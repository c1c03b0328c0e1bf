#include "results/loop_margin.h"

#include "common/code_editor.h"
#include "common/theme.h"

namespace loopscope::views {
namespace {

constexpr int margin = 2;
// The markers below are the editor's own, and those above are for folding.
constexpr int firstStripe = 8;
constexpr int remainderMarker = 23;
constexpr int spillMarker = 24;

} // namespace

void showLoopMargin(CodeEditor& editor, const Program* program, const Listing& listing,
                    const std::vector<int>& spills) {
    for (int marker = firstStripe; marker <= spillMarker; ++marker)
        editor.markerDeleteAll(marker);
    editor.setMarginWidth(margin, program != nullptr ? 12 : 0);
    if (program == nullptr)
        return;
    const Colors& theme = colors();
    editor.setMarginMarkerMask(margin, ((1 << remainderMarker) - (1 << firstStripe)) | (1 << spillMarker));
    std::map<std::string, int> stripes;
    for (const Placed& placed : loopsOf(program->body)) {
        const int marker = std::min(firstStripe + static_cast<int>(stripes.size()), remainderMarker);
        if (marker == remainderMarker || !stripes.emplace(placed.node->loop->name, marker).second)
            continue;
        editor.markerDefine(QsciScintilla::FullRectangle, marker);
        editor.setMarkerBackgroundColor(theme.tint(theme.ofLoop(*placed.node->loop), 0.6F), marker);
    }
    // A translucent ground lets the highlight show through.
    QColor ground = theme.warning;
    ground.setAlpha(28);
    editor.markerDefine(QsciScintilla::Background, remainderMarker);
    editor.setMarkerBackgroundColor(ground, remainderMarker);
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
