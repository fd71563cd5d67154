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

drawing::Scene thinned(drawing::Scene scene, int halvings = 0) {
    drawing::thin(scene, std::ldexp(bytes_for_marks, -halvings));
    std::ranges::for_each(scene.plots, drawing::mix_scatters);
    return scene;
}

/// Thinning goes by an estimate, so a file that still comes out too large is thinned further.
Drawn draw(const Figure& figure, const Rendering& rendering) {
    for (int halvings = 0;; ++halvings) {
        Drawn drawn{thinned(drawing::scene_of(figure, rendering.language), halvings), {}, {}};
        drawn.script =
            drawing::script_of(drawn.scene, drawing::layout_of(drawn.scene, rendering), rendering);
        drawn.picture = drawing::run_gnuplot(drawn.script);
        if (std::max(drawn.picture.size(), drawn.script.size()) < largest_file || halvings == 5) {
            return drawn;
        }
    }
}

/// A frame borrows the still one's layout, and with it the legends, the notes and the colour scales.
void fit_to_still(drawing::Scene& frame, const drawing::Scene& still) {
    if (frame.notes != still.notes ||
        !std::ranges::equal(frame.plots, still.plots, {}, &drawing::Plot::legend,
                            &drawing::Plot::legend)) {
        throw std::invalid_argument("a slider's frames need the same panels, legends and notes");
    }
    for (std::size_t k = 0; k < frame.plots.size(); ++k) {
        frame.plots[k].shades = still.plots[k].shades;
    }
}

std::string extension_of(Format format) {
    return std::array{".svg", ".png", ".pdf"}.at(static_cast<std::size_t>(format));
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
    const std::string picture = name + extension_of(rendering.format);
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

void render_frames(const Figure& figure, const std::string& name, const Rendering& rendering) {
    require_usable(rendering);
    if (!figure.slider || rendering.format == Format::text) {
        throw std::invalid_argument("frames need a slider, and a format other than text");
    }
    const drawing::Scene still = thinned(drawing::scene_of(figure, rendering.language));
    const drawing::Layout layout = drawing::layout_of(still, rendering);
    std::vector<std::string> files;
    std::vector<std::string> scripts;
    std::string list = "file\tstill\tquantity\tvalue\toutcome\n";
    for (arma::uword k = 0; k < figure.slider->values.n_elem; ++k) {
        drawing::Scene frame = thinned(drawing::scene_of(figure, rendering.language, k));
        fit_to_still(frame, still);
        scripts.push_back(drawing::script_of(frame, layout, rendering));
        files.push_back(fmt::format("{:02}{}", k + 1, extension_of(rendering.format)));
        const auto [quantity, value, outcome] = frame.reading.value_or(drawing::Reading{});
        std::string row = fmt::format("{}\t{:d}\t{}\t{}\t{}", files.back(),
                                      k == figure.slider->still_frame(), quantity, value, outcome);
        std::ranges::replace(row, '\n', ' ');
        list += row + '\n';
    }
    const std::vector<std::string> pictures = drawing::run_gnuplot_on_each(scripts);
    const std::filesystem::path folder = rendering.folder / name;
    make_folder(folder);
    for (std::size_t k = 0; k < files.size(); ++k) {
        write_file(folder / files[k], pictures.at(k));
    }
    write_file(folder / "frames.tsv", list);
}

} // namespace melon
