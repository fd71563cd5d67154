#include "picture.hpp"

#include <melon/base/output_file.hpp>

#include <algorithm>
#include <cstdlib>
#include <future>

namespace melon::verify {
namespace {

CHECK(agreement, "", "The script alone draws the same SVG and PNG, without a complaint") {
    const Figure figure{{"Title", "标题"}, {"Caption."}, {}, {every_mark(), every_mark()}};
    for (const auto& [format, file] : {std::pair{Format::svg, "f.svg"}, {Format::png, "f.png"}}) {
        const Picture picture(figure, {.format = format, .language = Language::zh});
        const Scratch elsewhere;
        elsewhere.write("f.gp", picture.script);
        const Run run = elsewhere.run("LC_ALL=C.UTF-8 gnuplot -d f.gp");
        expect_status(run, 0);
        expect_equal("complaints", run.err, "");
        expect_true("same bytes", elsewhere.read(file) == picture.content);
    }
}

CHECK(known, "", "Each format is what its name says, in the size and language asked for") {
    const Panel panel = every_mark();
    const Picture png(panel, {.format = Format::png, .size = {{0x201, 0x302}}});
    expect_equal("PNG header", png.content.substr(12, 12),
                 std::string_view("IHDR\0\0\2\1\0\0\3\2", 12));
    expect_equal("PDF header", Picture(panel, {.format = Format::pdf}).content.substr(0, 5),
                 "%PDF-");

    const Picture text(panel,
                       {.format = Format::text, .language = Language::zh, .size = {{80, 40}}});
    expect_equal("rows of text", std::ranges::count(text.content, '\n'), 40);
    expect_contains("text", text.content, "含糖率");
    expect_lacks("text", text.content, "\f");
    expect_equal("files for text", text.folder.files().size(), 0);

    const Picture svg(panel, {.language = Language::zh, .font_size = 19});
    for (const char* part :
         {"<text>样本<", "<text>rings<", "<text>ŵᵀx̂<", "font-size=\"19.00\"", "fill=\"#ffffff\""}) {
        expect_contains("SVG", svg.content, part);
    }
    expect_equal("files", svg.folder.files(), {"f.gp", "f.md", "f.svg"});
    expect_refusal("a tiny size", [&] { Picture(panel, {.size = {{5, 5}}}); }, {"`size`"});
    expect_refusal("a huge font", [&] { Picture(panel, {.font_size = 1e6}); }, {"`font_size`"});
}

CHECK(invariant, "", "A column's name is drawn as typed, wherever it stands") {
    const std::vector<std::pair<std::string, std::string>> typed_and_xml{
        {"`echo a`", "`echo a`"},
        {R"(5" pipe's \n\)", R"(5" pipe's \n\)"},
        {"50% %s %g", "50% %s %g"},
        {"x_1^2 {a} @b $c #d;", "x_1^2 {a} @b $c #d;"},
        {"<b>&amp;", "&lt;b>&amp;amp;"},
        {"&#x41;", "&amp;\u2060#x41;"},
        {"\x1b\xff\uffff", R"(\u001b\xff\uffff)"}};
    for (const auto& [typed, xml] : typed_and_xml) {
        const Context with(xml);
        const Text name{typed};
        Panel panel{.title = name,
                    .x = {.label = name, .ticks = {{0, name}}},
                    .y = {.label = name, .ticks = {{0, name}}}};
        panel.points({0}, {0}, name);
        panel.text(0, 0, name);
        const Picture picture(Figure{name, name, {}, {panel}});
        expect_equal("times drawn", std::ranges::count(picture.texts(), xml), 8);
    }
}

CHECK(known, "", "A caption escapes Markdown and names its equations") {
    const Picture picture(Figure{{"a*b"}, {"<i>[x](y) $5\n# z"}, {"3.17", "3.18"}, {every_mark()}});
    expect_contains("picture", picture.caption, R"(![a\*b](f.svg))");
    expect_contains("caption", picture.caption,
                    R"(**a\*b.** \<i\>\[x\](y) \$5 \# z See (3.17), (3.18).)");
}

CHECK(invariant, "", "Thinning keeps a rare class, an outlier and a line's spike, and says so") {
    const arma::vec x = arma::linspace(0, 1, 200'000);
    arma::vec y = arma::sin(1e5 * x);
    y(123'457) = 9;
    Panel panel;
    panel.points(x, y);
    panel.points(x.head(30), y.head(30), {}, {.weight = Weight::heavy});
    panel.line(x, y);
    const Picture picture(panel);
    expect_below("common points", picture.markers(1).n_rows, 10'000);
    expect_equal("rare points", picture.markers(2).n_rows, 30);
    expect_contains("outlier", picture.script, " 9\n");
    expect_within("spike", picture.corners(3).col(1).min(), picture.markers(1).col(1).min(),
                  tolerance::decimals(1));
    expect_contains("note", picture.content, "Thinned to");
    expect_contains("caption", picture.caption, "of 400,030 values");
}

CHECK(invariant, "", "A class of 20% is 20% of a thinned scatter, and of the points on top") {
    const arma::mat at = Random().uniform(50'000, 2);
    Panel panel;
    panel.points(at.col(0).head(40'000), at.col(1).head(40'000));
    panel.points(at.col(0).tail(10'000), at.col(1).tail(10'000));
    const Picture picture(panel);
    std::vector<double> is_rare; // in the order of painting; the second series has triangles
    for (int layer = 1; !picture.layer(layer).empty(); ++layer) {
        const bool triangles = picture.layer(layer).contains("#gpPt8");
        is_rare.insert(is_rare.end(), picture.markers(layer).n_rows, triangles ? 1 : 0);
    }
    for (const std::size_t top : {is_rare.size(), std::size_t{1000}, std::size_t{200}}) {
        expect_within("share", arma::mean(arma::vec(is_rare).tail(top)), 0.2,
                      tolerance::decimals(1));
    }
    expect_contains("note", picture.content, "in proportion");
}

CHECK(known, "", "In an SVG legend, lines of one colour keep their own dashes") {
    Panel panel;
    panel.line({0, 1}, {0, 1}, {"solid"}, {Style::ink, Stroke::solid});
    panel.line({0, 1}, {1, 0}, {"dashed"}, {Style::ink, Stroke::dashed});
    const std::string svg = Picture(panel).content;
    expect_true("in the plot and in the legend",
                svg.find("stroke-dasharray") < svg.rfind("stroke-dasharray"));
}

CHECK(invariant, "", "No kind of layer makes a file of 1 MB") {
    const arma::vec x = arma::linspace(0, 1, 20'000);
    const arma::vec y = arma::sin(1e5 * x);
    const arma::vec grid = arma::linspace(0, 1, 60);
    const arma::mat noise = arma::reshape(arma::sin(1e9 * arma::square(x)), 60, 60);
    std::vector<Panel> panels(4);
    panels[0].arrows(arma::join_rows(x, y, y, x));
    panels[0].bars(x, y);
    panels[1].contours(grid, grid, noise);
    panels[1].regions(grid, grid, arma::conv_to<arma::umat>::from(2 + 2 * noise));
    panels[2].cells(arma::repmat(noise, 4, 4));
    for (arma::uword k = 0; k < 1000; ++k) {
        panels[3].points(x.subvec(20 * k, 20 * k + 19), y.head(20), {std::to_string(k)});
        panels[3].text(x(k), y(k), {"a word"});
    }
    const Picture picture(Figure{{"Title"}, {"Caption."}, {}, panels});
    expect_below("bytes", std::max(picture.content.size(), picture.script.size()), 1e6);
    expect_contains("legend", picture.content, "and 977 more");
}

CHECK(invariant, "", "The gallery has every figure in order, though many write at once") {
    const Scratch scratch;
    scratch.write("notes.md", "A reader's own.\n");
    std::vector<std::future<void>> writers;
    for (int k = 5; k <= 12; ++k) {
        writers.push_back(std::async(std::launch::async, [&scratch, k] {
            render({{"Title"}, {"Caption."}}, fmt::format("ex3.{}-a", k),
                   {.folder = scratch.path()});
            write_gallery(scratch.path());
        }));
    }
    std::ranges::for_each(writers, &std::future<void>::get);
    const std::string gallery = scratch.read("figures.md");
    std::size_t at = 0;
    for (int k = 5; k <= 12; ++k) {
        at = gallery.find(fmt::format("(ex3.{}-a.svg)", k), at);
        expect_true("listed after the one before", at != std::string::npos);
    }
    expect_lacks("gallery", gallery, "A reader's own");

    scratch.write("figures.md", "My list.\n");
    write_gallery(scratch.path());
    expect_equal("a reader's figures.md", scratch.read("figures.md"), "My list.\n");
}

/// What render says when the PATH holds only this folder.
std::string complaint_with_path(const Scratch& tools, const Scratch& out) {
    const char* const set = std::getenv("PATH");
    const std::string path = set == nullptr ? "" : set;
    setenv("PATH", tools.path().c_str(), 1);
    std::string complaint;
    try {
        render({{"Title"}, {"Caption."}}, "f", {.folder = out.path()});
    } catch (const GnuplotMissing& error) {
        complaint = std::string("missing: ") + error.what();
    } catch (const std::runtime_error& error) {
        complaint = std::string("failed: ") + error.what();
    }
    setenv("PATH", path.c_str(), 1);
    return complaint;
}

CHECK(known, "", "A missing or failing gnuplot is explained, and leaves no file") {
    const Scratch tools;
    const Scratch out;
    expect_contains("missing", complaint_with_path(tools, out),
                    "missing: gnuplot is not installed");
    std::filesystem::permissions(
        tools.write("gnuplot", "#!/bin/sh\necho '<svg'; echo no font >&2; exit 1\n"),
        std::filesystem::perms::owner_all);
    expect_contains("failing", complaint_with_path(tools, out),
                    "failed: gnuplot could not draw the figure. no font");
    expect_equal("files", out.files().size(), 0);
}

CHECK(known, "", "No file of a figure is written if one of them is an input") {
    const Scratch out;
    protect_input(out.write("f.md", "x,y\n"));
    expect_refusal("render",
                   [&] { render({{"Title"}, {"Caption."}}, "f", {.folder = out.path()}); },
                   {"input"});
    expect_equal("files", out.files(), std::vector<std::string>{"f.md"});
}

} // namespace
} // namespace melon::verify
