#pragma once

#include <melon/figure/render.hpp>
#include <melon/harness/harness.hpp>

#include <string>
#include <vector>

namespace melon::verify {

/// An SVG as a viewer would see it.
struct Svg {
    std::string content;

    /// Every piece of text, still escaped as XML.
    std::vector<std::string> texts() const;
    /// The pixel (x, y) of the first text with these words.
    arma::rowvec place_of(const std::string& words) const;
    /// The pixels (x, y) of a layer's markers, and of the corners of its lines. Layers count from 1,
    /// in the first panel.
    arma::mat markers(int layer) const;
    arma::mat corners(int layer) const;

    std::string layer(int number) const;
};

/// A figure rendered into a folder of its own, and read back.
class Picture : public Svg {
public:
    explicit Picture(const Figure& figure, Rendering rendering = {});
    explicit Picture(const Panel& panel, const Rendering& rendering = {});

    Scratch folder;
    std::string script;
    std::string caption;
};

/// A panel with every mark, on axes from 0 to 4.
Panel every_mark();

} // namespace melon::verify
