#pragma once

#include <optional>
#include <string>
#include <vector>

namespace melon {

enum class Header { automatic, yes, no };

enum class TargetKind {
    none, ///< every column is a feature, unless `target` names one to set aside
    number,
    classes,
};

/// Which table to read and which parts of it. Columns are given by name, or by number from 1.
struct DataRequest {
    std::string source; ///< a file, "-" for standard input, or a built-in name
    TargetKind kind = TargetKind::classes;
    std::optional<std::string> target = {};
    std::vector<std::string> features = {};
    std::vector<std::string> ignore = {};
    std::vector<std::string> classes = {};
    std::vector<std::string> ordinals = {}; ///< each is "COLUMN=low,mid,high"
    Header header = Header::automatic;
    std::string encoding = "UTF-8";
    bool drop_missing = false;
    bool fill_missing = false;
    std::vector<std::string> categorical = {};
    std::vector<std::string> numeric = {};
    std::optional<std::string> row_weights = {};
    std::optional<std::vector<std::string>> missing_marks = {}; ///< in place of the usual ones
    std::optional<char> decimal_mark = {};
    std::optional<std::string> separator = {}; ///< a character, "tab" or "space"
    std::optional<std::string> sheet = {};
    std::optional<std::string> to_predict = {}; ///< only so that a refusal can advise on it too
    std::optional<std::string> sheet_to_predict = {};
    bool with_identifier = false; ///< also read the cells of Dataset::identifier
};

} // namespace melon
