#include <melon/base/input_error.hpp>
#include <melon/base/output_file.hpp>
#include <melon/figure/render.hpp>
#include <melon/figure/scene/captions.hpp>
#include <melon/figure/scene/thinning.hpp>
#include <melon/figure/script/gnuplot.hpp>
#include <melon/figure/script/script.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

constexpr std::size_t largest_file = 950'000;
constexpr double bytes_for_marks = 700'000;

struct Drawn {
    drawing::Scene scene;
    std::string script;
    std::string picture;
};

void require_usable(const Rendering& rendering) {
    const bool text = rendering.format == Format::text;
    const auto [least_width, least_height, most] =
        text ? std::array{40U, 12U, 1000U} : std::array{100U, 100U, 8000U};
    if (const auto& size = rendering.size;
        size && (size->first < least_width || size->second < least_height ||
                 std::max(size->first, size->second) > most)) {
        throw InputError(fmt::format("a figure cannot be {}x{} {}. Give `size` from {}x{} to {}x{}",
                                     size->first, size->second, text ? "characters" : "pixels",
                                     least_width, least_height, most, most));
    }
    if (const auto& size = rendering.font_size;
        size && (std::isnan(*size) || *size < 4 || *size > 200)) {
        throw InputError(fmt::format(
            "a figure's type cannot have size {}. Give `font_size` from 4 to 200", *size));
    }
}

/// Thinning goes by an estimate, so a file that still comes out too large is thinned further.
Drawn draw(const Figure& figure, const Rendering& rendering) {
    for (int halvings = 0;; ++halvings) {
        Drawn drawn{drawing::scene_of(figure, rendering.language), {}, {}};
        drawing::thin(drawn.scene, std::ldexp(bytes_for_marks, -halvings));
        std::ranges::for_each(drawn.scene.plots, drawing::mix_scatters);
        drawn.script = drawing::script_of(drawn.scene, rendering);
        drawn.picture = drawing::run_gnuplot(drawn.script);
        if (std::max(drawn.picture.size(), drawn.script.size()) < largest_file || halvings == 5) {
            return drawn;
        }
    }
}

void make_folder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw InputError(fmt::format("cannot make the folder {}: {}. Choose another with `folder`",
                                     folder.string(), error.message()));
    }
}

} // namespace

std::string render(const Figure& figure, const std::string& name, const Rendering& rendering) {
    require_usable(rendering);
    const Drawn drawn = draw(figure, rendering);
    if (rendering.format == Format::text) {
        return drawing::realigned(drawn.picture);
    }
    const std::string picture =
        name + std::array{".svg", ".png", ".pdf"}.at(static_cast<std::size_t>(rendering.format));
    // gnuplot would run a file name that starts with a bar, so the name starts with "./".
    const std::string header = fmt::format(
        "# Drawn by melon. To draw it again, run gnuplot on this file.\nset output {}\n",
        drawing::gnuplot_string("./" + picture));
    const std::array<std::pair<std::filesystem::path, std::string>, 3> files{{
        {rendering.folder / picture, drawn.picture},
        {rendering.folder / (name + ".gp"), header + drawn.script},
        {rendering.folder / (name + ".md"), drawing::caption_of(figure, drawn.scene, picture)},
    }};
    make_folder(rendering.folder);
    for (const auto& [file, content] : files) {
        require_writable(file);
    }
    for (const auto& [file, content] : files) {
        write_file(file, content);
    }
    return files[0].first.string();
}

} // namespace melon
