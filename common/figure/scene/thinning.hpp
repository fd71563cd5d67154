#pragma once

#include <melon/figure/scene/scene.hpp>

namespace melon::drawing {

/// Leaves out marks until the rest take about `bytes` as SVG, and notes that on the scene. Small
/// traces stay whole, scatters keep their proportions and extremes, and lines their peaks.
void thin(Scene& scene, double bytes);

/// Draws crowded scatters by turns, a part of each at a time, so that none buries the others.
void mix_scatters(Plot& plot);

} // namespace melon::drawing
