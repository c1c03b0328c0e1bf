// oneDNN's C interface, opened at run time, with the differences between its versions 2 and 3 hidden.
#pragma once

#include "runner/library_operation.h"
#include "runner/posix.h"

#include <oneapi/dnnl/dnnl.h>

namespace loopscope::runner::onednn {

using Numbers = std::vector<std::int64_t>;
using Layout = const std::remove_pointer_t<dnnl_memory_desc_t>*;
using Arguments = std::vector<dnnl_exec_arg_t>;

/// Version 2 scales the sums after it adds the bias, and version 3 before.
constexpr bool scalesBeforeBias = DNNL_VERSION_MAJOR >= 3;

struct Layouts {
    Layout source = nullptr, weights = nullptr, bias = nullptr, result = nullptr;
};

struct Memory {
    Layout layout = nullptr;
    dnnl_memory_t handle = nullptr;
};

struct Step {
    dnnl_primitive_t primitive = nullptr;
    Arguments arguments;
};

/// What is fused with a primitive.
struct Attributes {
    dnnl_primitive_attr_t handle = nullptr;
    dnnl_post_ops_t chain = nullptr;
    int length = 0; ///< Of the chain.
    Arguments arguments;
};

/// It owns all that it makes. Errors fail with Kind::Device.
class Api {
public:
    explicit Api(const std::string& isaCap);
    Api(const Api&) = delete;
    Api& operator=(const Api&) = delete;
    ~Api();

    /// "oneDNN 2.6.3"
    std::string version() const;
    /// Whether the processor, the system and the cap all allow these instructions.
    bool mayUse(dnnl_cpu_isa_t isa) const;

    Layout strided(const Numbers& extents, const Numbers& strides, Type type);
    /// Leaves the layout to the primitive.
    Layout any(const Numbers& extents, Type type);
    bool areSame(Layout a, Layout b) const;
    void* allocate(std::size_t bytes);
    Memory memory(Layout layout, void* data = DNNL_MEMORY_ALLOCATE);

    Attributes attributes();
    /// One scale for all sums, or one for each channel.
    void setScales(Attributes& attributes, const LibraryOperation& operation, const std::vector<float>& scales);
    void setZeroPoint(Attributes& attributes, int operand, std::int32_t zeroPoint);
    void appendSum(Attributes& attributes, float factor) const;
    void appendFunction(Attributes& attributes, dnnl_alg_kind_t function, float alpha = 0, float beta = 0) const;
    void appendBinary(Attributes& attributes, dnnl_alg_kind_t function, const Memory& other) const;

    /// The implementation that oneDNN chooses; null if it has none.
    dnnl_primitive_desc_t choose(const LibraryOperation& operation, const Layouts& layouts,
                                 const Attributes& attributes);
    std::string nameOf(dnnl_primitive_desc_t choice) const;
    Layouts layoutsOf(dnnl_primitive_desc_t choice) const;
    Step step(dnnl_primitive_desc_t choice, Arguments arguments);
    bool canReorder(Layout from, Layout to);
    Step reorder(const Memory& from, const Memory& to);
    void run(const std::vector<Step>& steps) const;

private:
    void check(dnnl_status_t status, const char* function) const;
    /// Null if oneDNN has no implementation.
    dnnl_primitive_desc_t ownIfOffered(dnnl_primitive_desc_t choice, dnnl_status_t status);
    template <class Handle>
    Handle* own(Handle* handle, dnnl_status_t (*destroy)(Handle*));
    template <class T>
    dnnl_memory_t vectorOf(const std::vector<T>& values, Type type);
    dnnl_primitive_desc_t chooseReorder(Layout from, Layout to);

    SharedLibrary library_;
    std::vector<std::shared_ptr<void>> owned_;
    dnnl_engine_t engine_ = nullptr;
    dnnl_stream_t stream_ = nullptr;
    // Looked up once, since they are timed.
    decltype(dnnl_primitive_execute)* execute_ = nullptr;
    decltype(dnnl_stream_wait)* wait_ = nullptr;
};

} // namespace loopscope::runner::onednn
