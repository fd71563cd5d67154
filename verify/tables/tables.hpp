#pragma once

#include <melon/harness/harness.hpp>
#include <melon/table/load.hpp>

#include <string>
#include <vector>

namespace melon::verify {

inline const DataRequest for_regression{.source = "", .kind = TargetKind::number};
inline const DataRequest for_classes{.source = "", .kind = TargetKind::classes};

/// Loads the text from a file called t.csv.
inline Dataset loaded(const std::string& text, DataRequest request = for_regression) {
    const Scratch scratch;
    request.source = scratch.write("t.csv", text);
    return load(request);
}

/// Loads the text from a file called new.csv, as rows to predict.
inline Dataset loaded_like(const Dataset& training, const std::string& text,
                           const DataRequest& request = for_regression) {
    const Scratch scratch;
    return load_like(training, request, scratch.write("new.csv", text));
}

inline void expect_refused(const std::string& text, const std::vector<std::string>& words,
                           const DataRequest& request = for_regression,
                           Place place = Place::current()) {
    expect_refusal(words.back(), [&] { loaded(text, request); }, words, place);
}

/// There is just one remark, and it has all these words.
inline void expect_remark(const std::vector<std::string>& remarks,
                          const std::vector<std::string>& words, Place place = Place::current()) {
    expect_equal("remarks", remarks.size(), 1, place);
    for (const std::string& word : words) {
        expect_contains("remark", remarks.empty() ? "" : remarks.front(), word, place);
    }
}

inline std::vector<std::string> roles_of(const Dataset& data) {
    const std::vector<std::string> names{"target", "number", "levels",     "ordered", "identifier",
                                         "date",   "name",   "row_weight", "ignored"};
    std::vector<std::string> roles;
    for (const ColumnRole& column : data.columns) {
        roles.push_back(names.at(static_cast<std::size_t>(column.role)));
    }
    return roles;
}

/// Lines made by a function of their number, from 0.
template <class Line>
std::string lines(int count, const Line& line) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        text += line(i) + "\n";
    }
    return text;
}

} // namespace melon::verify
