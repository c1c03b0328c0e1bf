#include "runner/onednn.h"

#include "ir/result.h"

#ifdef LOOPSCOPE_ONEDNN_FOLDER

#include <algorithm>
#include <fmt/format.h>
#include <oneapi/dnnl/dnnl.h>

namespace loopscope::runner {
namespace {

#define ONEDNN(function) library_.find<decltype(function)>(#function)
#define ONEDNN_CALL(function, ...) check(ONEDNN(function)(__VA_ARGS__), #function)

void check(dnnl_status_t status, const char* function) {
    if (status != dnnl_success)
        fail(Failure::Kind::Device, message("%1 gave status %2.", function, static_cast<int>(status)));
}

std::vector<std::string> libraryNames() {
    const std::string name = fmt::format("libdnnl.so.{}", DNNL_VERSION_MAJOR);
    return {LOOPSCOPE_ONEDNN_FOLDER "/" + name, name};
}

class Matmul {
public:
    Matmul(const MatrixProduct& product, const Arrays& arrays) {
        if (!library_)
            fail(Failure::Kind::Device, verbatim(library_.error()));
        const dnnl_version_t* version = ONEDNN(dnnl_version)();
        if (version->cpu_runtime != DNNL_RUNTIME_OMP)
            fail(Failure::Kind::Device, message("It does not use OpenMP, so its threads cannot be matched."));
        ONEDNN_CALL(dnnl_engine_create, &engine_, dnnl_cpu, 0);
        own(engine_, ONEDNN(dnnl_engine_destroy));
        ONEDNN_CALL(dnnl_stream_create, &stream_, engine_, dnnl_stream_default_flags);
        own(stream_, ONEDNN(dnnl_stream_destroy));
        const auto* a = addMatrix(DNNL_ARG_SRC, product.a, product.rows, product.depth, arrays);
        const auto* b = addMatrix(DNNL_ARG_WEIGHTS, product.b, product.depth, product.columns, arrays);
        const auto* c = addMatrix(DNNL_ARG_DST, product.c, product.rows, product.columns, arrays);

        dnnl_primitive_attr_t attributes = makeAttributes(product.accumulates);
        dnnl_primitive_desc_t choice = nullptr;
#if DNNL_VERSION_MAJOR >= 3
        ONEDNN_CALL(dnnl_matmul_primitive_desc_create, &choice, engine_, a, b, nullptr, c, attributes);
#else
        dnnl_matmul_desc_t operation;
        ONEDNN_CALL(dnnl_matmul_desc_init, &operation, a, b, nullptr, c);
        ONEDNN_CALL(dnnl_primitive_desc_create, &choice, &operation, attributes, engine_, nullptr);
#endif
        own(choice, ONEDNN(dnnl_primitive_desc_destroy));
        const char* name = nullptr;
        ONEDNN_CALL(dnnl_primitive_desc_query, choice, dnnl_query_impl_info_str, 0, &name);
        implementation = fmt::format("oneDNN {}.{}.{} {}", version->major, version->minor, version->patch, name);
        ONEDNN_CALL(dnnl_primitive_create, &primitive_, choice);
        own(primitive_, ONEDNN(dnnl_primitive_destroy));
        execute_ = ONEDNN(dnnl_primitive_execute);
        wait_ = ONEDNN(dnnl_stream_wait);
    }
    Matmul(const Matmul&) = delete;
    Matmul& operator=(const Matmul&) = delete;
    ~Matmul() {
        while (!owned_.empty())
            owned_.pop_back();
    }

    void run() const {
        check(execute_(primitive_, stream_, static_cast<int>(arguments_.size()), arguments_.data()),
              "dnnl_primitive_execute");
        check(wait_(stream_), "dnnl_stream_wait");
    }

    std::string implementation;

private:
    template <class Handle>
    void own(Handle* handle, dnnl_status_t (*destroy)(Handle*)) {
        owned_.push_back(std::shared_ptr<Handle>(handle, destroy));
    }

    /// Describes a matrix, makes it an argument, and gives its description.
    const std::remove_pointer_t<dnnl_memory_desc_t>* addMatrix(int role, const MatrixProduct::Matrix& matrix,
                                                               dnnl_dim_t rows, dnnl_dim_t columns,
                                                               const Arrays& arrays) {
        const dnnl_dims_t extents{rows, columns};
        const dnnl_dims_t strides{matrix.rowStride, matrix.columnStride};
#if DNNL_VERSION_MAJOR >= 3
        dnnl_memory_desc_t layout = nullptr;
        ONEDNN_CALL(dnnl_memory_desc_create_with_strides, &layout, 2, extents, dnnl_f32, strides);
        own(layout, ONEDNN(dnnl_memory_desc_destroy));
#else
        auto* layout =
            static_cast<dnnl_memory_desc_t*>(owned_.emplace_back(std::make_shared<dnnl_memory_desc_t>()).get());
        ONEDNN_CALL(dnnl_memory_desc_init_by_strides, layout, 2, extents, dnnl_f32, strides);
#endif
        const auto array =
            std::ranges::find(arrays, matrix.array, [](const Array& each) { return each.argument->name; });
        if (array == arrays.end())
            throw std::logic_error("a matrix product names an unknown array");
        dnnl_memory_t memory = nullptr;
        ONEDNN_CALL(dnnl_memory_create, &memory, layout, engine_, array->data);
        own(memory, ONEDNN(dnnl_memory_destroy));
        arguments_.push_back({role, memory});
        return layout;
    }

    dnnl_primitive_attr_t makeAttributes(bool accumulates) {
        dnnl_primitive_attr_t attributes = nullptr;
        ONEDNN_CALL(dnnl_primitive_attr_create, &attributes);
        own(attributes, ONEDNN(dnnl_primitive_attr_destroy));
        if (!accumulates)
            return attributes;
        dnnl_post_ops_t sum = nullptr;
        ONEDNN_CALL(dnnl_post_ops_create, &sum);
        own(sum, ONEDNN(dnnl_post_ops_destroy));
#if DNNL_VERSION_MAJOR >= 3
        ONEDNN_CALL(dnnl_post_ops_append_sum, sum, 1.0F, 0, dnnl_data_type_undef);
#else
        ONEDNN_CALL(dnnl_post_ops_append_sum, sum, 1.0F);
#endif
        ONEDNN_CALL(dnnl_primitive_attr_set_post_ops, attributes, sum);
        return attributes;
    }

    SharedLibrary library_{libraryNames()};
    std::vector<std::shared_ptr<void>> owned_;
    dnnl_engine_t engine_ = nullptr;
    dnnl_stream_t stream_ = nullptr;
    dnnl_primitive_t primitive_ = nullptr;
    std::vector<dnnl_exec_arg_t> arguments_;
    decltype(dnnl_primitive_execute)* execute_ = nullptr;
    decltype(dnnl_stream_wait)* wait_ = nullptr;
};

} // namespace

LibraryCall prepareOneDnn(const MatrixProduct& product, const Arrays& arrays) {
    const auto matmul = std::make_shared<Matmul>(product, arrays);
    return {matmul->implementation, [matmul] { matmul->run(); }};
}

} // namespace loopscope::runner

#else

namespace loopscope::runner {

LibraryCall prepareOneDnn(const MatrixProduct&, const Arrays&) {
    fail(Failure::Kind::Device, message("Loopscope was built without it; install libdnnl-dev and build again."));
}

} // namespace loopscope::runner

#endif
