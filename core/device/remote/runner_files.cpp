#include "device/remote/runner_files.h"

#include "device/child.h"
#include "device/installation.h"
#include "device/remote/trouble.h"
#include "device/user_folders.h"
#include "runner/host.h"
#include "runner/protocol.h"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>
#include <thread>

namespace loopscope::device {
namespace {

namespace fs = std::filesystem;

/// Android 9, the first with `posix_spawn`. The preset says the same.
constexpr int androidApi = 28;

bool exists(const std::string& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// A runner of another version is never taken.
std::string builtRunnerPath(const Platform& platform) {
    return userFolder("XDG_DATA_HOME", ".local/share",
                      fmt::format("runners/{}-{}/{}-{}/loopscope-runner", LOOPSCOPE_VERSION, runner::protocolVersion,
                                  platform.system, platform.architecture));
}

/// "aarch64-linux-gnu-g++-12" for "aarch64-linux-gnu-gcc-12". Empty for a name of another shape.
std::string cppCompilerBeside(std::string compiler) {
    const std::size_t nameStart = compiler.rfind('/') + 1;
    for (const auto& [c, cpp] : {std::pair<std::string, const char*>{"gcc", "g++"}, {"clang", "clang++"}})
        if (const std::size_t at = compiler.rfind(c); at != std::string::npos && at >= nameStart)
            return compiler.replace(at, c.size(), cpp);
    return {};
}

std::string toolchainOf(const std::string& ndk) {
    std::string toolchain = ndk + "/build/cmake/android.toolchain.cmake";
    if (std::error_code ignored; !fs::is_directory(ndk, ignored))
        failLink({message("There is no folder %1.", ndk), message("Install an Android NDK, and name its folder.")});
    if (!exists(toolchain))
        failLink({message("%1 is no Android NDK: it has no build/cmake/android.toolchain.cmake.", ndk),
                  message("Name the folder of one version, such as ~/Android/Sdk/ndk/27.2.12479018.")});
    return toolchain;
}

std::vector<std::string> buildSettings(const RemoteMachine& machine, const Platform& platform) {
    if (machine.ndk.empty())
        return {"--preset", "runner-aarch64", "-DCMAKE_SYSTEM_PROCESSOR=" + platform.architecture,
                "-DCMAKE_CXX_COMPILER=" + cppCompilerBeside(machine.compiler)};
    return {"--preset", "runner-android", "-DCMAKE_TOOLCHAIN_FILE=" + toolchainOf(machine.ndk),
            std::string("-DANDROID_ABI=") + (platform.architecture == "x86_64" ? "x86_64" : "arm64-v8a")};
}

/// It goes, with all in it, when this does.
struct BuildFolder {
    explicit BuildFolder(const fs::path& parent) : path(parent / "build-XXXXXX") {
        std::error_code ignored;
        fs::create_directories(parent, ignored);
        if (mkdtemp(path.data()) == nullptr)
            failLink({message("No folder can be made in %1: %2.", parent.string(), std::strerror(errno))});
    }
    BuildFolder(const BuildFolder&) = delete;
    BuildFolder& operator=(const BuildFolder&) = delete;
    ~BuildFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    std::string path;
};

} // namespace

std::string runnerPath() {
    if (const char* chosen = std::getenv("LOOPSCOPE_RUNNER"); chosen != nullptr && *chosen != '\0')
        return chosen;
    return programFolder() / "loopscope-runner";
}

std::string runnerFor(const RemoteMachine& machine, const Platform& platform) {
    if (!machine.runner.empty() || !machine.runnerThere.empty())
        return machine.runner;
    if (exists(builtRunnerPath(platform)))
        return builtRunnerPath(platform);
    return platform.system == "linux" && platform.architecture == runner::ownArchitecture() ? runnerPath() : "";
}

bool needsBuild(const RemoteMachine& machine, const Platform& platform) {
    if (!machine.ndk.empty())
        toolchainOf(machine.ndk);
    const bool canBuild =
        !machine.ndk.empty() || (platform.system == "linux" && !cppCompilerBeside(machine.compiler).empty());
    return canBuild && machine.runnerThere.empty() && runnerFor(machine, platform).empty();
}

void buildRunner(const RemoteMachine& machine, const Platform& platform, const std::stop_token& stop) {
    const fs::path target = builtRunnerPath(platform);
    if (target.empty())
        failLink({message("There is no folder for runners: set HOME or XDG_DATA_HOME.")});
    std::vector<std::string> configure = buildSettings(machine, platform);
    const BuildFolder folder(target.parent_path());
    configure.insert(configure.begin(),
                     {"cmake", "-S", fs::weakly_canonical(folderOf(Shipped::RunnerSource)), "-B", folder.path});
    const std::vector<std::string> build{"cmake", "--build", folder.path, "--parallel",
                                         std::to_string(std::clamp(std::thread::hardware_concurrency(), 1U, 8U))};
    for (const std::vector<std::string>& command : {configure, build})
        if (const ToolOutput output = runTool(command, stop); !output.succeeded) {
            constexpr std::size_t shownBytes = 6000;
            failLink(
                {message("The runner for %1 cannot be built.", platform.text()),
                 message("That needs a C++20 compiler for it, CMake, Ninja and some headers (on Debian and Ubuntu: "
                         "sudo apt install cmake ninja-build libfmt-dev nlohmann-json3-dev opencl-c-headers "
                         "libvulkan-dev).")},
                output.text.substr(output.text.size() - std::min(output.text.size(), shownBytes)));
        }
    fs::rename(folder.path + "/bin/loopscope-runner", target);
}

std::string crossCompilerOf(const RemoteMachine& machine, const std::string& architecture) {
    if (!machine.compiler.empty() || machine.ndk.empty())
        return machine.compiler;
    return fmt::format("{}/toolchains/llvm/prebuilt/linux-x86_64/bin/{}-linux-android{}-clang", machine.ndk,
                       architecture == "x86_64" ? "x86_64" : "aarch64", androidApi);
}

std::vector<std::string> crossFlags(std::vector<std::string> flags, const RemoteMachine& machine, const Host& host) {
    std::string instructions;
    if (host.architecture == "x86_64")
        instructions = host.level >= 2 ? fmt::format("-march=x86-64-v{}", std::min(host.level, 4)) : "-march=x86-64";
    else if (host.architecture == "aarch64")
        instructions = host.level >= 2 ? "-march=armv8.2-a+fp16+dotprod" : "-march=armv8-a";
    for (std::string& flag : flags)
        if (flag == "-march=native" || flag == "-mcpu=native")
            flag = instructions;
    std::erase_if(flags, [](const std::string& flag) { return flag.empty() || flag == "-mtune=native"; });
    // A phone has no OpenMP library.
    if (machine.compiler.empty() && std::ranges::count(flags, "-fopenmp") > 0)
        flags.emplace_back("-static-openmp");
    return flags;
}

} // namespace loopscope::device
