// Generated text that knows which loop or statement each line came from.
#pragma once

#include <string>
#include <vector>

namespace loopscope {

struct Listing {
    struct Line {
        std::string loop; ///< The innermost of the program's loops that the line opens or stands in, if any.
        bool opensLoop = false;
        int statement = -1;       ///< The statement that the line is part of, if any.
        bool inRemainder = false; ///< It runs only for partial tiles, or for iterations that a factor leaves over.
    };
    std::string text;
    std::vector<Line> lines; ///< One for each line of the text.
};

} // namespace loopscope
