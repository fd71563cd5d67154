#pragma once

#include <melon/table/cells/dictionary.hpp>
#include <melon/table/cells/tally.hpp>
#include <melon/table/formats/document.hpp>
#include <melon/table/reading/chunks.hpp>
#include <melon/table/reading/recipe.hpp>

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
    bool has_gaps = false; ///< whether any value may be NaN
    ColumnRole verdict = {};

    /// Whether its cells, as far as they are tallied, call for reading it as text.
    bool needs_text() const;
    /// Whether each cell ought to be a number.
    bool holds_numbers() const {
        return wanted.role != Role::date && (wanted.kind == Kind::number || !is_text);
    }
};

std::size_t count_gaps(const Column& column);

enum class Extent { first_rows, whole };

/// The wanted columns of a file, parsed but not yet judged. The columns point into the table's own
/// matrices, so a table stays where it is made.
class Table {
public:
    Table(const Document& document, const Selection& selection, Extent extent = Extent::whole);
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table() = default;

    arma::uword n_rows() const { return features_.n_rows; }
    /// The features, the weights and the target.
    std::span<Column> columns() { return columns_; }
    std::span<Column> features() { return columns().first(n_features_); }
    std::span<const Column> features() const { return std::span(columns_).first(n_features_); }
    bool is_feature(const Column& column) const { return &column < columns_.data() + n_features_; }
    /// These two are null if there is none.
    Column* weights() { return has_weights_ ? &columns_[n_features_] : nullptr; }
    Column* target() { return has_target_ ? &columns_.back() : nullptr; }

    const std::string& source() const { return source_.name(); }
    const Layout& layout() const { return layout_; }
    const Lines& lines() const { return lines_; }
    std::string place_of(const Column& column) const;
    std::string place_of(const Column& column, arma::uword row) const;
    /// Of the first row that has this code of a text column.
    std::string place_of_level(const Column& column, std::size_t code) const;
    /// A row as the file has it, read again.
    std::vector<std::string> cells_of(arma::uword row) const;
    /// Visits the records from a line on, for as long as `visit` returns true.
    void scan(std::size_t first_line, const std::function<bool(const Records&)>& visit) const;
    /// The decimal mark of a column of numbers; none if it is in doubt.
    std::optional<char> mark_of(const Column& column) const;

    void keep_rows(const arma::uvec& rows);
    arma::mat take_features() { return std::move(features_); }
    arma::vec take_weights() { return std::move(weights_); }
    arma::vec take_target() { return std::move(target_); }

private:
    void point_columns();
    bool settle_readings();

    const Source& source_;
    const Layout& layout_;
    std::vector<Chunk> chunks_;
    std::vector<Column> columns_;
    std::size_t n_features_;
    bool has_weights_;
    bool has_target_;
    Tally unread_;  ///< of the first numbers in the other columns
    Tally numbers_; ///< of all numeric columns
    arma::mat features_;
    arma::vec weights_;
    arma::vec target_;
    Lines lines_;
};

} // namespace melon::table
