#include "device/remote/machine.h"

#include "device/compute_api.h"
#include "ir/letters.h"
#include "ir/plain_text.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

namespace loopscope {
namespace {

constexpr std::size_t longestName = 40;

bool isReserved(const std::string& name) {
    return std::ranges::count(std::array{"all", "amx", "cpu", "spirv"}, name) > 0 || findApi(name) != nullptr;
}

void requireName(const std::string& name) {
    if (name.empty() || name.size() > longestName || !isAlphanumeric(name[0]) || !consistsOf(name, "._-"))
        fail(Failure::Kind::Input,
             message("'%1' cannot name a machine. A name has up to %2 letters from a to z, digits, "
                     "dots, hyphens and underscores, and starts with a letter or digit.",
                     name, longestName));
    if (isReserved(name))
        fail(Failure::Kind::Input, message("%1 means devices of this machine, so it cannot name another.", name));
}

/// ssh takes a leading hyphen for an option, and hands the host to a shell in a ProxyCommand.
void requireAddress(const RemoteMachine& machine) {
    const std::string& address = machine.address;
    const bool isSsh = machine.link == RemoteMachine::Link::Ssh;
    if (address.empty())
        fail(Failure::Kind::Input, isSsh ? message("The host is missing.") : message("The serial number is missing."));
    const bool hasOption =
        address.starts_with('-') || address.find("@-") != std::string::npos || address.find("/-") != std::string::npos;
    if (hasOption || !consistsOf(address, "._-@:/[]%+"))
        fail(Failure::Kind::Input,
             isSsh ? message("'%1' is no host. Give HOST, USER@HOST, ssh://USER@HOST:PORT, or a name from your "
                             "~/.ssh/config, where any other options of ssh belong.",
                             address)
                   : message("'%1' is no serial number. `adb devices` lists them.", address));
}

void requireOneLine(const std::string& text) {
    if (std::ranges::any_of(text, [](unsigned char letter) { return letter < ' '; }))
        fail(Failure::Kind::Input, message("A path or command cannot hold a line break or another control character."));
}

/// It has to mean the same in whatever folder Loopscope is started.
std::string wholePath(const std::string& path) {
    const char* home = std::getenv("HOME");
    if (path.starts_with("~/") && home != nullptr)
        return home + path.substr(1);
    return path.empty() ? path : std::filesystem::absolute(path).lexically_normal().string();
}

} // namespace

std::string wordOf(RemoteMachine::Link link) {
    return link == RemoteMachine::Link::Ssh ? "ssh" : "adb";
}

std::optional<RemoteMachine::Link> linkNamed(const std::string& word) {
    for (const RemoteMachine::Link link : {RemoteMachine::Link::Ssh, RemoteMachine::Link::Adb})
        if (wordOf(link) == lowerCase(word))
            return link;
    return std::nullopt;
}

std::string usualNameFor(const RemoteMachine& machine) {
    std::string host = lowerCase(trimmed(machine.address));
    host.erase(0, host.starts_with("ssh://") ? host.find("//") + 2 : 0);
    host.erase(0, host.rfind('@') + 1);
    if (std::ranges::count(host, ':') == 1)
        host.resize(host.find(':'));
    if (host.find_first_not_of("0123456789.") != std::string::npos)
        host.resize(std::min(host.size(), host.find('.')));
    std::string name;
    for (const char letter : host.substr(0, longestName))
        if (isAlphanumeric(letter) || (!name.empty() && !name.ends_with('-')))
            name += isAlphanumeric(letter) || letter == '.' || letter == '_' ? letter : '-';
    name.erase(name.find_last_not_of('-') + 1);
    return isReserved(name) ? name + "-machine" : name;
}

Result<std::vector<std::string>> wordsOf(const std::string& command) {
    std::vector<std::string> words;
    char quote = 0;
    bool inWord = false;
    for (const char letter : command) {
        if (quote == 0 && (letter == ' ' || letter == '\t')) {
            inWord = false;
            continue;
        }
        if (!std::exchange(inWord, true))
            words.emplace_back();
        if (quote == 0 ? letter == '\'' || letter == '"' : letter == quote)
            quote = quote == 0 ? letter : '\0';
        else
            words.back() += letter;
    }
    if (quote != 0)
        return Failure{.message = message("A quote is not closed in: %1", command)};
    return words;
}

std::string shellText(const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) {
        text += text.empty() ? "" : " ";
        if (!word.empty() && consistsOf(word, "._-/,:@")) {
            text += word;
            continue;
        }
        text += '\'';
        for (const char letter : word)
            text += letter == '\'' ? std::string(R"('"'"')") : std::string(1, letter);
        text += '\'';
    }
    return text;
}

Result<RemoteMachine> tidied(RemoteMachine machine) {
    return attempt([&] {
        for (std::string* text : {&machine.name, &machine.address, &machine.compiler, &machine.ndk, &machine.runner,
                                  &machine.runnerThere}) {
            *text = trimmed(*text);
            requireOneLine(*text);
        }
        std::ranges::for_each(machine.launcher, requireOneLine);
        requireAddress(machine);
        machine.name = machine.name.empty() ? usualNameFor(machine) : lowerCase(machine.name);
        requireName(machine.name);
        if (!machine.runner.empty() && !machine.runnerThere.empty())
            fail(Failure::Kind::Input, message("Name either a runner to copy or one that is there, not both."));
        if (machine.compiler.find("++", machine.compiler.rfind('/') + 1) != std::string::npos)
            fail(Failure::Kind::Input,
                 message("%1 is a C++ compiler. Name the C compiler beside it, which ends in gcc or clang.",
                         machine.compiler));
        if (!(machine.silenceSeconds >= 2 && machine.silenceSeconds <= 3600))
            fail(Failure::Kind::Input, message("The time-out has to be between 2 and 3600 seconds."));
        machine.ndk = wholePath(machine.ndk);
        machine.runner = wholePath(machine.runner);
        if (machine.compiler.find('/') != std::string::npos)
            machine.compiler = wholePath(machine.compiler);
        return machine;
    });
}

} // namespace loopscope
