#include "export/about.h"
#include "export/c_text.h"
#include "export/parts.h"

#include <fmt/format.h>

namespace loopscope::exporting {
namespace {

using Declarations = std::string (*)(const Api::Parameters&, const std::string&);

/// For those that the source reaches through a struct, or by another name.
std::string aboutArguments(const Api& api) {
    std::string text;
    for (const Api::Parameter& each : api.parameters)
        if (each.argument != nullptr && !each.argument->spelling.empty() && each.argument->spelling != each.name)
            text += commentOf(fmt::format("For {}, pass {}{}.", each.name, each.argument->spelling,
                                          each.argument->fields.empty() ? "" : " itself, cast to that type"));
    return text;
}

/// Those that take the user's parameters, in one language.
class Functions {
public:
    Functions(const Api& api, Declarations declarations, bool withComments)
        : api_(api), declarations_(declarations), withComments_(withComments) {
        if (!api.originalSource.empty())
            add("The original function.", api.original->result + " " + api.name, parametersOf(*api.original));
        api.isOnDevice() ? addForDevice() : addForCpu();
        if (withComments)
            text += aboutArguments(api);
    }

    std::string text;

private:
    void add(const std::string& comment, const std::string& start, const Api::Parameters& parameters,
             const std::string& first = {}) {
        if (withComments_)
            text += (text.empty() ? "" : "\n") + commentOf(filled(comment, api_.fields()));
        text += fmt::format("{}({});\n", start, declarations_(parameters, first));
    }

    void addForCpu() {
        const std::string weights = api_.name + "_weights *";
        add(api_.packs ? "Runs the nest. It packs the constant arrays anew in each call." : "Runs the nest.",
            "void " + api_.nest, api_.parameters);
        if (!api_.packs)
            return;
        add("Packs the constant arrays once. Pack again after their contents change, and hand the result to "
            "@name@_free.",
            weights + api_.name + "_pack", api_.packingParameters());
        add("Runs the nest with them; threads may share them. If they were packed for other arrays or for sizes that "
            "do "
            "not suit, it packs anew for this call.",
            "void " + api_.name + "_packed", api_.parameters, "const " + weights + api_.freeName("weights"));
    }

    void addForDevice() {
        const std::string device = api_.name + "_device *" + api_.freeName("device");
        add("Runs the nest on the best device, which the first call opens. On an error it says why and aborts.",
            "void " + api_.nest, api_.parameters);
        add("Copies the arrays to the device, runs the nest and copies the results back. Gives 0, or else see "
            "@name@_error.",
            "int " + api_.name + "_run", api_.parameters, device);
        if (api_.packs)
            add("Copies and converts the constant arrays once. @name@_run then leaves them alone for as long as it "
                "gets "
                "the same addresses and sizes. Pack again after their contents change.",
                "int " + api_.name + "_pack", api_.packingParameters(), device);
    }

    const Api& api_;
    Declarations declarations_;
    bool withComments_;
};

constexpr const char* weights = R"(typedef struct @name@_weights @name@_weights;
void @name@_free(@name@_weights *);

)";

constexpr const char* devices = R"(// One thread at a time may use it.
typedef struct @name@_device @name@_device;
// Opens a device with these whole words in its name, or the best if that is null. Then see @name@_error.
// With is_timed, @name@_seconds tells the kernel's time in the last run, without copies and conversions.
@name@_device *@name@_open(const char *name, int is_timed);
void @name@_close(@name@_device *);
// What went wrong in the last call, or null.
const char *@name@_error(const @name@_device *);
const char *@name@_device_name(const @name@_device *);
double @name@_seconds(const @name@_device *);

)";

std::string choiceOf(const Api& api) {
    std::string text =
        commentOf(filled("The number of the schedule in use. The device's name decides, unless @name@.c is "
                         "built with @NAME@_SCHEDULE defined as one of these:",
                         api.fields()));
    for (std::size_t number = 1; const Variant& variant : api.checked.variants)
        text += commentOf(
            fmt::format("{}: {}", number++, variant.device.empty() ? "the default" : '"' + variant.device + '"'), "  ");
    return text + filled(api.isOnDevice() ? "int @name@_schedule(const @name@_device *);\n\n"
                                          : "int @name@_schedule(void);\n\n",
                         api.fields());
}

} // namespace

File header(const Api& api) {
    std::string text = originOf(api) + "#pragma once\n\n" + api.types();
    text += "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n";
    text += filled(api.isOnDevice() ? devices : api.packs ? weights : "", api.fields());
    text += api.hasChoice() ? choiceOf(api) : "";
    const std::string inC = Functions(api, declarationsOf, true).text;
    if (inC == Functions(api, declarationsInCppOf, true).text)
        text += inC;
    else
        text += "#ifndef __cplusplus\n" + inC +
                "#else\n// The same for C++, which takes an array with rows of variable length by its first number.\n" +
                Functions(api, declarationsInCppOf, false).text + "#endif\n";
    return {api.name + ".h", text + "\n#ifdef __cplusplus\n}\n#endif\n"};
}

} // namespace loopscope::exporting
