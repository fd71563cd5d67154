#include <melon/figure/scene/look.hpp>
#include <melon/figure/scene/thinning.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <set>

namespace melon::drawing {
namespace {

constexpr double bytes_per_trace = 600;
constexpr std::size_t many_traces = 100;
constexpr arma::uword few_rings = 50;
constexpr double few_points = 30;

double bytes_per_row(const Trace& trace) {
    const double text = trace.texts.empty() ? 0 : 350 + static_cast<double>(trace.texts[0].size());
    switch (trace.mark) {
    case Mark::points:
    case Mark::rings:
        return 120;
    case Mark::segments:
    case Mark::horizontal:
    case Mark::vertical:
        return 150;
    case Mark::cells:
        return trace.rows.n_rows > most_drawn_cells ? 25 : 140 + text;
    case Mark::text:
        return text;
    default:
        return trace.is_path() ? 40 : 450;
    }
}

double bytes_of(const Trace& trace) {
    return bytes_per_row(trace) * static_cast<double>(trace.rows.n_rows);
}

/// A thousand classes have far fewer looks, and one trace can draw all that look alike.
void merge_alike(Plot& plot) {
    std::vector<Trace> merged;
    std::map<std::tuple<Mark, int, Stroke, Weight, Align>, std::size_t> place_of;
    for (Trace& trace : plot.traces) {
        const auto [place, is_new] = place_of.try_emplace(
            {trace.mark, trace.series % distinct_looks, trace.stroke, trace.weight, trace.align},
            merged.size());
        if (is_new || trace.mark == Mark::regions || trace.mark == Mark::cells) {
            merged.push_back(std::move(trace));
            continue;
        }
        Trace& first = merged[place->second];
        const arma::mat gap(trace.is_path() ? 1 : 0, trace.rows.n_cols,
                            arma::fill::value(arma::datum::nan));
        first.rows = arma::join_cols(first.rows, gap, trace.rows);
        first.texts.insert(first.texts.end(), trace.texts.begin(), trace.texts.end());
        first.label.clear();
    }
    plot.traces = std::move(merged);
}

/// Keeps the first traces of each plot, which for regions are the largest. Says if any had to go.
bool keep_affordable_traces(Plot& plot, double bytes) {
    const auto most = static_cast<std::size_t>(bytes / bytes_per_trace) + 1;
    std::size_t regions = 0;
    const std::size_t before = plot.traces.size();
    std::erase_if(plot.traces, [&](const Trace& trace) {
        return trace.mark == Mark::regions && ++regions > (most + 1) / 2;
    });
    plot.traces.resize(std::min(plot.traces.size(), most));
    return plot.traces.size() < before;
}

/// The largest allowance such that the traces, each held to it, fit the bytes together.
double allowance(std::vector<double> wanted, double bytes) {
    std::ranges::sort(wanted);
    for (std::size_t k = 0; k < wanted.size(); ++k) {
        const double share = bytes / static_cast<double>(wanted.size() - k);
        if (wanted[k] > share) {
            return share;
        }
        bytes -= wanted[k];
    }
    return arma::datum::inf;
}

void add_extremes(const arma::mat& rows, arma::uword first, arma::uword last,
                  std::set<arma::uword>& kept) {
    for (arma::uword j = 0; j < rows.n_cols; ++j) {
        const arma::vec values = rows(arma::span(first, last), j);
        kept.insert({first + values.index_min(), first + values.index_max()});
    }
}

/// Steps of the golden ratio spread evenly from 0 to 1, and fall in with no period of the rows.
double golden_step(arma::uword k) {
    return std::fmod(static_cast<double>(k) * std::numbers::phi, 1);
}

std::set<arma::uword> spread_rows(const arma::mat& rows, arma::uword count) {
    std::set<arma::uword> kept;
    add_extremes(rows, 0, rows.n_rows - 1, kept);
    for (arma::uword k = 0; k < count; ++k) {
        kept.insert(static_cast<arma::uword>(golden_step(k) * static_cast<double>(rows.n_rows)));
    }
    return kept;
}

/// Of each stretch of a path: its ends, its extremes, and its first and last gap.
std::set<arma::uword> shaping_rows(const arma::mat& rows, arma::uword count) {
    std::set<arma::uword> kept;
    const arma::uword stretch = rows.n_rows / std::max<arma::uword>(count / 5, 1) + 1;
    for (arma::uword first = 0; first < rows.n_rows; first += stretch) {
        const arma::uword last = std::min(first + stretch, rows.n_rows) - 1;
        kept.insert({first, last});
        add_extremes(rows, first, last, kept);
        const arma::uvec gaps = first + arma::find_nonfinite(rows(arma::span(first, last), 0));
        if (!gaps.empty()) {
            kept.insert({gaps.front(), gaps.back()});
        }
    }
    return kept;
}

/// Every few rows and columns of a matrix.
std::set<arma::uword> coarser_cells(const arma::mat& rows, arma::uword count) {
    const auto distinct = [&](arma::uword j) { return rows.col(j).max() + 1; };
    const double side = std::floor(std::sqrt(static_cast<double>(count)));
    const double across = std::ceil(distinct(0) / side);
    const double down = std::ceil(distinct(1) / side);
    std::set<arma::uword> kept;
    for (arma::uword i = 0; i < rows.n_rows; ++i) {
        if (std::fmod(rows(i, 0), across) == 0 && std::fmod(rows(i, 1), down) == 0) {
            kept.insert(i);
        }
    }
    return kept;
}

void thin_trace(Trace& trace, double bytes) {
    const auto count = static_cast<arma::uword>(std::max(bytes / bytes_per_row(trace), 4.0));
    const auto choose = trace.is_path() ? shaping_rows : spread_rows;
    const auto kept = (trace.mark == Mark::cells ? coarser_cells : choose)(trace.rows, count);
    keep_rows(trace, arma::uvec(std::vector<arma::uword>(kept.begin(), kept.end())));
    if (trace.mark == Mark::cells) {
        trace.texts.clear();
    }
}

/// A ring goes with its point.
void drop_empty_rings(Plot& plot) {
    std::set<std::pair<double, double>> drawn;
    for (const Trace& trace : plot.traces) {
        for (arma::uword i = 0; trace.mark == Mark::points && i < trace.rows.n_rows; ++i) {
            drawn.emplace(trace.rows(i, 0), trace.rows(i, 1));
        }
    }
    for (Trace& trace : plot.traces) {
        if (trace.mark == Mark::rings && trace.rows.n_rows > few_rings && !drawn.empty()) {
            std::vector<arma::uword> kept;
            for (arma::uword i = 0; i < trace.rows.n_rows; ++i) {
                if (drawn.contains({trace.rows(i, 0), trace.rows(i, 1)})) {
                    kept.push_back(i);
                }
            }
            keep_rows(trace, arma::uvec(kept));
        }
    }
}

/// Rings and the outlines of regions are no values of their own.
std::size_t marks_in(const Scene& scene) {
    std::size_t count = 0;
    for (const Plot& plot : scene.plots) {
        for (const Trace& trace : plot.traces) {
            const bool is_guide = trace.mark != Mark::points && trace.rows.n_rows <= 2;
            const bool is_value =
                trace.mark != Mark::rings && trace.mark != Mark::regions && !is_guide;
            count += is_value ? trace.rows.n_rows : 0;
        }
    }
    return count;
}

bool is_scatter(const Trace& trace) {
    return trace.mark == Mark::points;
}

/// The scatters of a plot count as one, so that each loses the same share of its points.
double bytes_of_scatters(const Plot& plot) {
    double bytes = 0;
    for (const Trace& trace : plot.traces) {
        bytes += is_scatter(trace) ? bytes_of(trace) : 0;
    }
    return bytes;
}

/// Says if a scatter was so small that it kept more than its share.
bool thin_scatters(Plot& plot, double most) {
    const double share = most / bytes_of_scatters(plot);
    const auto scatters = static_cast<double>(std::ranges::count_if(plot.traces, is_scatter));
    bool favoured = false;
    for (Trace& trace : plot.traces) {
        if (is_scatter(trace) && share < 1) {
            const double least = std::min(few_points * bytes_per_row(trace), most / 4 / scatters);
            favoured = favoured || share * bytes_of(trace) < least;
            if (bytes_of(trace) > least) {
                thin_trace(trace, std::max(share * bytes_of(trace), least));
            }
        }
    }
    return favoured;
}

void thin_other_marks(Plot& plot, double most) {
    drop_empty_rings(plot);
    for (Trace& trace : plot.traces) {
        if (!is_scatter(trace) && bytes_of(trace) > most) {
            thin_trace(trace, most);
        }
    }
    std::erase_if(plot.traces, [](const Trace& trace) { return trace.rows.empty(); });
}

} // namespace

void thin(Scene& scene, double bytes) {
    std::vector<double> wanted;
    bool dropped = false;
    const double bytes_for_traces = bytes / 2 / static_cast<double>(scene.plots.size());
    for (Plot& plot : scene.plots) {
        if (plot.traces.size() > many_traces) {
            merge_alike(plot);
            dropped = keep_affordable_traces(plot, bytes_for_traces) || dropped;
        }
        for (const Trace& trace : plot.traces) {
            wanted.push_back(is_scatter(trace) ? 0 : bytes_of(trace));
        }
        wanted.push_back(bytes_of_scatters(plot));
    }
    if (dropped) {
        scene.note({"Thinned: there are more regions or layers than can be drawn.",
                    "已抽稀：区域或图层过多，未能全部画出。"});
    }
    const double overhead = bytes_per_trace * static_cast<double>(wanted.size());
    const double most = allowance(wanted, std::max(bytes - overhead, bytes / 4));
    if (std::isinf(most)) {
        return;
    }
    const auto before = fmt::group_digits(marks_in(scene));
    bool favoured = false;
    for (Plot& plot : scene.plots) {
        favoured = thin_scatters(plot, most) || favoured;
        thin_other_marks(plot, most);
    }
    const auto after = fmt::group_digits(marks_in(scene));
    const Text thinned{fmt::format("Thinned to {} of {} values", after, before),
                       fmt::format("已抽稀：画出 {1} 个值中的 {0} 个", after, before)};
    scene.note(thinned + (favoured ? Text{"; the smallest groups keep more than their share.",
                                          "，最小的几组保留的比例较高。"}
                                   : Text{", in proportion.", "，各组比例不变。"}));
}

void mix_scatters(Plot& plot) {
    constexpr arma::uword crowd = 120;
    constexpr std::size_t most_traces = 96;
    const auto is_plain = [](const Trace& trace) {
        return is_scatter(trace) && trace.series >= 0 && trace.weight == Weight::normal;
    };
    const auto first = std::ranges::find_if(plot.traces, is_plain);
    const auto last = std::find_if_not(first, plot.traces.end(), is_plain);
    std::vector<Trace> groups(first, last);
    arma::uword points = 0;
    for (const Trace& group : groups) {
        points += group.rows.n_rows;
    }
    if (groups.size() < 2 || groups.size() > most_traces / 2 || points <= crowd) {
        return;
    }
    // The rounds shrink, because the denser a crowd is, the fewer of them show.
    const std::size_t rounds = std::min<std::size_t>(most_traces / groups.size(), 16);
    arma::vec bounds = arma::logspace(0, -2, rounds + 1);
    bounds.back() = 0;
    std::vector<Trace> mixed;
    for (std::size_t round = 0; round < rounds; ++round) {
        for (Trace part : groups) {
            arma::vec lots(part.rows.n_rows);
            lots.imbue([k = arma::uword{0}]() mutable { return golden_step(++k); });
            keep_rows(part, arma::find(lots < bounds(round) && lots >= bounds(round + 1)));
            mixed.push_back(std::move(part));
        }
        std::ranges::reverse(groups);
    }
    plot.traces.insert(plot.traces.erase(first, last), mixed.begin(), mixed.end());
}

} // namespace melon::drawing
