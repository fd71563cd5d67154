#include "picture.hpp"

#include <sstream>

namespace melon::verify {
namespace {

/// The pairs "x,y" that follow any of the openings.
arma::mat pairs_after(const std::string& svg, const std::vector<std::string>& openings) {
    std::vector<double> flat;
    for (std::size_t at = 0; at < svg.size(); ++at) {
        for (const std::string& opening : openings) {
            if (svg.compare(at, opening.size(), opening) == 0) {
                std::istringstream in(svg.substr(at + opening.size(), 40));
                double x = 0;
                double y = 0;
                if (char comma = 0; in >> x >> comma >> y) {
                    flat.insert(flat.end(), {x, y});
                }
            }
        }
    }
    return arma::mat(flat.data(), 2, flat.size() / 2).t();
}

} // namespace

Picture::Picture(const Figure& figure, Rendering rendering) {
    rendering.folder = folder.path();
    content = render(figure, "f", rendering);
    if (rendering.format != Format::text) {
        content = read_file(content);
        script = folder.read("f.gp");
        caption = folder.read("f.md");
    }
}

Picture::Picture(const Panel& panel, const Rendering& rendering)
    : Picture(Figure{{"Title"}, {"Caption."}, {}, {panel}}, rendering) {}

std::vector<std::string> Svg::texts() const {
    const std::string opening = "<text>";
    std::vector<std::string> found;
    for (std::size_t at = content.find(opening); at != std::string::npos;
         at = content.find(opening, at)) {
        at += opening.size();
        found.push_back(content.substr(at, content.find("</text>", at) - at));
    }
    return found;
}

arma::rowvec Svg::place_of(const std::string& words) const {
    const std::size_t text = content.find("<text>" + words + "</text>");
    if (text == std::string::npos) {
        throw std::runtime_error("the picture lacks the words " + words);
    }
    return pairs_after(content.substr(content.rfind("translate(", text), 60), {"translate("})
        .row(0);
}

std::string Svg::layer(int number) const {
    const std::size_t start = content.find(fmt::format("id=\"gnuplot_plot_{}", number));
    return start == std::string::npos
               ? ""
               : content.substr(start, content.find("\n\t</g>", start) - start);
}

arma::mat Svg::markers(int layer) const {
    return pairs_after(this->layer(layer), {"translate("});
}

arma::mat Svg::corners(int layer) const {
    return pairs_after(this->layer(layer), {"M", "L"});
}

Panel every_mark() {
    Panel panel{.x = {.label = {"density", "密度"}}, .y = {.label = {"sugar", "含糖率"}}};
    const arma::vec grid = arma::linspace(0, 4, 5);
    panel.regions(grid, grid, arma::trimatu(arma::umat(5, 5, arma::fill::ones)));
    panel.cells({{1, -2}, {3, 4}}, {{"a"}, {"b"}, {"c"}, {"d"}}, {"shade"});
    panel.contours(grid, grid, grid * grid.t(), {}, {"contours"});
    panel.points({1, 2}, {1, 3}, {"points", "样本"});
    panel.rings({1}, {1}, {"rings"});
    panel.line({0, 4}, {0, 4}, {"line"});
    panel.line_points({0, 4}, {4, 0}, {"line and points"});
    panel.segments({0, 1, 2, 3}, {"segments"});
    panel.arrows({1, 1, 3, 2}, {"arrows"});
    panel.boxes({2, 2, 3, 3}, {"boxes"});
    panel.bars({3}, {1}, {"bars"});
    panel.horizontal_bars({3}, {1}, {"horizontal bars"});
    panel.horizontal(2, {"horizontal"});
    panel.vertical(2, {"vertical"});
    panel.text(3, 3, {"ŵᵀx̂"});
    return panel;
}

} // namespace melon::verify
