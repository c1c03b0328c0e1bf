// Text that is put together from pieces of other texts, and knows where each of its lines came from.
#pragma once

#include "frontend/unit.h"

namespace loopscope::frontend {

class LinedText {
public:
    struct Origin {
        Location place;
        int mainLine = 0; ///< The line of the user's own file: for a header, that of its `#include`.
    };

    /// A line has the origin of the piece that starts it. Later lines of a piece keep the origin of its first.
    void add(std::string_view piece, const Origin& origin);
    void endLine();

    const std::string& text() const { return text_; }
    /// Lines count from 1; one beyond the text has the origin of the last.
    const Origin& originOf(int line) const;
    /// With `#line` wherever a compiler would count otherwise.
    std::string withLineMarks() const;

private:
    std::string text_;
    std::vector<Origin> origins_;
};

/// The unit's main file with the user's headers written into it.
LinedText withHeaders(const Unit& unit);

/// "#define N 100\n" for each of ReadOptions::defines.
std::string definitionsOf(const std::vector<std::string>& defines);

} // namespace loopscope::frontend
