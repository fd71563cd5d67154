#pragma once

#include <melon/evaluation/prediction.hpp>
#include <melon/kept/record.hpp>
#include <melon/table/dataset.hpp>
#include <melon/table/request.hpp>

#include <filesystem>
#include <string>

namespace melon {

/// How a section turns the entry "model" of a file into predictions for the features and the classes
/// of `table`.
struct ModelReader {
    const char* section; ///< "3.3"
    Predictor (*restore)(const Record& model, const Dataset& table);
};

/// A fitted model, with all that it takes to read a table and predict its rows. Each section's
/// kept.hpp makes one from a fit, and has the `reader` that opens its files.
class KeptModel {
public:
    /// Throws InputError if the file is damaged, another section's, or of a newer version.
    KeptModel(const std::filesystem::path& file, const ModelReader& reader);
    /// Throws InputError if the file would not open.
    KeptModel(const Dataset& training, const Record& model, const ModelReader& reader);

    /// Writes the file whole, or not at all.
    void save(const std::filesystem::path& file) const { record_.write(file); }

    /// The training table, without its rows.
    const Dataset& table() const { return table_; }
    /// As the file names it: "logistic", say.
    const std::string& kind() const { return kind_; }

    /// Reads rows to predict as load_like does. Of the request it takes the source, the form of the
    /// file and the treatment of gaps; where that says nothing, training's request does.
    Dataset read(DataRequest request) const;
    /// Labels, and the columns of probabilities, follow table().classes.
    Prediction predict(const Design& design) const;

private:
    void open(const ModelReader& reader);

    Record record_;
    Dataset table_;
    std::string kind_;
    Predictor predictor_;
};

} // namespace melon
