#include <melon/figure/layout/scale.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace melon::drawing {
namespace {

using Ticks = std::vector<Tick>;

int decade_of(double value) {
    return static_cast<int>(std::floor(std::log10(value) + 1e-12));
}

std::string power_of_ten(int exponent) {
    constexpr std::array digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string power = exponent < 0 ? "10⁻" : "10";
    for (const char digit : std::to_string(std::abs(exponent))) {
        power += digits.at(static_cast<std::size_t>(digit - '0'));
    }
    return power;
}

std::string with_decimals(double value, int decimals) {
    return boost::replace_all_copy(fmt::format("{:.{}f}", value, std::max(decimals, 0)), "-", "−");
}

/// Step k of ..., 0.5, 1, 2, 5, 10, ..., where step 0 is 1.
double round_step(int k) {
    const int decade = static_cast<int>(std::floor(k / 3.0));
    return std::array{1, 2, 5}.at(static_cast<std::size_t>(k - 3 * decade)) * std::pow(10, decade);
}

Ticks even_ticks(Interval range, double step) {
    const int first = decade_of(std::max(-range.low, range.high));
    const int last = decade_of(step);
    const bool plain = first >= -4 && (first < 6 || (first < 15 && first - last > 4));
    const double start = std::ceil(range.low / step - 1e-9);
    Ticks ticks;
    for (int k = 0; start + k <= range.high / step + 1e-9; ++k) {
        const double at = (start + k) * step;
        if (at == 0) {
            ticks.push_back({0, {"0"}});
        } else if (plain) {
            ticks.push_back({at, {with_decimals(at, -last)}});
        } else {
            const std::string factor = with_decimals(at / std::pow(10, first), first - last);
            ticks.push_back({at, {factor + "×" + power_of_ten(first)}});
        }
    }
    return ticks;
}

/// Every `decades`-th power of ten; if that is 0, then twice and five times each power too.
Ticks log_ticks(Interval range, int decades) {
    const bool plain = range.low > 2e-4 && range.high < 5e4;
    Ticks ticks;
    for (int k = 3 * decade_of(range.low); round_step(k) <= range.high * (1 + 1e-9); ++k) {
        const double at = round_step(k);
        if (at < range.low * (1 - 1e-9) || (decades > 0 && k % (3 * decades) != 0)) {
            continue;
        }
        const int decade = decade_of(at);
        const std::string factor =
            k % 3 == 0 ? "" : fmt::format("{:.0f}×", round_step(k - 3 * decade));
        ticks.push_back({at, {plain ? with_decimals(at, -decade) : factor + power_of_ten(decade)}});
    }
    return ticks;
}

/// Whether neighbouring labels have this many pixels between them.
bool are_clear(const Scale& scale, const Type& type, TickRoom room, double space) {
    const auto size = [&](const Tick& tick) {
        const double upright = room.horizontal ? type.width(tick.label) : type.height(tick.label);
        return scale.slanted ? 1.3 * type.line() : upright;
    };
    const auto collide = [&](const Tick& a, const Tick& b) {
        const double apart = std::abs(scale.share(a.at) - scale.share(b.at)) * room.along;
        return apart < (size(a) + size(b)) / 2 + space;
    };
    return std::ranges::adjacent_find(scale.ticks, collide) == scale.ticks.end();
}

/// Takes the finest candidate that is roomy, or else the last that has two clear ticks.
void choose_ticks(Scale& scale, const Type& type, TickRoom room,
                  const std::function<Ticks(int)>& candidate) {
    for (int k = 0; k < 12; ++k) {
        const Ticks finer = std::exchange(scale.ticks, candidate(k));
        if (scale.ticks.size() < 2 && k > 0) {
            const Ticks lone = std::exchange(scale.ticks, finer);
            if (!are_clear(scale, type, room, 0)) {
                scale.ticks = lone.empty() ? Ticks{finer.front()} : lone;
            }
            return;
        }
        const double space = (room.horizontal ? 1.8 : 1.15) * type.line();
        if (scale.ticks.size() <= 11 && are_clear(scale, type, room, space)) {
            return;
        }
    }
}

void add_round_ticks(Scale& scale, bool whole_numbers, const Type& type, TickRoom room) {
    const Interval range{std::min(scale.from, scale.to), std::max(scale.from, scale.to)};
    if (scale.log && scale.span() > 0.9) {
        choose_ticks(scale, type, room, [&](int k) {
            const int step = scale.span() < 3 ? k - 1 : k;
            return log_ticks(range, step < 0 ? 0 : static_cast<int>(round_step(step)));
        });
        return;
    }
    const double width = range.high - range.low;
    const int finest = 3 * decade_of(width / 12);
    const int first = whole_numbers && width > 2 ? std::max(finest, 0) : finest;
    choose_ticks(scale, type, room,
                 [&](int k) { return even_ticks(range, round_step(first + k)); });
}

Ticks one_in(std::size_t stride, const Ticks& ticks) {
    Ticks kept;
    for (std::size_t k = 0; k < ticks.size(); k += stride) {
        kept.push_back(ticks[k]);
    }
    return kept;
}

/// Crowded labels are wrapped, failing that slanted, and failing that left out at intervals.
void add_named_ticks(Scale& scale, const Axis& axis, Language language, const Type& type,
                     TickRoom room) {
    Ticks named;
    for (const auto& [at, text] : axis.ticks) {
        if (std::abs(scale.share(at) - 0.5) <= 0.5 + 1e-9) {
            named.push_back({at, {words_of(text, language)}});
        }
    }
    std::ranges::sort(named, {}, &Tick::at);
    const auto wrap_to = [&](double width, std::size_t lines) {
        scale.ticks = named;
        for (Tick& tick : scale.ticks) {
            tick.label = type.wrap(tick.label.front(), width, lines);
        }
    };
    const double each = room.along / static_cast<double>(std::max<std::size_t>(named.size(), 1));
    const double space = room.horizontal ? 0.5 * type.size : -0.15 * type.line();
    const auto fits = [&](const Tick& tick) {
        const std::string& words = tick.label.front();
        return type.terminal || type.width(words) < 2.5 * type.size ||
               type.wraps_whole(words, each - space, 3);
    };
    scale.slanted = room.horizontal && !std::ranges::all_of(named, fits);
    if (room.horizontal && !scale.slanted) {
        wrap_to(std::max(each - space, 2.5 * type.size), type.terminal ? 1 : 3);
    } else {
        wrap_to(room.across, !scale.slanted && each > 2 * type.line() ? 2 : 1);
    }
    const Ticks all = scale.ticks;
    for (std::size_t stride = 2; !are_clear(scale, type, room, space); ++stride) {
        scale.ticks = one_in(stride, all);
    }
}

} // namespace

void add_ticks(Scale& scale, const Dimension& dimension, Language language, const Type& type,
               TickRoom room) {
    if (dimension.axis.hidden) {
        return;
    }
    if (dimension.axis.ticks.empty()) {
        add_round_ticks(scale, dimension.whole_numbers, type, room);
    } else {
        add_named_ticks(scale, dimension.axis, language, type, room);
    }
}

} // namespace melon::drawing
