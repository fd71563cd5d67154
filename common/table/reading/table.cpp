#include <melon/base/limits.hpp>
#include <melon/design/pages.hpp>
#include <melon/table/formats/header.hpp>
#include <melon/table/reading/body.hpp>
#include <melon/table/reading/table.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <cmath>
#include <functional>

namespace melon::table {
namespace {

/// A chunk stays in the processor's cache, unless that leaves it too few rows to be worth its tallies.
std::size_t chunk_bytes(const Layout& layout) {
    return std::clamp<std::size_t>(layout.names.size() << 10U, 1 << 18, 1 << 20);
}

std::vector<Chunk> chunks_of(const Document& document, Extent extent) {
    const Sample& body = document.layout.body;
    if (extent == Extent::whole || body.rows.empty()) {
        return cut_into_chunks(document.source, body, chunk_bytes(document.layout));
    }
    const Row& first = body.rows.front();
    return {{first.offset, body.end_offset, body.rows.size(), 0, first.line}};
}

} // namespace

bool Column::needs_text() const {
    if (wanted.kind == Kind::either) {
        return !tally.is_numeric() || tally.holds_codes();
    }
    return wanted.kind == Kind::text || tally.holds_dates();
}

std::size_t count_gaps(const Column& column) {
    const auto is_gap = [](double value) { return std::isnan(value); };
    return column.has_gaps ? static_cast<std::size_t>(std::ranges::count_if(column.values, is_gap))
                           : 0;
}

Table::Table(const Document& document, const Selection& selection, Extent extent)
    : source_(document.source), layout_(document.layout), chunks_(chunks_of(document, extent)),
      n_features_(selection.features.size()), has_weights_(selection.weights.has_value()),
      has_target_(selection.target.has_value()) {
    std::vector<Wanted> all = selection.features;
    for (const std::optional<Wanted>& other : {selection.weights, selection.target}) {
        if (other) {
            all.push_back(*other);
        }
    }
    for (const Wanted& wanted : all) {
        columns_.push_back({.wanted = wanted,
                            .name = layout_.names[wanted.index],
                            .tally = tally_of(layout_.body.rows, wanted.index)});
    }
    for (std::size_t index = 0; index < selection.why_unread.size(); ++index) {
        if (!selection.why_unread[index].empty()) {
            const Tally tally = tally_of(layout_.body.rows, index);
            unread_ += tally.is_numeric() ? tally : Tally();
        }
    }

    const std::size_t rows = chunks_.empty() ? 0 : chunks_.back().first_row + chunks_.back().rows;
    if (rows == 0) {
        refuse(source_.name(),
               "it has a header and no rows. If its one line is data, give `header` no");
    }
    limits::require_memory(static_cast<double>(rows) * static_cast<double>(all.size()),
                           fmt::format("the {} rows of {}", rows, source_.name()));
    features_.set_size(rows, selection.features.size());
    weights_.set_size(has_weights_ ? rows : 0);
    target_.set_size(has_target_ ? rows : 0);
    prefer_huge_pages(features_);
    point_columns();

    // The first rows say how to read each column. Rarely the whole column says otherwise; a tally
    // does not depend on how its column was read, so the second reading is final.
    settle_readings();
    lines_ = read_body(source_, layout_, chunks_, columns_);
    if (settle_readings()) {
        read_body(source_, layout_, chunks_, columns_);
    }
}

void Table::point_columns() {
    for (std::size_t k = 0; k < n_features_; ++k) {
        columns_[k].values = {features_.colptr(k), n_rows()};
    }
    if (has_weights_) {
        weights()->values = {weights_.memptr(), n_rows()};
    }
    if (has_target_) {
        target()->values = {target_.memptr(), n_rows()};
    }
}

/// Says whether any column must now be read in another way.
bool Table::settle_readings() {
    numbers_ = unread_;
    for (const Column& column : columns_) {
        if (column.tally.is_numeric()) {
            numbers_ += column.tally;
        }
    }
    bool changed = false;
    for (Column& column : columns_) {
        const bool is_text = column.needs_text();
        const char mark = mark_of(column).value_or('.');
        const bool mark_matters =
            column.tally[Look::point_or_group] + column.tally[Look::comma_or_group] > 0;
        changed |=
            is_text != column.is_text || (mark != column.decimal_mark && mark_matters && !is_text);
        column.is_text = is_text;
        column.decimal_mark = mark;
    }
    return changed;
}

std::optional<char> Table::mark_of(const Column& column) const {
    if (column.tally.shows_mark()) {
        return column.tally.proven_mark();
    }
    if (layout_.decimal_mark) {
        return layout_.decimal_mark;
    }
    const std::optional<char> mark =
        column.tally.decimal_mark(numbers_, layout_.body.separator.byte);
    return mark ? mark : column.wanted.usual_mark;
}

std::string Table::place_of(const Column& column) const {
    return fmt::format("column {} of {}", cited(column.name), source());
}

std::string Table::place_of(const Column& column, arma::uword row) const {
    return place(source(), lines_.of(row), column.name);
}

std::string Table::place_of_level(const Column& column, std::size_t code) const {
    const auto at = std::ranges::find(column.values, static_cast<double>(code));
    return at == column.values.end()
               ? place_of(column)
               : place_of(column, static_cast<arma::uword>(at - column.values.begin()));
}

void Table::scan(std::size_t first_line, const std::function<bool(const Records&)>& visit) const {
    std::string buffer;
    const auto after = std::ranges::upper_bound(chunks_, first_line, {}, &Chunk::first_line);
    for (const Chunk& chunk :
         std::span(after == chunks_.begin() ? after : after - 1, chunks_.end())) {
        Records records(source_.read(chunk.begin, chunk.end, buffer), layout_.body.separator,
                        chunk.first_line);
        while (records.next()) {
            if (records.line() >= first_line && !visit(records)) {
                return;
            }
        }
    }
}

std::vector<std::string> Table::cells_of(arma::uword row) const {
    std::vector<std::string> cells;
    scan(lines_.of(row), [&](const Records& records) {
        cells.assign(records.cells().begin(), records.cells().end());
        return false;
    });
    cells.resize(layout_.names.size());
    return cells;
}

void Table::keep_rows(const arma::uvec& rows) {
    features_ = arma::mat(features_.rows(rows));
    for (arma::vec* other : {&weights_, &target_}) {
        if (!other->is_empty()) {
            *other = arma::vec(other->elem(rows));
        }
    }
    lines_ = lines_.kept(rows);
    point_columns();
}

} // namespace melon::table
