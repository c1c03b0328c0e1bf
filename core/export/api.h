// The names and parameters of an export's functions.
#pragma once

#include "export/export.h"
#include "export/templates.h"

namespace loopscope::exporting {

struct Api {
    struct Parameter {
        std::string name;
        std::string declaration;
        std::string declarationInCpp;
        const Variable* argument = nullptr; ///< Null if the nest has no use for it.
        bool packs = false;                 ///< The packing function takes it too.
    };
    using Parameters = std::vector<Parameter>;

    /// It points into `checked`. A name that C or CMake cannot take fails with Kind::Input.
    Api(const Checked& all, const std::string& wishedName);

    /// `wish`, or something like it that none of the user's names hides.
    std::string freeName(std::string wish) const;
    Parameters packingParameters() const;
    bool hasChoice() const { return checked.variants.size() > 1; }
    bool isOnDevice() const { return checked.device().kind != Device::Kind::Cpu; }
    /// The stem of a schedule's own files and functions, for its number from 1.
    std::string stemOf(std::size_t schedule) const;
    /// `name`, `NAME`, `nest`, `count` (of schedules), and `more`.
    Fields fields(Fields more = {}) const;

    /// The definitions that the parameters need.
    std::string types() const;
    /// The constant arrays of a `.cl` file, which the nest takes as arguments but the user does not pass.
    std::string tables() const;

    const Checked& checked;
    std::string name;
    /// The function that runs the nest and takes `parameters`. It is `name` if that is all that the original does.
    std::string nest;
    Parameters parameters;
    bool packs = false;
    /// The original function, where the export has one with its signature.
    const EnclosingFunction* original = nullptr;
    /// If that does more than run the nest: its C file.
    std::string originalSource;
    std::vector<Message> notes;

private:
    void chooseSignature();
    void markPacking();
};

/// As C declares, as C++ does, and as a call passes them. `first` comes before them unless it is empty.
std::string declarationsOf(const Api::Parameters& parameters, const std::string& first = {});
std::string declarationsInCppOf(const Api::Parameters& parameters, const std::string& first = {});
std::string namesOf(const Api::Parameters& parameters, const std::string& first = {});
Api::Parameters parametersOf(const EnclosingFunction& function);

/// As a parameter's declaration spells it.
std::string numberTypeOf(const Variable& variable);
/// The definitions of those 16-bit types that the text names.
std::string halfTypesFor(const std::string& text);

} // namespace loopscope::exporting
