#pragma once

#include <armadillo>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace melon {

/// A JSON object of a model's file. Copies share their contents.
class Record {
public:
    Record();

    /// Throws InputError unless the file is a whole model, of a version that this release reads.
    static Record read(const std::filesystem::path& file);
    /// Between the format's name and version, and a checksum.
    void write(const std::filesystem::path& file) const;

    Record& set(const std::string& key, double number);
    Record& set(const std::string& key, const std::string& text);
    Record& set(const std::string& key, const std::vector<std::string>& texts);
    Record& set(const std::string& key, const Record& record);
    Record& set(const std::string& key, const std::vector<Record>& records);
    Record& set_numbers(const std::string& key, const arma::vec& numbers);
    Record& set_columns(const std::string& key, const arma::mat& columns);

    bool has(const std::string& key) const;

    // Each of these throws InputError if its entry is missing, or of another kind or size.

    double number(const std::string& key) const;
    double number_or_infinity(const std::string& key) const;
    std::string text(const std::string& key) const;
    std::vector<std::string> texts(const std::string& key) const;
    /// The place of the entry's text among these, or that of each of its texts.
    std::size_t choice(const std::string& key, const std::vector<std::string>& among) const;
    arma::uvec choices(const std::string& key, const std::vector<std::string>& among) const;
    Record record(const std::string& key) const;
    std::vector<Record> records(const std::string& key) const;
    arma::vec numbers(const std::string& key, arma::uword count) const;
    arma::mat columns(const std::string& key, arma::uword n_rows) const;

    static void require(bool is_sound, const std::string& key);

private:
    struct Node;
    explicit Record(std::shared_ptr<Node> node) : node_(std::move(node)) {}

    std::shared_ptr<Node> node_;
};

} // namespace melon
