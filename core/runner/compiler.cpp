#include "runner/compiler.h"

#include "runner/assembly.h"
#include "runner/host.h"

#include <cfenv>
#include <cstring>
#include <fcntl.h>
#include <link.h>
#include <sstream>
#include <sys/mman.h>
#include <unistd.h>

namespace loopscope::runner {
namespace {

constexpr double compilerSeconds = 300;

/// What the compiler printed, and whether it succeeded.
std::pair<std::string, bool> runCompiler(Toolchain tools, const std::string& input) {
    const std::string compiler = tools.compiler.empty() ? findCompiler() : tools.compiler;
    std::vector<std::string>& arguments = tools.flags;
    if (compiler.empty())
        fail(Failure::Kind::Device, message("No C compiler was found. %1", compilerAdvice()));
    arguments.insert(arguments.begin(), compiler);
    const Descriptor source = memoryFile(asBytes(input));
    lseek(source.get(), 0, SEEK_SET);
    const Descriptor log = memoryFile();
    const pid_t process = spawn(arguments, source.get(), log.get(), log.get());
    if (process < 0 && !tools.compiler.empty())
        fail(Failure::Kind::Device,
             message("The C compiler %1 cannot be started: %2.", compiler, std::strerror(errno)));
    if (process < 0)
        fail(Failure::Kind::Device, message("The C compiler %1 cannot be started: %2. Install gcc or clang, or name "
                                            "another in LOOPSCOPE_CC.",
                                            compiler, std::strerror(errno)));
    const bool succeeded = waitFor(process) == 0;
    return {excerptOf(log.get()), succeeded};
}

std::string firstErrorOf(const std::string& log) {
    std::istringstream lines(log);
    // A linker's own line, which names the missing library or the full disk, comes before the driver's "error".
    for (std::string line; std::getline(lines, line);)
        for (const char* sign : {"error", "cannot find", "link failed"})
            if (line.find(sign) != std::string::npos)
                return line;
    return log.substr(0, log.find('\n'));
}

/// The file that the compiler makes of this input, or its log as a failure.
Result<std::string> translate(const std::string& input, Toolchain tools, std::initializer_list<std::string> more,
                              Actor actor, Worker& worker) {
    const std::string output = worker.folder + "/kernel.out";
    tools.flags.insert(tools.flags.end(), {"-pipe", "-fPIC", "-o", output});
    tools.flags.insert(tools.flags.end(), more);
    const auto [log, succeeded] = runCompiler(std::move(tools), input);
    std::string made = contentsOf(output);
    unlink(output.c_str());
    if (succeeded)
        return made;
    return Failure{.kind = Failure::Kind::Device,
                   .message = actor == Actor::Original
                                  ? message("The C compiler cannot build the original: %1", firstErrorOf(log))
                                  : message("The C compiler cannot build the kernel: %1", firstErrorOf(log)),
                   .detail = log};
}

Descriptor sharedObjectFrom(const std::string& input, const char* language, const Toolchain& tools, Actor actor,
                            Worker& worker) {
    const std::string object =
        *translate(input, tools, {"-shared", "-Wl,-Bsymbolic", "-x", language, "-", "-lm"}, actor, worker);
    if (!object.starts_with(ELFMAG))
        fail(Failure::Kind::Input, message("With these flags the C compiler makes no shared library."));
    // From memory it also loads where the temporary folder forbids running programs.
    return memoryFile(asBytes(object));
}

/// Android's loader resolves links, and so wants a real file. TMPDIR is the worker's folder.
std::string loadablePath(int sharedObject) {
    std::string path = "/proc/self/fd/" + std::to_string(sharedObject);
#ifdef __ANDROID__
    const std::string contents = contentsOf(path);
    path = std::getenv("TMPDIR") + ("/kernel-" + std::to_string(sharedObject) + ".so");
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0700));
    if (!writeAll(file.get(), asBytes(contents)))
        failFromSystem("write");
#endif
    return path;
}

} // namespace

std::string findCompiler() {
    if (const char* chosen = std::getenv("LOOPSCOPE_CC"); chosen != nullptr && *chosen != '\0')
        return chosen;
    const char* path = std::getenv("PATH");
    for (const char* name : {"/cc", "/gcc", "/clang"}) {
        std::istringstream folders(path == nullptr ? "/usr/bin:/bin" : path);
        for (std::string folder; std::getline(folders, folder, ':');)
            if (access((folder + name).c_str(), X_OK) == 0)
                return folder + name;
    }
    return {};
}

Message compilerAdvice() {
    return message("Install gcc or clang (on Debian and Ubuntu: sudo apt install gcc libc6-dev), or name one in "
                   "LOOPSCOPE_CC.");
}

std::string compilerVersion(Worker& worker) {
    const std::string key = "version\n" + findCompiler();
    int kept = worker.store.find(key);
    if (kept < 0) {
        const auto said = attempt([] { return runCompiler({.flags = {"--version"}}, {}).first; });
        if (!said)
            return {};
        kept = worker.store.keep(key, memoryFile(asBytes(said->substr(0, said->find('\n')))));
    }
    return excerptOf(kept);
}

Descriptor compile(const std::string& source, const Toolchain& tools, Actor actor, Worker& worker) {
    const Watch::Turn turn(worker.watch, Actor::Compiler, compilerSeconds);
    return sharedObjectFrom(source, "c", tools, actor, worker);
}

