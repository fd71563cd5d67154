#pragma once

#include <melon/table/cells/cell.hpp>
#include <melon/table/dataset.hpp>
#include <melon/table/request.hpp>

#include <armadillo>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace melon::table {

/// How a column is read. Dates are read as text, even in a column of numbers.
enum class Kind : std::uint8_t { either, number, text };

/// The limit that the levels of a text column count against.
enum class LevelLimit : std::uint8_t { none, features, classes };

/// What is asked of one column of the file.
struct Wanted {
    std::size_t index;
    Kind kind = Kind::either;
    std::optional<Role> role = {}; ///< if an option or the file has settled it
    std::string reason = {};       ///< that option, or the like
    bool named_by_option = false;
    std::vector<std::string> order = {}; ///< from `ordinals`
    // These five are what a table to predict takes over from training.
    bool is_to_predict = false;
    std::optional<char> usual_mark = {}; ///< the decimal mark, where the cells leave it open
    Unit unit = Unit::none;
    double size = arma::datum::inf; ///< the least power of two that no value exceeds
    std::optional<std::size_t> date_reading = {};
    bool is_kept = false; ///< by a kept model, whose columns no option can change
    // These three serve only to refuse a training table before all of it is read.
    LevelLimit limit = LevelLimit::none;
    bool gaps_drop_rows = false;               ///< from `drop_missing`
    std::vector<std::string> kept_levels = {}; ///< from `classes`
};

struct Selection {
    std::vector<Wanted> features;
    std::optional<Wanted> target = {};
    std::optional<Wanted> weights = {};
    std::vector<std::string> why_unread = {}; ///< for each column of the file
};

/// What stands in for a gap in one attribute.
struct Fill {
    double value = 0;
    arma::uvec is_unseen =
        {}; ///< for each level: whether no training row has it, so that it is a gap
};

/// The line of the file on which each row starts.
class Lines {
public:
    /// Rows must come in order.
    void add(std::size_t row, std::size_t line);
    void add(const Lines& later);
    std::size_t of(std::size_t row) const;
    /// Numbers the rows afresh, once only these are left.
    Lines kept(const arma::uvec& rows) const;
    /// Empty unless these lines came from kept().
    arma::uvec of_kept_rows() const;

private:
    struct Run {
        std::size_t row;
        std::size_t line;
    };
    std::vector<Run> runs_; ///< where each run of consecutive lines starts
    arma::uword kept_rows_ = 0;
};

} // namespace melon::table

namespace melon {

struct Recipe {
    std::vector<std::string> names; ///< of all the file's columns
    bool has_header;
    table::Selection selection = {}; ///< a feature per attribute, each of a settled kind
    table::Lines lines = {};
    std::vector<std::string> classes = {}; ///< as the file has them, before a section merges any
    DataRequest request = {};
    std::optional<std::size_t> identifier = {}; ///< its place among the names
    /// Of each attribute, for a kept model, which has no rows to work them out from.
    std::vector<table::Fill> fills = {};

    bool is_kept() const { return !fills.empty(); }
};

namespace table {

/// The recipe for just the attributes that the design has. Those that came from no file are taken
/// as they stand.
Recipe recipe_for(const Dataset& training);

} // namespace table
} // namespace melon
