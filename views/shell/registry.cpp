#include "shell/registry.h"

#include "cache_fit/cache_fit_view.h"
#include "caches/caches_view.h"
#include "code_size/code_size_view.h"
#include "devices/devices_view.h"
#include "loops/loop_view.h"
#include "matrix_unit/matrix_unit_view.h"
#include "pinned/pinned_view.h"
#include "profile/profile_view.h"
#include "results/result_view.h"
#include "source/source_view.h"
#include "steps/steps_view.h"
#include "storage/storage_view.h"
#include "stored/stored_view.h"
#include "sweep/sweep_view.h"
#include "timings/timings_view.h"
#include "tuning/tune_view.h"

namespace loopscope::views {
namespace {

template <class Kind>
View* make(Document& document, Selection& selection) {
    return new Kind(document, selection);
}

} // namespace

std::vector<ViewEntry> viewEntries() {
    using enum ViewEntry::Zone;
    return {
        {"loops", View::tr("Loops"), Side, 46, make<LoopView>, "docs/window.md#applying-steps"},
        {"steps", View::tr("Steps"), Side, 54, make<StepsView>, "docs/window.md#the-history"},
        {"source", View::tr("Source"), Top, 42, make<SourceView>, "docs/accepted-c.md"},
        {"pinned", View::tr("Pinned"), Top, 0, make<PinnedView>, "docs/window.md#views"},
        {"result", View::tr("Result"), Top, 58, make<ResultView>, "docs/window.md#views"},
        {"timings", View::tr("Timings"), Bottom, 42, make<TimingsView>, "docs/measuring.md"},
        {"cache-fit", View::tr("Cache fit"), Bottom, 30, make<CacheFitView>, "docs/cache-fit.md",
         View::tr("Fit &Tiles to the Caches"), "Ctrl+Shift+F"},
        {"code-size", View::tr("Code size"), Bottom, 28, make<CodeSizeView>, "docs/code-size.md"},
        {"stored", View::tr("Stored"), Bottom, 0, make<StoredView>, "docs/documents.md#stored-measurements"},
        {"caches", View::tr("Caches"), Page, 0, make<CachesView>, "docs/cache-model.md",
         View::tr("Explain with the &Caches"), "F4"},
        {"tune", View::tr("Tune"), Page, 0, make<TuneView>, "docs/window.md#tune", View::tr("T&une"), "F11"},
        {"sweep", View::tr("Sweep"), Page, 0, make<SweepView>, "docs/sweeps.md", View::tr("S&weep…"), "F6"},
        {"storage", View::tr("Buffer or image"), Page, 0, make<StorageView>, "docs/storage.md#buffer-or-image",
         View::tr("Compare &Buffer and Image"), "F7"},
        {"devices", View::tr("Devices"), Page, 0, make<DevicesView>, "docs/window.md#devices",
         View::tr("Compare &Devices"), "F9"},
        {"profile", View::tr("Profile"), Page, 0, make<ProfileView>, "docs/window.md#profile", View::tr("&Profile"),
         "F8"},
        {"matrix-unit", View::tr("Matrix unit"), Page, 0, make<MatrixUnitView>, "docs/window.md#matrix-unit",
         View::tr("Show the Matri&x Unit"), "F12"},
    };
}

} // namespace loopscope::views
