#include <melon/base/text.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/program/report/report.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace melon {

bool block::Table::is_numeric(std::size_t j) const {
    return std::ranges::all_of(rows, [j](const Row& row) {
        return j >= row.size() || row[j] == "–" || row[j] == "∞" ||
               row[j].find_first_not_of("0123456789+-.,e% ") == std::string::npos;
    });
}

std::string shown(double number, int digits) {
    if (std::isinf(number)) {
        return number > 0 ? "∞" : "-∞";
    }
    return std::isnan(number) ? "–" : fmt::format("{:.{}g}", number == 0 ? 0.0 : number, digits);
}

std::string shown(const arma::vec& numbers, int digits) {
    constexpr arma::uword most = 16;
    std::vector<std::string> parts;
    for (arma::uword i = 0; i < std::min(numbers.n_elem, most); ++i) {
        parts.push_back(shown(numbers(i), digits));
    }
    if (numbers.n_elem > most) {
        parts.push_back(fmt::format("… {} more", numbers.n_elem - most));
    }
    return fmt::format("({})", fmt::join(parts, ", "));
}

std::string counted_rows(double count) {
    return count_text(count, true) + (count == 1 ? " row" : " rows");
}

Value count_value(double count) {
    return are_whole(arma::vec{count}) ? Value(static_cast<std::int64_t>(count)) : Value(count);
}

Value count_value(const arma::mat& counts) {
    return are_whole(counts) ? Value(arma::conv_to<arma::imat>::from(counts)) : Value(counts);
}

std::string percent(double share) {
    // Neither a few mistakes nor a few successes may vanish in the rounding.
    const double nearest_end = std::min(share, 1 - share);
    const int decimals = nearest_end > 0 && nearest_end < 1e-3
                             ? std::min(8, static_cast<int>(-std::log10(nearest_end)) - 1)
                             : 1;
    return fmt::format("{:.{}f}%", 100 * share, decimals);
}

void Report::value(std::string_view equation, std::string_view name, std::string_view words) {
    blocks_.emplace_back(
        block::Quantity{std::string(equation), std::string(name), {Row{std::string(words)}}});
}

void Report::value(std::string_view equation, std::string_view name, double number) {
    value(equation, name, shown(number));
}

void Report::value(std::string_view equation, std::string_view name, const arma::vec& numbers) {
    value(equation, name, shown(numbers));
}

void Report::matrix(std::string_view equation, std::string_view name, const arma::mat& numbers) {
    constexpr arma::uword most_rows = 10;
    constexpr std::size_t room = 56; // for a row's cells, with two spaces after each
    const arma::mat corner = arma::resize(numbers, std::min(numbers.n_rows, most_rows),
                                          std::min<arma::uword>(numbers.n_cols, room / 3));
    std::size_t widest = 1;
    corner.for_each([&](double x) { widest = std::max(widest, display_width(shown(x))); });
    const arma::uword columns = std::min<arma::uword>(corner.n_cols, room / (widest + 2));
    std::vector<Row> cells(corner.n_rows);
    for (arma::uword k = 0; k < corner.n_rows * columns; ++k) {
        cells[k / columns].push_back(shown(corner(k / columns, k % columns)));
    }
    blocks_.emplace_back(block::Quantity{std::string(equation), std::string(name), cells});
    if (corner.n_rows < numbers.n_rows || columns < numbers.n_cols) {
        value("", "", fmt::format("… a corner of {} × {}", numbers.n_rows, numbers.n_cols));
    }
}

void Report::table(const Row& header, std::vector<Row> rows, std::size_t most) {
    const std::size_t more = rows.size() - std::min(rows.size(), most);
    rows.resize(rows.size() - more);
    blocks_.emplace_back(block::Table{header, std::move(rows), more});
}

void Report::warn(std::string warning) {
    if (!std::ranges::contains(warnings_, warning)) {
        warnings_.push_back(std::move(warning));
    }
}

void Report::figure(const std::string& name, std::function<Figure()> make) {
    figures_.push_back({figure_prefix_ + name, std::move(make), blocks_.size()});
}

void Report::setting(const Text& words) {
    settings_ =
        settings_ + (settings_.en.empty() ? Text{"Model: ", "模型："} : Text{", ", "，"}) + words;
}

std::vector<Report::PlannedFigure> Report::figures() const {
    std::vector<PlannedFigure> plans = figures_;
    for (PlannedFigure& plan : plans) {
        plan.make = [make = plan.make, settings = settings_] {
            Figure figure = make();
            if (!settings.en.empty()) {
                figure.notes.push_back(settings + Text{".", "。"});
            }
            return figure;
        };
    }
    return plans;
}

} // namespace melon
