#pragma once

#include <melon/kept/record.hpp>
#include <melon/table/dataset.hpp>

// The entries of a model's file that say how a table becomes features and classes.

namespace melon::kept {

void write_table(const Dataset& training, Record& file);
/// A dataset without rows, which load_like takes for the training set.
Dataset read_table(const Record& file);

} // namespace melon::kept
