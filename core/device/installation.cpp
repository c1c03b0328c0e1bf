#include "device/installation.h"

namespace loopscope {
namespace {

const char* fromPrograms(Shipped files) {
    switch (files) {
    case Shipped::Examples: return DATA_FROM_PROGRAMS "/examples";
    case Shipped::Profiles: return DATA_FROM_PROGRAMS "/profiles";
    case Shipped::Lessons: return DATA_FROM_PROGRAMS "/lessons";
    case Shipped::Translations: return DATA_FROM_PROGRAMS "/translations";
    case Shipped::RunnerSource: return DATA_FROM_PROGRAMS "/runner-source";
    case Shipped::Manual: break;
    }
    return DOCS_FROM_PROGRAMS "/docs";
}

} // namespace

std::filesystem::path programFolder() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

std::filesystem::path folderOf(Shipped files) {
    return (programFolder() / fromPrograms(files)).lexically_normal();
}

} // namespace loopscope
