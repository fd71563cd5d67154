#include <melon/figure/figure.hpp>

#include <stdexcept>

namespace melon {
namespace {

void require_shape(bool holds, const char* rule) {
    if (!holds) {
        throw std::invalid_argument(rule);
    }
}

arma::mat paired(const arma::vec& xs, const arma::vec& ys) {
    require_shape(xs.n_elem == ys.n_elem, "a figure's layer needs as many x values as y values");
    return arma::join_rows(xs, ys);
}

arma::mat two_points_a_row(const arma::mat& ends) {
    require_shape(ends.empty() || ends.n_cols == 4, "segments, arrows and boxes need four columns");
    return ends.empty() ? arma::mat(0, 4) : ends;
}

arma::mat on_grid(const arma::vec& xs, const arma::vec& ys, const arma::mat& Z) {
    require_shape(Z.n_rows == ys.n_elem && Z.n_cols == xs.n_elem,
                  "a figure's grid needs a row for each y and a column for each x");
    return Z;
}

} // namespace

Text operator+(const Text& first, const Text& second) {
    const auto chinese = [](const Text& text) { return text.zh.empty() ? text.en : text.zh; };
    return {first.en + second.en, chinese(first) + chinese(second)};
}

void Panel::points(const arma::vec& xs, const arma::vec& ys, Text label, Style style) {
    layers.push_back({Mark::points, paired(xs, ys), std::move(label), style});
}

void Panel::rings(const arma::vec& xs, const arma::vec& ys, Text label, Style style) {
    layers.push_back({Mark::rings, paired(xs, ys), std::move(label), style});
}

void Panel::line(const arma::vec& xs, const arma::vec& ys, Text label, Style style) {
    layers.push_back({Mark::line, paired(xs, ys), std::move(label), style});
}

void Panel::line_points(const arma::vec& xs, const arma::vec& ys, Text label, Style style) {
    layers.push_back({Mark::line_points, paired(xs, ys), std::move(label), style});
}

void Panel::segments(const arma::mat& ends, Text label, Style style) {
    layers.push_back({Mark::segments, two_points_a_row(ends), std::move(label), style});
}

void Panel::arrows(const arma::mat& ends, Text label, Style style) {
    layers.push_back({Mark::arrows, two_points_a_row(ends), std::move(label), style});
}

void Panel::boxes(const arma::mat& corners, Text label, Style style) {
    layers.push_back({Mark::boxes, two_points_a_row(corners), std::move(label), style});
}

void Panel::bars(const arma::vec& xs, const arma::vec& heights, Text label, Style style) {
    layers.push_back({Mark::bars, paired(xs, heights), std::move(label), style});
}

void Panel::horizontal_bars(const arma::vec& ys, const arma::vec& lengths, Text label,
                            Style style) {
    layers.push_back({Mark::horizontal_bars, paired(ys, lengths), std::move(label), style});
}

void Panel::horizontal(double at, Text label, Style style) {
    layers.push_back({Mark::horizontal, arma::vec{at}, std::move(label), style});
}

void Panel::vertical(double at, Text label, Style style) {
    layers.push_back({Mark::vertical, arma::vec{at}, std::move(label), style});
}

void Panel::text(double at_x, double at_y, Text words, Align align, Style style) {
    layers.push_back({.mark = Mark::text,
                      .values = arma::rowvec{at_x, at_y},
                      .style = style,
                      .texts = {std::move(words)},
                      .align = align});
}

void Panel::contours(const arma::vec& xs, const arma::vec& ys, const arma::mat& Z,
                     const arma::vec& levels, Text label, Style style) {
    layers.push_back({Mark::contours, on_grid(xs, ys, Z), std::move(label), style, xs, ys, levels});
}

void Panel::regions(const arma::vec& xs, const arma::vec& ys, const arma::umat& series) {
    layers.push_back({.mark = Mark::regions,
                      .values = on_grid(xs, ys, arma::conv_to<arma::mat>::from(series)),
                      .style = {Style::guide},
                      .grid_x = xs,
                      .grid_y = ys});
}

void Panel::cells(const arma::mat& values, std::vector<Text> texts, Text label) {
    require_shape(texts.empty() || texts.size() == values.n_elem,
                  "cells need a text each, or none at all");
    layers.push_back({.mark = Mark::cells,
                      .values = values,
                      .label = std::move(label),
                      .style = {Style::guide},
                      .texts = std::move(texts)});
}

} // namespace melon
