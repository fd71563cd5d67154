// An input is a table, then after each form feed a further part: the options, and a table to predict.

#include "trial.hpp"

#include <sstream>

namespace {

/// An option is a line: a letter, then its value.
melon::DataRequest request_from(const std::string& options) {
    melon::DataRequest request{.source = "", .kind = melon::TargetKind::number};
    std::istringstream lines(options);
    for (std::string line; std::getline(lines, line) && !line.empty();) {
        const std::string value = line.substr(1);
        switch (line.front()) {
        case 'k':
            request.kind = static_cast<melon::TargetKind>(value.size() % 3);
            break;
        case 'h':
            request.header = static_cast<melon::Header>(value.size() % 3);
            break;
        case 't':
            request.target = value;
            break;
        case 'f':
            request.features.push_back(value);
            break;
        case 'i':
            request.ignore.push_back(value);
            break;
        case 'c':
            request.classes.push_back(value);
            break;
        case 'o':
            request.ordinals.push_back(value);
            break;
        case 'g':
            request.fill_missing = true;
            break;
        case 'l':
            request.categorical.push_back(value);
            break;
        case 'n':
            request.numeric.push_back(value);
            break;
        case 'w':
            request.row_weights = value;
            break;
        case 'm':
            request.missing_marks = {{value}};
            break;
        case 's':
            request.separator = value;
            break;
        case 'e':
            request.encoding = "gb18030";
            break;
        default:
            request.drop_missing = true;
        }
    }
    return request;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    std::istringstream parts(std::string(bytes, bytes + size));
    const auto next_part = [&] {
        std::string part;
        std::getline(parts, part, '\f');
        return part;
    };
    const std::string table = next_part();
    const melon::DataRequest request = request_from(next_part());
    try_table(table, request, next_part());
    return 0;
}
