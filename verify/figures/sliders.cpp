// The frames of sliders: that they keep their axes, say their value, and show what the pages compute.

#include "picture.hpp"

#include <melon/linear_discriminant_analysis/bayes.hpp>
#include <melon/linear_discriminant_analysis/two_classes.hpp>
#include <melon/linear_regression/simple_regression.hpp>
#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/newton.hpp>
#include <melon/logistic_regression/sigmoid.hpp>
#include <melon/table/load.hpp>

#include <ranges>
#include <set>
#include <sstream>

namespace melon::verify {
namespace {

/// A row of frames.tsv, with its picture.
struct Frame {
    std::string content;
    bool is_still;
    std::string setting;
    double value;
    std::string outcome;
};

/// gnuplot's SVG starts with an empty group, which has the last colour of the picture before it.
std::string from_first_mark(const std::string& svg) {
    return svg.substr(svg.find("</g>"));
}

std::vector<Frame> frames_in(const std::filesystem::path& folder) {
    std::vector<Frame> frames;
    std::istringstream lines(read_file(folder / "frames.tsv"));
    std::string line;
    for (std::getline(lines, line); std::getline(lines, line);) {
        const auto cells =
            std::views::split(line, '\t') | std::ranges::to<std::vector<std::string>>();
        frames.push_back({read_file(folder / cells.at(0)), cells.at(1) == "1",
                          cells.at(2) + " = " + cells.at(3), std::stod(cells.at(3)), cells.at(4)});
    }
    return frames;
}

/// The lessons are run once for all the checks.
const Scratch& lessons_with_frames() {
    static const Scratch folder;
    static const Run drawn = folder.run(
        "for program in melon-3.2-linear-regression melon-3.3-logistic-regression melon-3.4-lda "
        "melon-3.5-multiclass melon-3.6-class-imbalance 'melon-3-exercises 3.3'; do "
        "$program --frames --out . || exit; done");
    expect_status(drawn, 0);
    return folder;
}

std::vector<Frame> frames_of(const std::string& figure) {
    return frames_in(lessons_with_frames().path(figure));
}

/// The picture's size, and the words and the place of each tick: all that is written in grey.
std::vector<std::string> axes_in(const std::string& svg) {
    std::vector<std::string> found{svg.substr(0, svg.find("viewBox"))};
    constexpr std::string_view grey = "fill=\"rgb(89,89,89)\"";
    for (std::size_t at = svg.find(grey); at != std::string::npos; at = svg.find(grey, at + 1)) {
        const std::size_t start = svg.rfind("translate(", at);
        found.push_back(svg.substr(start, svg.find("</text>", at) - start));
    }
    return found;
}

/// A point that runs along a line, and at last far beyond its end.
Figure moving_point(const Text& quantity = {"v", "取值"}) {
    const auto at = [](double v) {
        Panel panel;
        panel.points({v}, {100 * v});
        panel.line({0, 4}, {0, 400});
        return Snapshot{{panel}, {fmt::format("twice is {}", 2 * v)}};
    };
    return {.title = {"Title"}, .caption = {}, .slider = Slider{quantity, {1, 2, 3, 50}, 2.2, at}};
}

CHECK(known, "", "A frame is drawn on the still one's axes, even if its marks leave them") {
    const Picture still(moving_point());
    render_frames(moving_point(), "f", {.folder = still.folder.path()});
    const std::vector<Frame> frames = frames_in(still.folder.path("f"));
    expect_equal("frames", frames.size(), 4);
    expect_true("the nearest to 2.2 is the still one", frames.at(1).is_still);
    expect_equal("its picture", from_first_mark(frames.at(1).content),
                 from_first_mark(still.content));
    for (const Frame& frame : frames) {
        const Context in(frame.setting);
        expect_equal("axes", axes_in(frame.content), axes_in(still.content));
        const arma::mat markers = Svg(frame.content).markers(1);
        if (frame.value == 50) {
            expect_equal("markers inside", markers.n_rows, 0);
        } else {
            expect_within("the point at its tick", markers(0, 0),
                          still.place_of(fmt::format("{}", frame.value))(0),
                          tolerance::decimals(1));
        }
    }
}

CHECK(invariant, "", "Frames that share one gnuplot come out whole and apart, in every format") {
    const Figure figure = moving_point({"<end of a picture>\n\t`v`"});
    for (const auto& [format, start, end] : {std::tuple(Format::svg, "<?xml", "</svg>\n\n"),
                                             {Format::png, "\x89PNG", "IEND\xae\x42\x60\x82"},
                                             {Format::pdf, "%PDF", "%%EOF\n"}}) {
        const Scratch folder;
        render_frames(figure, "f", {.folder = folder.path(), .format = format});
        std::set<std::string> pictures;
        for (const Frame& frame : frames_in(folder.path("f"))) {
            expect_true("it is one file", frame.content.starts_with(start) &&
                                              frame.content.ends_with(end) &&
                                              frame.content.rfind(start) == 0);
            pictures.insert(frame.content);
        }
        expect_equal("different pictures", pictures.size(), 4);
    }
}

CHECK(known, "", "A frame whose legend is not the still one's is refused, and no file is written") {
    const auto at = [](double v) {
        Panel panel;
        panel.points({v}, {v}, {fmt::format("{}", v)});
        return Snapshot{{panel}};
    };
    const Scratch folder;
    std::string complaint;
    try {
        render_frames({.title = {}, .caption = {}, .slider = Slider{{"v"}, {1, 2}, 1, at}}, "f",
                      {.folder = folder.path()});
    } catch (const std::invalid_argument& refusal) {
        complaint = refusal.what();
    }
    expect_contains("the refusal", complaint, "legends");
    expect_equal("files", folder.files().size(), 0);
}

CHECK(program, "", "Every slider of the lessons keeps its axes, moves, and shows its value") {
    const Scratch& folder = lessons_with_frames();
    std::size_t sliders = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
        if (!entry.is_directory()) {
            continue;
        }
        ++sliders;
        const std::string name = entry.path().filename();
        const std::string still = folder.read(name + ".svg");
        const std::vector<Frame> frames = frames_of(name);
        std::set<std::string> marks;
        for (const Frame& frame : frames) {
            const Context in(name + ", " + frame.setting);
            expect_true("the still one's axes", axes_in(frame.content) == axes_in(still));
            expect_true("only the still frame is the figure",
                        frame.is_still ==
                            (from_first_mark(frame.content) == from_first_mark(still)));
            const std::vector<std::string> words = Svg(frame.content).texts();
            expect_true("its value", std::ranges::contains(words, frame.setting));
            expect_true("its outcome, whole", std::ranges::contains(words, frame.outcome));
            std::string without_words = from_first_mark(frame.content);
            for (const std::string& line : {frame.setting, frame.outcome}) {
                without_words.erase(without_words.find(">" + line + "<"), line.size() + 2);
            }
            marks.insert(without_words);
        }
        const Context in(name);
        expect_at_least("frames with marks of their own", marks.size(), 4);
    }
    expect_at_least("sliders", sliders, 14);
}

CHECK(agreement, "",
      "The sliders of the line show E and its derivatives as the page computes them") {
    using namespace linear_regression;
    const arma::mat melons = load({.source = "watermelon-3.0a"}).design.matrix();
    const arma::vec x = melons.col(0);
    const arma::vec y = melons.col(1);
    for (const Frame& frame : frames_of("3.2-slope")) {
        expect_equal("by the slope", frame.outcome,
                     fmt::format("E = {:.3f}, ∂E/∂w = {:.3f}", E(x, y, frame.value, 0.14),
                                 dE_dw(x, y, frame.value, 0.14)));
    }
    for (const Frame& frame : frames_of("3.2-intercept")) {
        expect_equal("by the intercept", frame.outcome,
                     fmt::format("E = {:.3f}, ∂E/∂b = {:.3f}", E(x, y, 0.14, frame.value),
                                 dE_db(x, y, 0.14, frame.value)));
    }
}

CHECK(agreement, "", "The slider of the weight draws the page's sigmoid, pixel for pixel") {
    for (const Frame& frame : frames_of("3.3-weight")) {
        const Context in(frame.setting);
        const Svg picture(frame.content);
        // The dashed curve, of w = 1 from x = -4 to 4, gives the scale.
        const arma::vec ruler = picture.corners(1).col(1);
        const double low = logistic_regression::sigmoid(-4);
        const double pixels = (ruler.back() - ruler.front()) / (1 - 2 * low);
        const double height = logistic_regression::sigmoid(frame.value);
        expect_within("the point at x = 1", picture.markers(3)(0, 1),
                      ruler.front() + pixels * (height - low), tolerance::decimals(1));
    }
}

CHECK(agreement, "", "The sliders of the descents show the loss after the page's own updates") {
    using namespace logistic_regression;
    const Dataset melons = load({.source = "watermelon-3.0a"});
    const arma::mat all = melons.design.with_constant().matrix();
    const arma::vec y = melons.is_positive();
    const auto descended = [&](const arma::mat& X, arma::vec beta, double rate, double steps) {
        for (int step = 0; step < steps; ++step) {
            beta -= rate * gradient(X, y, beta);
        }
        return loss(X, y, beta);
    };
    for (const Frame& frame : frames_of("3.3-descent-steps")) {
        expect_contains(
            "by the step", frame.outcome,
            fmt::format("ℓ = {:.6f}", descended(all.tail_cols(2), {0, 1}, 0.44, frame.value)));
    }
    for (const Frame& frame : frames_of("3.3-learning-rate")) {
        expect_contains(
            "by the rate", frame.outcome,
            fmt::format("ℓ = {:.3f}", descended(all, arma::zeros(3), frame.value, 100)));
    }
    arma::vec beta{0, 1};
    for (const Frame& frame : frames_of("3.3-newton-steps")) {
        expect_contains("Newton's", frame.outcome,
                        fmt::format("ℓ = {:.6f}", loss(all.tail_cols(2), y, beta)));
        beta = newton_update(all.tail_cols(2), y, beta);
    }
}

CHECK(agreement, "",
      "The sliders of LDA show the page's J, and ring the melons that Bayes' rule misses") {
    const Dataset melons = load({.source = "watermelon-3.0a"});
    const arma::mat X = melons.design.matrix();
    const lda::TwoClasses c = lda::two_classes(X, melons.labels);
    for (const Frame& frame : frames_of("3.4-criterion")) {
        const double angle = frame.value * arma::datum::pi / 180;
        const double J =
            lda::J({std::cos(angle), std::sin(angle)}, between_scatter(c), within_scatter(c));
        expect_equal("J by (3.35)", frame.outcome, fmt::format("J = {:.6f}", J));
    }
    lda::GaussianClasses g = lda::estimate_gaussians(X, melons.labels);
    for (const Frame& frame : frames_of("3.4-priors")) {
        g.priors = {1 - frame.value, frame.value};
        const arma::uvec good = melons.design.with_constant().matrix() * bayes_boundary(g) > 0;
        expect_equal("rings", Svg(frame.content).markers(5).n_rows,
                     arma::accu(good != melons.labels));
    }
}

CHECK(known, "", "The sliders of the code and the costs turn where the pages say") {
    // d = 4: one flip is corrected, two make a tie, and more are wrong.
    for (const Frame& frame : frames_of("3.5-flips")) {
        const std::array verdicts{"Right", "Right", "A tie", "Wrong"};
        expect_contains("the verdict", frame.outcome,
                        verdicts.at(static_cast<std::size_t>(std::min(frame.value, 3.0))));
    }
    for (const Frame& frame : frames_of("3.6-costs")) {
        expect_contains("the threshold", frame.outcome,
                        fmt::format("is {:.3g},", 1 / (1 + frame.value)));
    }
}

CHECK(program, "",
      "Frames are drawn only on request, and then in the format and language asked for") {
    const Scratch folder;
    const std::string smote = "melon-3.6-class-imbalance --figure smote";
    expect_contains("an ordinary run", folder.run(smote).out, "--frames");
    expect_true("it draws no frames", !exists(folder.path("figures/3.6-smote")));
    expect_status(folder.run(smote + " --frames --format png --lang zh"), 0);
    const std::vector<Frame> frames = frames_in(folder.path("figures/3.6-smote"));
    expect_equal("the second", frames.at(1).setting, "近邻数 k = 2");
    expect_true("it is the still PNG",
                frames.at(1).content == folder.read("figures/3.6-smote.png"));

    expect_refusal(folder.run(smote + " --frames --format text"), {"--frames", "--format text"});
    expect_refusal(folder.run(smote + " --frames --no-figures"), {"--frames", "--no-figures"});
    expect_contains("with no slider", folder.run("melon-3.4-lda --data iris --frames").out,
                    "no frames");
}

} // namespace
} // namespace melon::verify
