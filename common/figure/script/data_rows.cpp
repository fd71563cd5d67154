#include <melon/figure/script/data_rows.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon::drawing {
namespace {

/// gnuplot drops a line if one end is very far outside the frame. This is how far is safe.
constexpr double reach_in_frames = 20;

/// A far end, moved along its line towards the other end until it is within reach.
arma::rowvec pulled_in(const arma::rowvec& end, const arma::rowvec& other, const Scales& scales) {
    const auto shares = [&](const arma::rowvec& point) -> arma::rowvec {
        return arma::clamp(arma::rowvec{scales[0].share(point(0)), scales[1].share(point(1))},
                           -1e300, 1e300);
    };
    const arma::rowvec start = shares(other);
    const arma::rowvec step = shares(end) - start;
    double part = 1;
    for (const arma::uword j : {0U, 1U}) {
        if (std::abs(start(j) + step(j)) > reach_in_frames && step(j) != 0) {
            part = std::min(part, (std::copysign(reach_in_frames, step(j)) - start(j)) / step(j));
        }
    }
    const arma::rowvec near = start + std::max(part, 0.0) * step;
    return part == 1 ? end : arma::rowvec{scales[0].value_at(near(0)), scales[1].value_at(near(1))};
}

std::string data_row(const arma::rowvec& row, const Scales& scales) {
    std::string line;
    for (arma::uword j = 0; j < row.n_elem; ++j) {
        const bool is_shade = row.n_elem == 3 && j == 2;
        line += is_shade ? fmt::format("{:.5g}", row(j)) : on_scale(row(j), scales.at(j % 2));
        line += j + 1 < row.n_elem ? ' ' : '\n';
    }
    return line;
}

std::string path_rows(const arma::mat& rows, const Scales& scales) {
    std::string block;
    const auto is_point = [&](arma::uword i) { return i < rows.n_rows && !std::isnan(rows(i, 0)); };
    for (arma::uword i = 0; i < rows.n_rows; ++i) {
        if (is_point(i) && !is_far(rows.row(i), scales)) {
            block += data_row(rows.row(i), scales);
            continue;
        }
        const auto towards = [&](arma::uword other) {
            return is_point(i) && is_point(other)
                       ? data_row(pulled_in(rows.row(i), rows.row(other), scales), scales)
                       : "";
        };
        block += towards(i - 1) + '\n' + towards(i + 1);
    }
    return block;
}

/// Rules become segments across the frame, and rectangles are cut to it.
arma::rowvec within_frame(const Trace& trace, arma::rowvec row, const Scales& scales) {
    if (trace.mark == Mark::horizontal) {
        return {scales[0].from, row(1), scales[0].to, row(1)};
    }
    if (trace.mark == Mark::vertical) {
        return {row(0), scales[1].from, row(0), scales[1].to};
    }
    if (trace.mark == Mark::segments || trace.mark == Mark::arrows) {
        return arma::join_rows(pulled_in(row.head(2), row.tail(2), scales),
                               pulled_in(row.tail(2), row.head(2), scales));
    }
    for (arma::uword j = 0; row.n_elem == 4 && j < 4; ++j) {
        const auto [low, high] = std::minmax(scales.at(j % 2).from, scales.at(j % 2).to);
        row(j) = std::clamp(row(j), low, high);
    }
    return row;
}

} // namespace

std::string on_scale(double value, const Scale& scale) {
    const double relative_span = scale.log ? scale.span() : scale.span() / std::abs(value);
    const double digits = std::clamp(std::ceil(5 - std::log10(relative_span)), 6.0, 17.0);
    return fmt::format("{:.{}g}", value, static_cast<int>(digits));
}

bool is_far(const arma::rowvec& point, const Scales& scales) {
    return std::abs(scales[0].share(point(0))) > reach_in_frames ||
           std::abs(scales[1].share(point(1))) > reach_in_frames;
}

std::string data_rows(const Trace& trace, const Scales& scales) {
    if (trace.is_path() && trace.mark != Mark::regions) {
        return path_rows(trace.rows, scales);
    }
    std::string block;
    for (arma::uword i = 0; i < trace.rows.n_rows; ++i) {
        block += data_row(within_frame(trace, trace.rows.row(i), scales), scales);
    }
    return block;
}

} // namespace melon::drawing
