#include "frontend/text_file.h"

#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>

namespace loopscope {
namespace {

using Encoding = TextFormat::Encoding;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

constexpr std::size_t largestFile = 64 << 20;

[[noreturn]] void failOn(const std::string& path, Message why) {
    fail({.message = std::move(why), .location = Location{.file = path}});
}

std::string systemReason() {
    return std::generic_category().message(errno);
}

const char* nameOf(Encoding encoding) {
    switch (encoding) {
    case Encoding::Utf16LittleEndian: return "UTF-16LE";
    case Encoding::Utf16BigEndian: return "UTF-16BE";
    case Encoding::Gbk: return "GB18030"; // GBK's superset, so that any character can be saved.
    case Encoding::Latin1: return "ISO-8859-1";
    default: return "UTF-8";
    }
}

std::string_view markOf(Encoding encoding) {
    switch (encoding) {
    case Encoding::Utf8WithBom: return "\xEF\xBB\xBF";
    case Encoding::Utf16LittleEndian: return "\xFF\xFE";
    case Encoding::Utf16BigEndian: return "\xFE\xFF";
    default: return "";
    }
}

/// Nothing if the bytes are not in the one encoding, or the other lacks a character.
std::optional<std::string> recoded(std::string bytes, const char* from, const char* to) {
    iconv_t opened = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(opened) == -1)
        return std::nullopt;
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened, iconv_close);
    std::string result(4 * bytes.size(), '\0');
    char* in = bytes.data();
    char* out = result.data();
    std::size_t unread = bytes.size();
    std::size_t room = result.size();
    if (iconv(converter.get(), &in, &unread, &out, &room) != 0)
        return std::nullopt;
    result.resize(result.size() - room);
    return result;
}

/// An accented letter before a plain one is valid GBK too, but Chinese text is mostly pairs of high bytes.
bool looksChinese(const std::string& bytes) {
    int balance = 0;
    for (std::size_t at = 0; at + 1 < bytes.size(); ++at)
        if ((bytes[at] & 0x80) != 0)
            balance += (bytes[++at] & 0x80) != 0 ? 1 : -1;
    return balance >= 0;
}

/// In the order in which to try them.
std::vector<Encoding> likelyEncodings(const std::string& bytes) {
    for (const Encoding marked : {Encoding::Utf8WithBom, Encoding::Utf16LittleEndian, Encoding::Utf16BigEndian})
        if (bytes.starts_with(markOf(marked)))
            return {marked};
    std::size_t zeros[2] = {};
    for (std::size_t at = 0; at < bytes.size(); ++at)
        zeros[at % 2] += bytes[at] == '\0';
    if (4 * std::max(zeros[0], zeros[1]) > bytes.size())
        return {zeros[1] > zeros[0] ? Encoding::Utf16LittleEndian : Encoding::Utf16BigEndian};
    if (looksChinese(bytes))
        return {Encoding::Utf8, Encoding::Gbk, Encoding::Latin1};
    return {Encoding::Utf8, Encoding::Latin1};
}

TextFile withPlainLineEnds(const std::string& text, Encoding encoding) {
    TextFile file{.format = {.encoding = encoding}};
    std::ptrdiff_t pairs = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.compare(at, 2, "\r\n") == 0)
            ++pairs;
        else
            file.text += text[at] == '\r' ? '\n' : text[at];
    }
    file.format.crlf = 2 * pairs > std::ranges::count(file.text, '\n');
    return file;
}

/// Opening a named pipe the plain way waits for a writer, for ever if none comes. One that has come may take its time.
File openToRead(const std::string& path) {
    constexpr int patienceSeconds = 3;
    const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    File file(descriptor < 0 ? nullptr : fdopen(descriptor, "rb"), std::fclose);
    if (!file)
        return file;
    pollfd readable{.fd = descriptor, .events = POLLIN};
    const bool isSilent = poll(&readable, 1, 1000 * patienceSeconds) == 0;
    fcntl(descriptor, F_SETFL, 0);
    if (isSilent && std::ungetc(std::fgetc(file.get()), file.get()) == EOF)
        failOn(path, message("Nothing was written to this pipe within %1 seconds.", patienceSeconds));
    return file;
}

std::string bytesOfFile(const std::string& path) {
    const File file = openToRead(path);
    std::string bytes;
    std::string block(1 << 16, '\0');
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0 && bytes.size() <= largestFile)
        bytes.append(block, 0, std::fread(block.data(), 1, block.size(), file.get()));
    if (!file || std::ferror(file.get()) != 0)
        failOn(path, message("The file cannot be read: %1.", systemReason()));
    if (bytes.size() > largestFile)
        failOn(path, message("The file is larger than %1 MiB.", largestFile >> 20));
    return bytes;
}

bool put(const File& file, const std::string& bytes) {
    return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
           std::fflush(file.get()) == 0;
}

/// On failure, errno says why.
bool replaceFile(const std::string& path, const std::string& bytes) {
    struct stat old{};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) // A pipe or a device can only be written to.
        return put(File(std::fopen(path.c_str(), "wbe"), std::fclose), bytes);
    if (exists && access(path.c_str(), W_OK) != 0)
        return false;
    // Saving through a link changes the file that it points to.
    const std::filesystem::path target = exists ? std::filesystem::canonical(path) : std::filesystem::path(path);
    const std::string draft = target.parent_path() / (".loopscope-" + std::to_string(std::random_device()()));
    const File file(std::fopen(draft.c_str(), "wbxe"), std::fclose);
    if (!file)
        return false;
    if (exists)
        fchmod(fileno(file.get()), old.st_mode);
    if (put(file, bytes) && fsync(fileno(file.get())) == 0 && std::rename(draft.c_str(), target.c_str()) == 0)
        return true;
    const int cause = errno;
    std::remove(draft.c_str());
    errno = cause;
    return false;
}

} // namespace

Result<TextFile> readTextFile(const std::string& path) {
    return attempt([&] {
        const std::string bytes = bytesOfFile(path);
        for (const Encoding encoding : likelyEncodings(bytes)) {
            const std::size_t start = bytes.starts_with(markOf(encoding)) ? markOf(encoding).size() : 0;
            const auto text = recoded(bytes.substr(start), nameOf(encoding), "UTF-8");
            // glibc lets UTF-8 go beyond Unicode's last character, but not UTF-16.
            if (text && text->find('\0') == std::string::npos && recoded(*text, "UTF-8", "UTF-16LE"))
                return withPlainLineEnds(*text, encoding);
        }
        failOn(path, message("This is not a text file in UTF-8, UTF-16, GBK or Latin-1."));
    });
}

Result<std::size_t> writeTextFile(const std::string& path, const TextFile& file) {
    return attempt([&] {
        std::string text;
        for (const char letter : file.text) {
            if (letter == '\n' && file.format.crlf && !text.ends_with('\r'))
                text += '\r';
            text += letter;
        }
        const Encoding encoding = file.format.encoding;
        const auto encoded = recoded(text, "UTF-8", nameOf(encoding));
        if (!encoded)
            failOn(path, message("The text has characters that the file's encoding, %1, lacks.", nameOf(encoding)));
        const std::string bytes = std::string(markOf(encoding)) + *encoded;
        if (!replaceFile(path, bytes))
            failOn(path, message("The file cannot be written: %1.", systemReason()));
        return bytes.size();
    });
}

} // namespace loopscope
