#include "emit/glsl_names.h"

#include "ir/shader_interface.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>

namespace loopscope::glsl {
namespace {

/// Dozens of opaque types are keywords: "sampler2D", "uimage2DMSArray", "f16subpassInput".
bool looksLikeOpaqueType(std::string_view name) {
    for (const std::string_view prefix : {"", "i", "u", "f16", "i64", "u64"})
        for (const std::string_view family : {"sampler", "image", "texture", "subpass"})
            for (const std::string_view shape : {"1D", "2D", "3D", "Cube", "Buffer", "Shadow", "External", "Input"})
                if (name.starts_with(std::string(prefix).append(family).append(shape)))
                    return true;
    return false;
}

/// Keywords of extensions end in their vendor's tag: "rayQueryEXT".
bool looksLikeExtension(std::string_view name) {
    return name.front() >= 'a' && (name.ends_with("EXT") || name.ends_with("NV") || name.ends_with("AMD"));
}

} // namespace

std::set<std::string> reservedWords() {
    std::istringstream words(
        "active asm atomic_uint attribute bool buffer cast centroid class coherent coopmat common demote "
        "devicecoherent discard external false filter fixed flat half highp in inline inout input interface invariant "
        "layout lowp mediump namespace noinline nonprivate noperspective nontemporal out output packed partition patch "
        "precise precision public queuefamilycoherent readonly resource restrict sample sampler shadercallcoherent "
        "shared smooth subgroupcoherent subroutine superp template this true uint uniform using varying "
        "workgroupcoherent writeonly float16_t float32_t float64_t "
        "main VULKAN abs barrier bitfieldExtract ceil equal floatBitsToUint floor fma greaterThan greaterThanEqual "
        "imageStore lessThan lessThanEqual max memoryBarrierBuffer min mix not notEqual roundEven sqrt texelFetch "
        "trunc uintBitsToFloat");
    std::set<std::string> names{std::istream_iterator<std::string>(words), {}};
    names.insert(shaderEntryMacro);
    for (const std::string bits : {"8", "16", "32", "64"})
        names.insert({"int" + bits + "_t", "uint" + bits + "_t"});
    for (const std::string prefix :
         {"", "b", "d", "f", "h", "i", "u", "f16", "f32", "f64", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64"})
        for (const char* shape : {"vec2", "vec3", "vec4", "mat2", "mat3", "mat4", "mat2x2", "mat2x3", "mat2x4",
                                  "mat3x2", "mat3x3", "mat3x4", "mat4x2", "mat4x3", "mat4x4"})
            names.insert(prefix + shape);
    return names;
}

std::string legalName(const std::string& name) {
    std::string legal;
    for (const char letter : name) {
        const bool isPlain =
            (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
        if (isPlain || !legal.ends_with('_'))
            legal += isPlain ? letter : '_';
    }
    // A number may be appended after an underscore.
    if (legal.ends_with('_'))
        legal.pop_back();
    if (legal.empty())
        return "v";
    if (looksLikeExtension(legal))
        legal += "_v";
    const auto isPrefix = [&](const char* prefix) { return (legal + "_").starts_with(prefix); };
    const bool hasTakenPrefix = std::ranges::any_of(std::array{"gl_", "GL_", "ls_", "spirv_"}, isPrefix);
    return hasTakenPrefix || looksLikeOpaqueType(legal) ? "v_" + legal : legal;
}

} // namespace loopscope::glsl
