// Where Loopscope's own files are. All follows from the place of the running program, so a prefix can be moved; a
// build folder has the same layout, made of links.
#pragma once

#include <filesystem>

namespace loopscope {

/// With links resolved, so a link to a program may stand anywhere.
std::filesystem::path programFolder();

/// The programs have the examples and profiles built in too. These copies are for people to open.
enum class Shipped { Examples, Profiles, Manual, Lessons, Translations, RunnerSource };

/// It need not exist.
std::filesystem::path folderOf(Shipped files);

} // namespace loopscope
