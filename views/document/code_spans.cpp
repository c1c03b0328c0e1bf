#include "document/code_spans.h"

#include <QRegularExpression>

namespace loopscope::views {
namespace {

const QRegularExpression& codeSpan() {
    static const QRegularExpression pattern("`([^`\n]+)`");
    return pattern;
}

} // namespace

bool hasCodeSpans(const QString& text) {
    return text.contains(codeSpan());
}

QString htmlWithCodeSpans(const QString& text) {
    return text.toHtmlEscaped().replace(codeSpan(), "<code>\\1</code>");
}

} // namespace loopscope::views
