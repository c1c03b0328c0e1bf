// Documents to and from their files, which are TOML. docs/documents.md describes the format.
#pragma once

#include "frontend/text_file.h"
#include "saved/document.h"

namespace loopscope::saved {

/// The newest format that this program reads, and the one that it writes.
inline constexpr int formatVersion = 1;

/// By its ending.
bool isDocumentPath(const std::string& path);

struct Opened {
    Document document;
    /// What the file has but the document lacks, as it is unsafe or not on this machine.
    std::vector<Message> omissions;
};

/// `text` stands for the file at `path`. Fails with Kind::Input if it is damaged, or in a newer format.
Result<Opened> parseDocument(const std::string& text, const std::string& path);

/// The text for a file at `path`, without what `dropUnsafe` drops. The same document always gives the same text.
std::string textOf(Document document, const std::string& path);

/// Replaces the file atomically, or leaves it as it was. It is UTF-8, with the line ends and the mark of `format`.
/// Gives the file as it now is.
Result<TextFile> writeDocument(const Document& document, const std::string& path, TextFormat format = {});

} // namespace loopscope::saved