std::string preprocess(const std::string& source, const Toolchain& tools, Actor actor, Worker& worker) {
    const Watch::Turn turn(worker.watch, Actor::Compiler, compilerSeconds);
    return *translate(source, tools, {"-E", "-P", "-x", "c", "-"}, actor, worker);
}

BuiltKernel compileKernel(const std::string& source, const Toolchain& tools, Worker& worker) {
    const Watch::Turn turn(worker.watch, Actor::Compiler, compilerSeconds);
    Toolchain halves = tools;
    // clang warns of flags that one of the two halves has no use for.
    halves.flags.emplace_back("-Wno-unused-command-line-argument");
    auto built = attempt([&] {
        const Assembly assembly(
            *translate(source, halves, {"-g1", "-fverbose-asm", "-S", "-x", "c", "-"}, Actor::Variant, worker));
        BuiltKernel kernel;
        if (assembly.holdsKernel()) {
            kernel.object = sharedObjectFrom(assembly.marked(), "assembler", halves, Actor::Variant, worker);
            kernel.machine = assembly.machineCode(symbolsOf(kernel.object.get()));
        }
        return kernel;
    });
    // Flags or a compiler that do not allow the two halves cost only the counts.
    if (built && built->machine)
        return *std::move(built);
    return {sharedObjectFrom(source, "c", tools, Actor::Variant, worker)};
}

Entries loadEntries(int sharedObject) {
    if (isForeignElf(excerptOf(sharedObject)))
        fail(Failure::Kind::Device,
             message("The C compiler builds for another processor than the device's %1.", ownArchitecture()));
    // The loader knows a library by its path, so this number is never given back for another to take.
    const int lasting = fcntl(sharedObject, F_DUPFD_CLOEXEC, 0);
    if (lasting < 0)
        failFromSystem("fcntl");
    const SharedLibrary library({loadablePath(lasting)});
    if (!library)
        fail(Failure::Kind::Device, message("The built kernel cannot be loaded: %1", library.error()));
    // Loading code that was built with -ffast-math makes the processor flush tiny numbers, for the original too.
    std::fesetenv(FE_DFL_ENV);
    Entries entries{.kernel = library.find<Entry>("loopscope_entry")};
    if (library.has("loopscope_convert_in") || library.has("loopscope_convert_out")) {
        entries.convertIn = library.find<Entry>("loopscope_convert_in");
        entries.convertOut = library.find<Entry>("loopscope_convert_out");
    }
    if (library.has("loopscope_prepare"))
        entries.prepare = library.find<Entry>("loopscope_prepare");
    if (library.has("loopscope_ran"))
        entries.ran = library.find<std::uint8_t>("loopscope_ran");
    if (library.has("loopscope_model_fault"))
        entries.modelFault = library.find<const char*>("loopscope_model_fault");
    return entries;
}

bool isPartOfKernel(std::string_view function) {
    // gcc names the parts "loopscope_kernel._omp_fn.0" or ".cold", and clang ".omp_outlined.".
    return function.starts_with("loopscope_kernel") || function.find("omp_outlined") != std::string_view::npos;
}

std::vector<Symbol> symbolsOf(int sharedObject) {
    // The linker has just written the file, so its tables are trusted.
    const Mapping file(sizeOfFile(sharedObject), PROT_READ, MAP_PRIVATE, sharedObject);
    const auto* header = reinterpret_cast<const ElfW(Ehdr)*>(file.data());
    const std::span sections(reinterpret_cast<const ElfW(Shdr)*>(file.data() + header->e_shoff), header->e_shnum);
    std::vector<Symbol> all;
    for (const auto& table : sections) {
        if (table.sh_type != SHT_SYMTAB && table.sh_type != SHT_DYNSYM)
            continue;
        const char* names = reinterpret_cast<const char*>(file.data() + sections[table.sh_link].sh_offset);
        const auto* symbols = reinterpret_cast<const ElfW(Sym)*>(file.data() + table.sh_offset);
        for (const auto& symbol : std::span(symbols, table.sh_size / sizeof *symbols))
            all.push_back({.name = names + symbol.st_name,
                           .address = static_cast<std::int64_t>(symbol.st_value),
                           .bytes = static_cast<std::int64_t>(symbol.st_size),
                           .isFunction = ELF64_ST_TYPE(symbol.st_info) == STT_FUNC,
                           .isDynamic = table.sh_type == SHT_DYNSYM,
                           .isDefined = symbol.st_shndx != SHN_UNDEF});
    }
    return all;
}

ObjectFacts inspect(int sharedObject) {
    ObjectFacts facts;
    for (const Symbol& symbol : symbolsOf(sharedObject)) {
        const std::string& name = symbol.name;
        if (name.starts_with("GOMP_parallel"))
            facts.openMp = OpenMp::Gnu;
        if (name.starts_with("__kmpc_fork_call"))
            facts.openMp = OpenMp::Llvm;
        if (!symbol.isDynamic && symbol.isFunction && isPartOfKernel(name) && !name.ends_with(".localalias") &&
            !name.ends_with("$plt"))
            facts.kernelBytes = facts.kernelBytes.value_or(0) + symbol.bytes;
    }
    return facts;
}

} // namespace loopscope::runner
