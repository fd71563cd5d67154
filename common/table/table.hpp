#pragma once

#include <melon/table/chunks.hpp>
#include <melon/table/dictionary.hpp>
#include <melon/table/layout.hpp>
#include <melon/table/recipe.hpp>
#include <melon/table/tally.hpp>

#include <armadillo>

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace melon::table {

struct Column {
    Wanted wanted;
    std::string name;
    bool is_text = false;
    char decimal_mark = '.';
    std::span<double> values = {}; ///< numbers, or codes of `levels`; NaN where there is neither
    Dictionary levels = {};
    Tally tally = {};
    bool has_gaps = false; ///< whether any value is NaN
};

/// The wanted columns of a file, parsed but not yet judged. The columns point into `features` and
/// `target`, so a table stays where it is made.
class Table {
public:
    Table(const Source& source, const Layout& layout, const Selection& selection);
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table() = default;

    arma::uword n_rows() const { return features_.n_rows; }
    /// The features, then the target.
    std::span<Column> columns() { return columns_; }
    std::span<Column> features() { return columns().first(features_.n_cols); }
    /// Null if there is none.
    Column* target() { return columns_.size() > features_.n_cols ? &columns_.back() : nullptr; }

    const std::string& source() const { return source_.name(); }
    const Layout& layout() const { return layout_; }
    const Lines& lines() const { return lines_; }
    std::string place_of(const Column& column) const;
    std::string place_of(const Column& column, arma::uword row) const;
    /// A row as the file has it, read again.
    std::vector<std::string> cells_of(arma::uword row) const;
    /// Refuses the first cell of a numeric column that is a word, or of an uncertain decimal mark or unit.
    void require_numbers(const Column& column) const;

    void keep_rows(const arma::uvec& rows);
    arma::mat take_features() { return std::move(features_); }
    arma::vec take_target() { return std::move(target_); }

private:
    /// Visits the records from a line on, for as long as `visit` returns true.
    void scan(std::size_t first_line, const std::function<bool(const Records&)>& visit) const;
    void point_columns();
    bool settle_readings();
    std::optional<char> mark_of(const Column& column) const;

    const Source& source_;
    const Layout& layout_;
    std::vector<Chunk> chunks_;
    std::vector<Column> columns_;
    Tally numbers_; ///< of all numeric columns
    arma::mat features_;
    arma::vec target_;
    Lines lines_;
};

} // namespace melon::table
