// The text of one tab of generated code, made off the GUI thread.
#pragma once

#include "device/bench.h"
#include "document/selection.h"
#include "ir/listing.h"

#include <QStringList>

#include <limits>

namespace loopscope::views {

class Document;

struct GeneratedCode {
    Listing listing;
    int firstLine = 0; ///< The generated lines, from 0; the rest is the user's file.
    int lastLine = std::numeric_limits<int>::max();
    std::vector<Message> notes;
    std::vector<int> spills; ///< Lines of assembly.
};

/// All that the code depends on besides the program: it is what would be timed on the first chosen device of its kind.
struct CodeRequest {
    CodeRequest(const Document& document, const Program& program, Target wanted);

    /// The same for requests that give the same code.
    QString key() const;
    /// Only assembly uses the bench.
    Result<GeneratedCode> generate(const Program& program, Bench& bench, const std::stop_token& stop) const;

    Target target;
    DeviceTarget device;
    MeasureOptions building;
};

} // namespace loopscope::views
