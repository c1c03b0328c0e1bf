// Examples that set everything up and answer one question in one click. Each is a file resources/examples/*.json:
//
//     {"title": "...", "story": "What was seen, and what to look for.", "example": "matmul.tuned",
//      "sizes": {"n": 256}, "devices": ["opencl"], "profile": "...", "view": "sweep", "argument": "..."}
//
// `example` is a name for Files::openExample. The view runs on the first of `devices` that is present.
#pragma once

#include "document/view_request.h"
#include "ir/expr.h"

#include <QStringList>

namespace loopscope::views {

class Document;

struct FieldReport {
    QString name; ///< Of its file, without the suffix.
    QString title;
    QString story;
    QString example;
    Values sizes;
    QStringList devices;
    QString profile;
    ViewRequest request;
};

std::vector<FieldReport> fieldReports();
/// Starts a new document.
void replayReport(Document& document, const FieldReport& report);

} // namespace loopscope::views
