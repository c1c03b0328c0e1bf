// The steps under a device's measured roofs. The roofs are measured once, when they are first wanted.
#pragma once

#include "caches/roofline_plot.h"
#include "common/view.h"
#include "document/errand.h"

class QComboBox;
class QPushButton;

namespace loopscope::views {

class DeviceChooser;
class Note;

class RooflineView : public View {
    Q_OBJECT
public:
    RooflineView(Document& document, Selection& selection);

    void start(const ViewRequest& request) override;
    RooflinePlot& plot() const { return *plot_; }

protected:
    void showEvent(QShowEvent* /*event*/) override { present(); }

private:
    /// The most that any step has run on.
    int threadsOn(const Device& device) const;
    void measure();
    void present();
    void draw(const Roofs& roofs);

    DeviceChooser* chooser_;
    QComboBox* traffic_;
    QPushButton* measure_;
    RooflinePlot* plot_;
    Note* verdict_;
    Note* notes_;
    std::set<std::tuple<std::string, Type, int>> tried_;
    QString failure_;
    Errand errand_{document_, Errand::Scope::Kernel};
};

} // namespace loopscope::views
