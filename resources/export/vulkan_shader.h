// Fits a SPIR-V module to a device. Vulkan may flush tiny numbers and assume that there are no infinities unless a
// shader asks otherwise, and a shader may only ask for what the device has.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

// Numbers from the specification of SPIR-V.
enum { SHADER_EXTENSION = 10, SHADER_IMPORT = 11, SHADER_MODE = 16, SHADER_CAPABILITY = 17, SHADER_FLOAT = 22 };
enum { SHADER_KEEP_DENORMALS = 4459, SHADER_KEEP_INFINITIES = 4461, SHADER_ROUND_TO_EVEN = 4462 };
enum { SHADER_FLOAT16 = 9, SHADER_FLOAT64 = 10, SHADER_INT64 = 11, SHADER_STORAGE16 = 4433, SHADER_STORAGE8 = 4448 };

typedef struct {
    uint32_t *words;
    size_t count;
} shader_module;

/// With room for the float controls. Its words are null if there is no memory.
static inline shader_module shader_copy(const void *spirv, size_t bytes) {
    const shader_module module = {malloc(bytes + 64 * sizeof(uint32_t)), bytes / sizeof(uint32_t)};
    if (module.words) memcpy(module.words, spirv, bytes);
    return module;
}

/// Where the first instruction with this opcode starts, and with `value` in word `at` unless that is 0. Otherwise 0.
static inline size_t shader_find(const shader_module *module, uint32_t opcode, size_t at, uint32_t value) {
    for (size_t start = 5; start < module->count; start += module->words[start] >> 16)
        if ((module->words[start] & 0xffff) == opcode && (at == 0 || module->words[start + at] == value)) return start;
    return 0;
}

/// A module's sections have a fixed order, so an instruction goes before the first of some kind.
static inline void shader_insert(shader_module *module, uint32_t before, uint32_t opcode, const void *operands, uint32_t count) {
    uint32_t *place = module->words + shader_find(module, before, 0, 0);
    memmove(place + count + 1, place, (size_t)(module->words + module->count - place) * sizeof *place);
    place[0] = (count + 1) << 16 | opcode;
    memcpy(place + 1, operands, count * sizeof *place);
    module->count += count + 1;
}

/// `has` tells for 16, 32 and 64 bits whether the device has the mode. Some have one switch for several widths.
static inline void shader_ask(shader_module *module, uint32_t mode, VkShaderFloatControlsIndependence freedom, const VkBool32 *has) {
    const unsigned available = (has[0] ? 16u : 0) | (has[1] ? 32u : 0) | (has[2] ? 64u : 0);
    unsigned asked = 0;
    for (unsigned width = 16; width <= 64; width *= 2) {
        unsigned together = 16 | 32 | 64;
        if (freedom == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL) together = width;
        if (freedom == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY) together = width == 32 ? 32 : 16 | 64;
        if (shader_find(module, SHADER_FLOAT, 2, width) && (available & together) == together) asked |= together;
    }
    if (asked == 0) return;
    static const char extension[24] = "SPV_KHR_float_controls";
    uint32_t start;
    memcpy(&start, extension + 8, sizeof start);
    if (!shader_find(module, SHADER_EXTENSION, 3, start)) shader_insert(module, SHADER_IMPORT, SHADER_EXTENSION, extension, 6);
    shader_insert(module, SHADER_CAPABILITY, SHADER_CAPABILITY, &(uint32_t){mode + 5}, 1);
    const uint32_t entry = module->words[shader_find(module, SHADER_MODE, 0, 0) + 1];
    for (uint32_t width = 16; width <= 64; width *= 2)
        if (asked & width) shader_insert(module, SHADER_MODE, SHADER_MODE, (uint32_t[]){entry, mode, width}, 3);
}

/// Denormal floats can be slow, so they are kept only in strict code.
static inline void shader_control_floats(shader_module *module, const VkPhysicalDeviceFloatControlsProperties *has, int is_strict) {
    shader_ask(module, SHADER_KEEP_INFINITIES, VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL,
               (VkBool32[]){has->shaderSignedZeroInfNanPreserveFloat16, has->shaderSignedZeroInfNanPreserveFloat32,
                            has->shaderSignedZeroInfNanPreserveFloat64});
    shader_ask(module, SHADER_ROUND_TO_EVEN, has->roundingModeIndependence,
               (VkBool32[]){has->shaderRoundingModeRTEFloat16, has->shaderRoundingModeRTEFloat32, has->shaderRoundingModeRTEFloat64});
    shader_ask(module, SHADER_KEEP_DENORMALS, has->denormBehaviorIndependence,
               (VkBool32[]){has->shaderDenormPreserveFloat16, has->shaderDenormPreserveFloat32 && is_strict,
                            has->shaderDenormPreserveFloat64});
}
