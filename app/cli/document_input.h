// A .loopscope file in the place of a kernel. What the command line gives overrides what the document has, or adds to
// it.
#pragma once

#include "commands.h"
#include "frontend/text_file.h"
#include "saved/document.h"

namespace loopscope::cli {

/// If the kernel's file is a document that has not been read, reads it and says what it had to leave out.
void openDocument(Options& options);
/// Changes the copy that `options` has of its document, if it has one.
void changeDocument(Options& options, const std::function<void(saved::Document&)>& change);

/// The file that the front end takes the source for.
std::string sourcePathOf(const Options& options);
TextFile sourceOf(const Options& options);
/// Stands for a file name in messages: the kernel's, or "a.loopscope[source]", whose lines count from the text's start.
std::string sourceNameOf(const Options& options);

/// The steps before those of -e: the file of -s, or else the document's.
std::string scheduleOf(const Options& options);
/// Likewise for messages. Empty if there is neither.
std::string scheduleNameOf(const Options& options);

/// The document's options, less the scalars and arrays that this kernel does not have. Without one, the defaults.
saved::RunOptions storedRunOptions(const Options& options, const Kernel& kernel);

/// The opened document, or a new one, with the source and the options of reading and running that are in force.
saved::Document documentWithOptions(const Options& options, const MeasureOptions& measuring);

} // namespace loopscope::cli
