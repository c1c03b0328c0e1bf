#include "document_input.h"

#include "input.h"
#include "output.h"
#include "saved/file.h"
#include "saved/options.h"

namespace loopscope::cli {

void openDocument(Options& options) {
    if (options.document || !saved::isDocumentPath(options.kernel))
        return;
    saved::Opened opened = *saved::parseDocument(readTextFile(options.kernel)->text, options.kernel);
    for (const Message& omission : opened.omissions)
        printNote(options.documentNotes.emplace_back(omission.text()));
    options.deviceSchedules = opened.document.deviceSchedules;
    if (options.threads == 0)
        options.threads = opened.document.running.threads;
    options.document = std::make_shared<const saved::Document>(std::move(opened.document));
}

void changeDocument(Options& options, const std::function<void(saved::Document&)>& change) {
    if (!options.document)
        return;
    auto changed = std::make_shared<saved::Document>(*options.document);
    change(*changed);
    options.document = std::move(changed);
}

std::string sourcePathOf(const Options& options) {
    return options.document ? options.document->sourcePath : options.kernel;
}

TextFile sourceOf(const Options& options) {
    return options.document ? TextFile{options.document->source} : *readTextFile(options.kernel);
}

std::string sourceNameOf(const Options& options) {
    return options.kernel + (options.document ? "[source]" : "");
}

std::string scheduleOf(const Options& options) {
    if (options.scheduleFile)
        return readTextFile(*options.scheduleFile)->text;
    return options.document ? options.document->steps : "";
}

std::string scheduleNameOf(const Options& options) {
    return options.scheduleFile.value_or(options.document ? options.kernel + "[steps]" : "");
}

saved::RunOptions storedRunOptions(const Options& options, const Kernel& kernel) {
    return options.document ? saved::suitedTo(kernel, options.document->running) : saved::RunOptions();
}

saved::Document documentWithOptions(const Options& options, const MeasureOptions& measuring) {
    saved::Document document = options.document ? *options.document : saved::Document();
    document.sourcePath = sourcePathOf(options);
    document.source = sourceOf(options).text;
    document.reading = readOptionsOf(options);
    document.running = {options.threads,  measuring.compilerFlags, measuring.scalars,
                        measuring.inputs, measuring.profile,       measuring.pacing};
    return document;
}

} // namespace loopscope::cli
