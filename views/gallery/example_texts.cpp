#include "gallery/example_texts.h"

#include "document/text.h"
#include "frontend/onednn/examples.h"

namespace loopscope::views {
namespace {

ExampleTexts::Theme generatedTheme(const QString& title, const std::string& operands, const QString& description) {
    ExampleTexts::Theme theme{title, {}};
    for (const onednn::Example& example : onednn::examples())
        if (example.operands == operands)
            theme.entries.push_back({toQt(example.name), toQt(example.name), textOf(example.title), description});
    return theme;
}

std::optional<ExampleTexts::Entry> entryOf(const QString& name) {
    for (const ExampleTexts::Theme& theme : ExampleTexts::themes())
        if (const auto found = std::ranges::find(theme.entries, name, &ExampleTexts::Entry::name);
            found != theme.entries.end())
            return *found;
    return std::nullopt;
}

} // namespace

QString ExampleTexts::Entry::title() const {
    //: An example's kernel, and what its steps do.
    return approach.isEmpty() ? subject : tr("%1: %2").arg(subject, approach);
}

std::vector<ExampleTexts::Theme> ExampleTexts::themes() {
    return {
        {tr("Order and vectors"),
         {
             {"matmul", tr("Matrix product"), tr("first steps"),
              tr("The textbook product walks B down its columns. Swapping two loops makes every access run along a "
                 "row, ready for vectors.")},
             {"gemv_transposed", tr("GEMV, transposed"), tr("walk along the rows"),
              tr("A matrix is read one column after another. Reordering the loops uses the whole of each cache line.")},
             {"conv2d", tr("3x3 convolution"), tr("vectors along a row"),
              tr("The small loops of the filter are unrolled, so that a row of the output can be computed in "
                 "vectors.")},
             {"nbody", tr("N bodies"), tr("one in each lane"),
              tr("Each vector lane follows a body of its own, so no sum has to change its order.")},
             {"dense_layer", tr("Dense layer"), tr("a row of sums at once"),
              tr("A scalar sum keeps the loops in their order. Expanding it to a row lets them be split, reordered and "
                 "vectorized.")},
         }},
        {tr("Unrolling and registers"),
         {
             {"gemv", tr("GEMV"), tr("eight sums side by side"),
              tr("Each addition waits for the one before. Summing eight rows side by side keeps the pipeline full.")},
             {"elimination", tr("Gaussian elimination"), tr("four rows for each pivot row"),
              tr("Unroll and jam updates four rows for each load of the pivot row, in loops that shrink as they go.")},
             {"triangular_product", tr("Triangular product"), tr("four rows at once"),
              tr("Each row has a longer sum than the last, and four of them still share their loads.")},
             {"matmul.tuned256", tr("Matrix product"), tr("tuned for 256-bit vectors"),
              tr("Cache blocks, packed panels and a tile in registers, as a BLAS library has them, sized for AVX2.")},
             {"matmul.tuned", tr("Matrix product"), tr("tuned for 512-bit vectors"),
              tr("Cache blocks, packed panels and a tile in registers, as a BLAS library has them, sized for "
                 "AVX-512.")},
         }},
        {tr("Tiles and copies"),
         {
             {"transpose", tr("Transpose"), tr("tiles that fit the cache"),
              tr("Whichever loop is inside, one array is walked down a column. Tiles help both arrays.")},
             {"distances", tr("Distances"), tr("a transposed copy for vectors"),
              tr("The centres lie the wrong way round for vectors, so a transposed copy of them is staged first.")},
             {"triangular_update", tr("Triangular update"), tr("a transposed copy for vectors"),
              tr("A matrix is multiplied by its own transpose. A staged copy lets both operands be read along rows.")},
         }},
        {tr("Fusion and dependences"),
         {
             {"sharpen", tr("Sharpen"), tr("two passes to fuse"),
              tr("Two passes go over one image. Fuse them yourself, so that a row is still cached when it is read "
                 "again.")},
             {"edges", tr("Edges"), tr("a pipeline fused row by row"),
              tr("The passes of an image pipeline are shifted and fused, and their temporaries shrink to a few rows.")},
             {"heat2d", tr("Heat on a plate"), tr("two sweeps in one pass"),
              tr("The second sweep of a stencil needs neighbours from the first. Shifting it makes their fusion "
                 "legal.")},
             {"wave3d", tr("Wave in a box"), tr("two sweeps in one pass"),
              tr("Two sweeps of a stencil in three dimensions are shifted and fused, so that the fields are read once "
                 "for both.")},
             {"triangular_solve", tr("Triangular solver"), tr("all columns at once"),
              tr("Each row needs those above it, but the columns are independent, so they become the vector loop.")},
             {"wavefront", tr("Wavefront"), tr("an order that is refused"),
              tr("Each cell needs its upper right neighbour. Swap the loops to see a refusal, its reason and its "
                 "repair.")},
         }},
        {tr("GPUs and OpenCL"),
         {
             {"matmul.gpu", tr("Matrix product"), tr("local memory, for a GPU"),
              tr("Tiles are bound to work-groups and staged in local memory, and each work-item sums a small block.")},
             {"matmul.opencl", tr("Matrix product"), tr("OpenCL on a CPU"),
              tr("The same product for an OpenCL driver that runs on the CPU, with vectors and a tile in registers.")},
             {"phone_matmul", tr("Matrix product"), tr("unrolled too far for a phone"),
              tr("Unrolling by 64 makes code that is too large for some drivers. Compare its size and time with "
                 "smaller factors.")},
             {"conv_1x1", tr("1x1 convolution"), tr("four channels for each work-item"),
              tr("Channels come last, four to a texel, so the same kernel can run on buffers or on images.")},
             {"network", tr("Small network"), tr("several dispatches"),
              tr("Each operator of each layer is a dispatch. Fusion and a new layout change where the time goes.")},
             {"blur", tr("Blur"), tr("an OpenCL kernel, lifted into loops"),
              tr("A plain OpenCL kernel is read as a loop nest, so that every step works on it.")},
             {"tiled_matmul", tr("Tiled matmul"), tr("OpenCL with local memory, as written"),
              tr("A kernel with local memory and barriers runs only as written, but its macros can still be swept.")},
         }},
        {tr("4-bit weights"),
         {
             {"gemv_4bit", tr("GEMV on 4-bit weights"), tr("vectors along a row"),
              tr("What a language model does for each token: weights are unpacked and scaled in vectors, with the sum "
                 "reordered.")},
             {"matmul_4bit", tr("Matrix product on 4-bit weights"), tr("a tile in registers"),
              tr("What a language model does for a prompt: each unpacked weight serves a whole tile of sums.")},
         }},
        {tr("Field reports"),
         {
             {"report_a",
              tr("Unrolled by 64, it fails on one phone"),
              {},
              tr("An OpenCL matmul, unrolled by 64, built on one phone and failed on another, where unrolling by 8 ran "
                 "about as fast. This sweep raises the factor gradually on your device, under the code-size budget of "
                 "a fictional profile.")},
             {"report_b",
              tr("Buffers or images, start-up included"),
              {},
              tr("In MNN on Mali GPUs, buffers and images ran about equally fast and images cost conversions, yet with "
                 "a program cache buffers were seen to start more slowly. This measures all four costs on your own "
                 "device.")},
             {"report_c",
              tr("Where does the time go? A profile on Vulkan"),
              {},
              tr("Users of MNN's Vulkan profiler wanted a timeline, a heat map and the profiler's own cost. Click a "
                 "column of the heat map to see that step's run.")},
         }},
        generatedTheme(tr("bf16 on matrix units"), "bf16",
                       tr("An operation that PyTorch sends to AMX, on bf16 operands. Run it on AMX tiles or on "
                          "dot-product instructions, and compare it with oneDNN.")),
        generatedTheme(tr("int8 on matrix units"), "int8",
                       tr("An operation that PyTorch sends to AMX, on 8-bit integers. Run it on AMX tiles or on "
                          "dot-product instructions, and compare it with oneDNN.")),
    };
}

QString exampleTitle(const QString& name) {
    const bool isTuned = name.endsWith(".best");
    const auto entry = entryOf(isTuned || name.endsWith(".dot") ? name.section('.', 0, -2) : name);
    if (!entry)
        return {};
    return isTuned ? ExampleTexts::tr("%1: the best steps found").arg(entry->subject) : entry->title();
}

FieldReport translated(FieldReport report) {
    if (const auto entry = entryOf(report.name)) {
        report.title = entry->title();
        report.story = entry->description;
    }
    return report;
}

} // namespace loopscope::views
