#pragma once

#include <melon/figure/figure.hpp>

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace melon {

enum class Format { svg, png, pdf, text };
enum class Language { en, zh };

struct Rendering {
    std::filesystem::path folder = "figures";
    Format format = Format::svg;
    Language language = Language::en;
    std::optional<std::pair<unsigned, unsigned>> size = {}; ///< pixels, or characters for text
    std::optional<double> font_size = {};
};

class GnuplotMissing : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Writes NAME.svg (or .png, .pdf), its gnuplot script NAME.gp and its caption NAME.md into the
/// folder, and returns the picture's path. Format::text writes no file and returns the picture
/// itself. Several threads may render at once.
std::string render(const Figure& figure, const std::string& name, const Rendering& rendering);

/// For a figure with a slider, in any format but text: writes a picture for each value into the
/// folder's subfolder NAME, as 01.svg, 02.svg and so on, and lists them there in frames.tsv.
void render_frames(const Figure& figure, const std::string& name, const Rendering& rendering);

/// Writes figures.md: every figure in the folder with its caption.
void write_gallery(const std::filesystem::path& folder);

} // namespace melon
