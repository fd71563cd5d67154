#pragma once

#include <melon/table/dataset.hpp>
#include <melon/table/request.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace melon {

/// Throws InputError, naming the file, line, column and remedy.
Dataset load(const DataRequest& request);

/// Reads rows to predict, with the columns, levels and classes of `training`, which was loaded with
/// `request`. The result has a target only if the table has.
Dataset load_like(const Dataset& training, const DataRequest& request, const std::string& source);

/// The index of the attribute or class that the reader means by the value of `option`.
arma::uword find_attribute(const Dataset& data, std::string_view name, std::string_view option);
arma::uword find_class(const Dataset& data, std::string_view name, std::string_view option);

/// The order of Dataset::classes.
void sort_classes(std::vector<std::string>& classes);

} // namespace melon
