#pragma once

#include <melon/design/design.hpp>
#include <melon/table/role.hpp>

#include <armadillo>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace melon {

/// How a table's columns became attributes, so that a second table can be read the same way.
struct Recipe;

/// The column that tells a table's rows apart.
struct Identifier {
    std::string name;
    std::shared_ptr<const std::vector<std::string>> cells; ///< as the file spells them
    arma::uvec places;                                     ///< of each row among the cells

    Identifier with_rows(const arma::uvec& rows) const { return {name, cells, places(rows)}; }
};

/// A table made ready for a model: the design, and either numbers or classes to predict.
struct Dataset {
    Design design;
    std::string target = {};               ///< the column's name; empty if there is none
    arma::vec y = {};                      ///< for a numeric target
    std::vector<std::string> classes = {}; ///< sorted, as numbers if all are numbers
    arma::uvec labels = {};                ///< each row's index into `classes`
    std::optional<arma::uword> positive = {};

    std::string source = {};                ///< the file or built-in name, for messages
    std::vector<std::string> left_out = {}; ///< columns that melon itself set aside
    std::vector<std::string> notes = {};    ///< what was done to the table, for the report
    std::vector<std::string> warnings = {};
    std::shared_ptr<const Recipe> recipe = {};
    /// If gaps are filled: the design before that, with NaN in them.
    std::optional<Design> unfilled = {};
    std::vector<ColumnRole> columns = {};      ///< of the training file; views of rows have none
    std::optional<Identifier> identifier = {}; ///< if the request asked for it, and there is one

    /// These rows, without copying the features. The classes stay, even if some lose all rows.
    Dataset with_rows(const arma::uvec& rows) const;
    /// The same, with its gaps filled from these rows alone, as a fold needs it.
    Dataset filled_from(const arma::uvec& rows) const;
    /// 1 for the rows of the positive class (the last, unless `positive` names another), else 0.
    arma::vec is_positive() const;
    /// The rows of each class, whatever their weights.
    arma::uvec class_sizes() const;
    /// How many rows each class stands for.
    arma::vec class_weights() const;
    /// Each row as often as its weight says, for work that draws or splits rows. Throws InputError,
    /// which starts with `purpose`, unless the weights are whole numbers.
    Dataset repeated(std::string_view purpose) const;
    /// Whether the file's last column is the last attribute only because no option said otherwise.
    bool ends_in_spare_column() const;
    /// "line 12 of wine.csv", for a message about a row of the dataset as it was loaded.
    std::string place_of(arma::uword row) const;
    /// Each loaded row's line in its file. Empty unless some of the file's rows were left out.
    arma::uvec lines() const;
};

} // namespace melon
