#include <melon/base/limits.hpp>
#include <melon/numerics/pages.hpp>
#include <melon/table/body.hpp>
#include <melon/table/header.hpp>
#include <melon/table/refusal.hpp>
#include <melon/table/table.hpp>

#include <fmt/format.h>

#include <functional>

namespace melon::table {
namespace {

/// A chunk stays in the processor's cache, unless that leaves it too few rows to be worth its tallies.
std::size_t chunk_bytes(const Layout& layout) {
    return std::clamp<std::size_t>(layout.names.size() << 10U, 1 << 18, 1 << 20);
}

/// The look of the cells that spoil a numeric column, if any do.
std::optional<Look> faulty_look(const Tally& tally, bool has_mark) {
    for (const Look look : {Look::word, Look::out_of_range}) {
        if (tally[look] > 0) {
            return look;
        }
    }
    if (has_mark) {
        return std::nullopt;
    }
    if (tally[Look::point] > 0) {
        return tally[Look::point] < tally[Look::comma] ? Look::point : Look::comma;
    }
    return tally[Look::comma_or_group] > 0 ? Look::comma_or_group : Look::point_or_group;
}

std::string complaint(std::optional<Look> look, bool may_be_header) {
    if (!look) {
        return "differs from cells above it in its percent or currency sign, so the column's unit "
               "is ambiguous. Write every cell in one unit, with the same sign";
    }
    if (look == Look::out_of_range) {
        return "is beyond the range of floating-point numbers. Change the column's units";
    }
    if (look == Look::word) {
        return fmt::format(
            "is not a number, in a column of numbers. Correct it, or remove a row of "
            "units or totals; {}",
            may_be_header
                ? "if this row names the columns, give --header yes"
                : "for ordered levels use --ordinal, and to leave the column out, --ignore");
    }
    if (look == Look::point || look == Look::comma) {
        return "has another decimal mark than the rest of its column. Use one mark throughout";
    }
    return "is ambiguous, as its mark may group thousands or start decimals. Save the column "
           "without thousands separators, or with another number of decimals";
}

} // namespace

Table::Table(const Source& source, const Layout& layout, const Selection& selection)
    : source_(source), layout_(layout),
      chunks_(cut_into_chunks(source, layout.body, chunk_bytes(layout))) {
    std::vector<Wanted> all = selection.features;
    if (selection.target) {
        all.push_back(*selection.target);
    }
    for (const Wanted& wanted : all) {
        columns_.push_back({.wanted = wanted,
                            .name = layout.names[wanted.index],
                            .tally = tally_of(layout.body.rows, wanted.index)});
    }

    const std::size_t rows = chunks_.empty() ? 0 : chunks_.back().first_row + chunks_.back().rows;
    if (rows == 0) {
        refuse(source.name(),
               "it has a header and no rows. If its one line is data, give --header no");
    }
    limits::require_memory(static_cast<double>(rows) * static_cast<double>(all.size()),
                           fmt::format("the {} rows of {}", rows, source.name()));
    features_.set_size(rows, selection.features.size());
    target_.set_size(selection.target ? rows : 0);
    prefer_huge_pages(features_);
    point_columns();

    // The first rows say how to read each column. Rarely the whole column says otherwise; a tally
    // does not depend on how its column was read, so the second reading is final.
    settle_readings();
    lines_ = read_body(source, layout, chunks_, columns_);
    if (settle_readings()) {
        read_body(source, layout, chunks_, columns_);
    }
}

void Table::point_columns() {
    for (std::size_t k = 0; k < columns_.size(); ++k) {
        columns_[k].values = {k < features_.n_cols ? features_.colptr(k) : target_.memptr(),
                              n_rows()};
    }
}

/// Says whether any column must now be read in another way.
bool Table::settle_readings() {
    numbers_ = {};
    for (const Column& column : columns_) {
        if (column.tally.is_numeric()) {
            numbers_ += column.tally;
        }
    }
    bool changed = false;
    for (Column& column : columns_) {
        const Kind kind = column.wanted.kind;
        const bool is_text = kind == Kind::either ? !column.tally.is_numeric() : kind == Kind::text;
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
    const bool proves_nothing = column.tally[Look::point] + column.tally[Look::comma] == 0;
    const std::optional<char> mark =
        column.tally.decimal_mark(numbers_, layout_.body.separator.byte);
    return !mark && proves_nothing ? column.wanted.usual_mark : mark;
}

std::string Table::place_of(const Column& column) const {
    return fmt::format("column {} of {}", cited(column.name), source());
}

std::string Table::place_of(const Column& column, arma::uword row) const {
    return place(source(), lines_.of(row), column.name);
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

void Table::require_numbers(const Column& column) const {
    const std::optional<Look> fault = faulty_look(column.tally, mark_of(column).has_value());
    if (!fault && !column.tally.mixes_units()) {
        return;
    }
    Tally so_far;
    scan(0, [&](const Records& records) {
        const std::string_view text = records.cells()[column.wanted.index];
        const Cell cell = read_cell(text, column.decimal_mark);
        so_far.add(cell);
        if (fault ? cell.look == fault : so_far.mixes_units()) {
            const bool may_be_header = !layout_.has_header && records.line() == lines_.of(0);
            refuse(place(source(), records.line(), column.name),
                   fmt::format("{} {}", cited(text), complaint(fault, may_be_header)));
        }
        return true;
    });
    refuse(place_of(column), complaint(fault, false));
}

void Table::keep_rows(const arma::uvec& rows) {
    features_ = arma::mat(features_.rows(rows));
    if (!target_.is_empty()) {
        target_ = arma::vec(target_.elem(rows));
    }
    lines_ = lines_.kept(rows);
    point_columns();
}

} // namespace melon::table
