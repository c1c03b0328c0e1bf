// Text files as people save them, in any common encoding and with any line ends.
#pragma once

#include "ir/result.h"

namespace loopscope {

struct TextFormat {
    enum class Encoding { Utf8, Utf8WithBom, Utf16LittleEndian, Utf16BigEndian, Gbk, Latin1 };
    Encoding encoding = Encoding::Utf8;
    bool crlf = false;
};

struct TextFile {
    std::string text; ///< UTF-8 without a byte-order mark, with LF line ends.
    TextFormat format;
};

Result<TextFile> readTextFile(const std::string& path);
/// Replaces the file atomically, or leaves it as it was. Gives the number of bytes written.
Result<std::size_t> writeTextFile(const std::string& path, const TextFile& file);

} // namespace loopscope
