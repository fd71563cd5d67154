#pragma once

#include <melon/figure/scene/scene.hpp>

namespace melon::drawing {

/// Leaves out marks until the rest take about `bytes` as SVG, and notes that on the scene. Small
/// traces stay whole, scatters keep their extremes, and lines their peaks.
void thin(Scene& scene, double bytes);

} // namespace melon::drawing
