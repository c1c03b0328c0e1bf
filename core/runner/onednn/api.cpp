#include "runner/onednn/api.h"

#include "ir/result.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fmt/format.h>
#include <oneapi/dnnl/dnnl_debug.h>
#include <unistd.h>
#include <utility>

namespace loopscope::runner::onednn {
namespace {

#define ONEDNN(function) library_.find<decltype(function)>(#function)
#define ONEDNN_CALL(function, ...) check(ONEDNN(function)(__VA_ARGS__), #function)

SharedLibrary openLibrary() {
    // These would change its instructions, its arithmetic or its time behind the report's back.
    for (const char* prefix : {"ONEDNN_", "DNNL_"})
        for (const char* setting : {"MAX_CPU_ISA", "CPU_ISA_HINTS", "DEFAULT_FPMATH_MODE", "VERBOSE"})
            unsetenv((std::string(prefix) + setting).c_str());
    const std::string name = fmt::format("libdnnl.so.{}", DNNL_VERSION_MAJOR);
    const std::string builtFor = LOOPSCOPE_ONEDNN_FOLDER "/" + name;
    return SharedLibrary({access(builtFor.c_str(), F_OK) == 0 ? builtFor : name});
}

dnnl_cpu_isa_t isaNamed(const std::string& cap) {
    static const std::map<std::string, dnnl_cpu_isa_t> isas{{"sse41", dnnl_cpu_isa_sse41},
                                                            {"avx", dnnl_cpu_isa_avx},
                                                            {"avx2", dnnl_cpu_isa_avx2},
                                                            {"avx2_vnni", dnnl_cpu_isa_avx2_vnni},
                                                            {"avx512_core", dnnl_cpu_isa_avx512_core},
                                                            {"avx512_core_vnni", dnnl_cpu_isa_avx512_core_vnni},
                                                            {"avx512_core_bf16", dnnl_cpu_isa_avx512_core_bf16},
                                                            {"avx512_core_amx", dnnl_cpu_isa_avx512_core_amx}};
    return isas.at(cap);
}

dnnl_data_type_t dataTypeOf(Type type) {
    switch (type) {
    case Type::I8: return dnnl_s8;
    case Type::U8: return dnnl_u8;
    case Type::I32: return dnnl_s32;
    case Type::F32: return dnnl_f32;
    case Type::F16: return dnnl_f16;
    case Type::BF16: return dnnl_bf16;
    default: throw std::logic_error("oneDNN is asked for a type that it lacks");
    }
}

using Dims = std::array<dnnl_dim_t, DNNL_MAX_NDIMS>;

Dims dimsOf(const Numbers& numbers) {
    Dims dims{};
    if (numbers.size() > dims.size())
        fail(Failure::Kind::Device, message("Its tensors have at most %1 dimensions.", dims.size()));
    std::ranges::copy(numbers, dims.begin());
    return dims;
}

} // namespace

template <class Handle>
Handle* Api::own(Handle* handle, dnnl_status_t (*destroy)(Handle*)) {
    owned_.push_back(std::shared_ptr<Handle>(handle, destroy));
    return handle;
}

void Api::check(dnnl_status_t status, const char* function) const {
    if (status != dnnl_success)
        fail(Failure::Kind::Device, message("%1 gave status %2.", function, ONEDNN(dnnl_status2str)(status)));
}

dnnl_primitive_desc_t Api::ownIfOffered(dnnl_primitive_desc_t choice, dnnl_status_t status) {
    // Some implementations decline what they lack as invalid.
    if (status == dnnl_unimplemented || status == dnnl_invalid_arguments)
        return nullptr;
    check(status, "dnnl_primitive_desc_create");
    return own(choice, ONEDNN(dnnl_primitive_desc_destroy));
}

Api::Api(const std::string& isaCap) : library_(openLibrary()) {
    if (!library_)
        fail(Failure::Kind::Device, verbatim(library_.error()));
    if (ONEDNN(dnnl_version)()->cpu_runtime != DNNL_RUNTIME_OMP)
        fail(Failure::Kind::Device, message("It does not use OpenMP, so its threads cannot be matched."));
    // oneDNN takes a cap only before its first use. Each job has a process of its own.
    static bool used = false;
    if (!std::exchange(used, true) && !isaCap.empty() && ONEDNN(dnnl_set_max_cpu_isa)(isaNamed(isaCap)) != dnnl_success)
        fail(Failure::Kind::Device, message("This build of it cannot be capped at %1.", isaCap));
    ONEDNN_CALL(dnnl_engine_create, &engine_, dnnl_cpu, 0);
    own(engine_, ONEDNN(dnnl_engine_destroy));
    ONEDNN_CALL(dnnl_stream_create, &stream_, engine_, dnnl_stream_default_flags);
    own(stream_, ONEDNN(dnnl_stream_destroy));
    execute_ = ONEDNN(dnnl_primitive_execute);
    wait_ = ONEDNN(dnnl_stream_wait);
}

Api::~Api() {
    while (!owned_.empty())
        owned_.pop_back();
}

std::string Api::version() const {
    const dnnl_version_t* version = ONEDNN(dnnl_version)();
    return fmt::format("oneDNN {}.{}.{}", version->major, version->minor, version->patch);
}

bool Api::mayUse(dnnl_cpu_isa_t isa) const {
    return (ONEDNN(dnnl_get_effective_cpu_isa)() & isa) == isa;
}

Layout Api::strided(const Numbers& extents, const Numbers& strides, Type type) {
    const auto rank = static_cast<int>(extents.size());
    dnnl_memory_desc_t layout{};
#if DNNL_VERSION_MAJOR >= 3
    ONEDNN_CALL(dnnl_memory_desc_create_with_strides, &layout, rank, dimsOf(extents).data(), dataTypeOf(type),
                dimsOf(strides).data());
    return own(layout, ONEDNN(dnnl_memory_desc_destroy));
#else
    ONEDNN_CALL(dnnl_memory_desc_init_by_strides, &layout, rank, dimsOf(extents).data(), dataTypeOf(type),
                dimsOf(strides).data());
    return static_cast<Layout>(owned_.emplace_back(std::make_shared<dnnl_memory_desc_t>(layout)).get());
#endif
}

Layout Api::any(const Numbers& extents, Type type) {
    const auto rank = static_cast<int>(extents.size());
    dnnl_memory_desc_t layout{};
#if DNNL_VERSION_MAJOR >= 3
    ONEDNN_CALL(dnnl_memory_desc_create_with_tag, &layout, rank, dimsOf(extents).data(), dataTypeOf(type),
                dnnl_format_tag_any);
    return own(layout, ONEDNN(dnnl_memory_desc_destroy));
#else
    ONEDNN_CALL(dnnl_memory_desc_init_by_tag, &layout, rank, dimsOf(extents).data(), dataTypeOf(type),
                dnnl_format_tag_any);
    return static_cast<Layout>(owned_.emplace_back(std::make_shared<dnnl_memory_desc_t>(layout)).get());
#endif
}

bool Api::areSame(Layout a, Layout b) const {
    return ONEDNN(dnnl_memory_desc_equal)(a, b) != 0;
}

void* Api::allocate(std::size_t bytes) {
    constexpr std::size_t line = 64;
    void* data = std::aligned_alloc(line, (bytes / line + 1) * line);
    if (data == nullptr)
        throw std::bad_alloc();
    return owned_.emplace_back(data, [](void* each) { std::free(each); }).get();
}

Memory Api::memory(Layout layout, void* data) {
    dnnl_memory_t handle = nullptr;
    ONEDNN_CALL(dnnl_memory_create, &handle, layout, engine_, data);
    return {layout, own(handle, ONEDNN(dnnl_memory_destroy))};
}

template <class T>
dnnl_memory_t Api::vectorOf(const std::vector<T>& values, Type type) {
    auto* copy = static_cast<T*>(allocate(values.size() * sizeof(T)));
    std::ranges::copy(values, copy);
    return memory(strided({std::ssize(values)}, {1}, type), copy).handle;
}

Attributes Api::attributes() {
    Attributes made;
    ONEDNN_CALL(dnnl_primitive_attr_create, &made.handle);
    own(made.handle, ONEDNN(dnnl_primitive_attr_destroy));
    ONEDNN_CALL(dnnl_post_ops_create, &made.chain);
    own(made.chain, ONEDNN(dnnl_post_ops_destroy));
    return made;
}

void Api::setScales(Attributes& attributes, const LibraryOperation& operation, const std::vector<float>& scales) {
    const int ofResult = 1 << operation.channelAxis();
#if DNNL_VERSION_MAJOR >= 3
    const int ofConvolution = operation.isGrouped() ? 0b11 : 0b1;
    const int mask = operation.kind == LibraryOperation::Kind::Matmul ? ofResult : ofConvolution;
    ONEDNN_CALL(dnnl_primitive_attr_set_scales_mask, attributes.handle, DNNL_ARG_WEIGHTS, scales.size() > 1 ? mask : 0);
    attributes.arguments.push_back({DNNL_ARG_ATTR_SCALES | DNNL_ARG_WEIGHTS, vectorOf(scales, Type::F32)});
#else
    ONEDNN_CALL(dnnl_primitive_attr_set_output_scales, attributes.handle, std::ssize(scales),
                scales.size() > 1 ? ofResult : 0, scales.data());
#endif
}

void Api::setZeroPoint(Attributes& attributes, int operand, std::int32_t zeroPoint) {
#if DNNL_VERSION_MAJOR >= 3
    ONEDNN_CALL(dnnl_primitive_attr_set_zero_points_mask, attributes.handle, operand, 0);
#else
    const std::int32_t givenLater = DNNL_RUNTIME_S32_VAL;
    ONEDNN_CALL(dnnl_primitive_attr_set_zero_points, attributes.handle, operand, 1, 0, &givenLater);
#endif
    attributes.arguments.push_back({DNNL_ARG_ATTR_ZERO_POINTS | operand, vectorOf(std::vector{zeroPoint}, Type::I32)});
}

void Api::appendSum(Attributes& attributes, float factor) const {
#if DNNL_VERSION_MAJOR >= 3
    ONEDNN_CALL(dnnl_post_ops_append_sum, attributes.chain, factor, 0, dnnl_data_type_undef);
#else
    ONEDNN_CALL(dnnl_post_ops_append_sum, attributes.chain, factor);
#endif
    ++attributes.length;
}

void Api::appendFunction(Attributes& attributes, dnnl_alg_kind_t function, float alpha, float beta) const {
#if DNNL_VERSION_MAJOR >= 3
    ONEDNN_CALL(dnnl_post_ops_append_eltwise, attributes.chain, function, alpha, beta);
#else
    ONEDNN_CALL(dnnl_post_ops_append_eltwise, attributes.chain, 1.0F, function, alpha, beta);
#endif
    ++attributes.length;
}

void Api::appendBinary(Attributes& attributes, dnnl_alg_kind_t function, const Memory& other) const {
    ONEDNN_CALL(dnnl_post_ops_append_binary, attributes.chain, function, other.layout);
    attributes.arguments.push_back({DNNL_ARG_ATTR_MULTIPLE_POST_OP(attributes.length) | DNNL_ARG_SRC_1, other.handle});
    ++attributes.length;
}

dnnl_primitive_desc_t Api::choose(const LibraryOperation& operation, const Layouts& layouts,
                                  const Attributes& attributes) {
    ONEDNN_CALL(dnnl_primitive_attr_set_post_ops, attributes.handle, attributes.chain);
    Dims strides{}, gaps{}, before{}, after{};
    for (std::size_t axis = 0; const LibraryOperation::Window& window : operation.windows) {
        strides[axis] = window.stride;
        gaps[axis] = window.dilation - 1;
        before[axis] = window.paddingBefore;
        after[axis++] = window.paddingAfter;
    }
    const auto& [source, weights, bias, result] = layouts;
    const bool isMatmul = operation.kind == LibraryOperation::Kind::Matmul;
    const bool transposed = operation.kind == LibraryOperation::Kind::TransposedConvolution;
    const dnnl_alg_kind_t direct = transposed ? dnnl_deconvolution_direct : dnnl_convolution_direct;
    dnnl_primitive_desc_t choice = nullptr;
#if DNNL_VERSION_MAJOR >= 3
    const auto convolution = transposed ? ONEDNN(dnnl_deconvolution_forward_primitive_desc_create)
                                        : ONEDNN(dnnl_convolution_forward_primitive_desc_create);
    const dnnl_status_t status =
        isMatmul ? ONEDNN(dnnl_matmul_primitive_desc_create)(&choice, engine_, source, weights, bias, result,
                                                             attributes.handle)
                 : convolution(&choice, engine_, dnnl_forward_inference, direct, source, weights, bias, result,
                               strides.data(), gaps.data(), before.data(), after.data(), attributes.handle);
#else
    const auto convolution = transposed ? ONEDNN(dnnl_dilated_deconvolution_forward_desc_init)
                                        : ONEDNN(dnnl_dilated_convolution_forward_desc_init);
    union {
        dnnl_matmul_desc_t matmul;
        dnnl_convolution_desc_t convolution;
    } description{};
    dnnl_status_t status = isMatmul
                               ? ONEDNN(dnnl_matmul_desc_init)(&description.matmul, source, weights, bias, result)
                               : convolution(&description.convolution, dnnl_forward_inference, direct, source, weights,
                                             bias, result, strides.data(), gaps.data(), before.data(), after.data());
    if (status == dnnl_success)
        status = ONEDNN(dnnl_primitive_desc_create)(&choice, &description, attributes.handle, engine_, nullptr);
#endif
    return ownIfOffered(choice, status);
}

std::string Api::nameOf(dnnl_primitive_desc_t choice) const {
    const char* name = nullptr;
    ONEDNN_CALL(dnnl_primitive_desc_query, choice, dnnl_query_impl_info_str, 0, &name);
    return name;
}

Layouts Api::layoutsOf(dnnl_primitive_desc_t choice) const {
    const auto query = ONEDNN(dnnl_primitive_desc_query_md);
    return {query(choice, dnnl_query_src_md, 0), query(choice, dnnl_query_weights_md, 0),
            query(choice, dnnl_query_weights_md, 1), query(choice, dnnl_query_dst_md, 0)};
}

Step Api::step(dnnl_primitive_desc_t choice, Arguments arguments) {
    dnnl_primitive_t primitive = nullptr;
    ONEDNN_CALL(dnnl_primitive_create, &primitive, choice);
    return {own(primitive, ONEDNN(dnnl_primitive_destroy)), std::move(arguments)};
}

dnnl_primitive_desc_t Api::chooseReorder(Layout from, Layout to) {
    dnnl_primitive_desc_t choice = nullptr;
    const dnnl_status_t status =
        ONEDNN(dnnl_reorder_primitive_desc_create)(&choice, from, engine_, to, engine_, nullptr);
    return ownIfOffered(choice, status);
}

bool Api::canReorder(Layout from, Layout to) {
    return chooseReorder(from, to) != nullptr;
}

Step Api::reorder(const Memory& from, const Memory& to) {
    dnnl_primitive_desc_t choice = chooseReorder(from.layout, to.layout);
    if (choice == nullptr)
        fail(Failure::Kind::Device, message("It cannot bring the arrays into the layouts that it needs."));
    return step(choice, {{DNNL_ARG_FROM, from.handle}, {DNNL_ARG_TO, to.handle}});
}

void Api::run(const std::vector<Step>& steps) const {
    for (const auto& [primitive, arguments] : steps)
        check(execute_(primitive, stream_, static_cast<int>(arguments.size()), arguments.data()),
              "dnnl_primitive_execute");
    check(wait_(stream_), "dnnl_stream_wait");
}

} // namespace loopscope::runner::onednn
