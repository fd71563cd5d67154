#include <melon/base/input_error.hpp>
#include <melon/base/output_file.hpp>
#include <melon/kept/record.hpp>

#include <boost/crc.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <map>
#include <system_error>

namespace melon {

using Json = nlohmann::ordered_json;

struct Record::Node {
    Json json = Json::object();
};

namespace {

constexpr const char* format_name = "melon model";
constexpr int newest_version = 1;

/// The contents, whatever their spacing, the order of their keys and the spelling of their numbers.
void add_canonical(const Json& json, boost::crc_32_type& sum) {
    const auto add = [&sum](std::string_view text) { sum.process_bytes(text.data(), text.size()); };
    if (json.is_object()) {
        std::map<std::string, const Json*> sorted;
        for (auto at = json.begin(); at != json.end(); ++at) {
            sorted.emplace(at.key(), &*at);
        }
        add("{");
        for (const auto& [key, value] : sorted) {
            add('"' + key + '"');
            add_canonical(*value, sum);
        }
        add("}");
    } else if (json.is_array()) {
        add("[");
        std::ranges::for_each(json, [&sum](const Json& item) { add_canonical(item, sum); });
        add("]");
    } else if (json.is_number()) {
        add(fmt::format("{:016x}", std::bit_cast<std::uint64_t>(json.get<double>() + 0.0)));
    } else {
        add(json.is_string() ? '"' + json.get<std::string>() + '"' : json.dump());
    }
}

std::string checksum(const Json& json) {
    boost::crc_32_type sum;
    add_canonical(json, sum);
    return fmt::format("{:08x}", sum.checksum());
}

/// A line for each entry, but one line for a list of numbers or texts, and for an object in a list.
void lay_out(const Json& json, const std::string& indent, bool in_list, std::ostream& out) {
    if (!json.is_structured()) {
        out << json;
        return;
    }
    const bool is_flat = in_list || json.empty() || (json.is_array() && json[0].is_primitive());
    const std::string inner = indent + "  ";
    out << (json.is_array() ? '[' : '{') << (is_flat ? "" : "\n" + inner);
    for (auto at = json.begin(); at != json.end(); ++at) {
        if (at != json.begin()) {
            out << (is_flat ? ", " : ",\n" + inner);
        }
        if (json.is_object()) {
            out << Json(at.key()) << ": ";
        }
        lay_out(*at, inner, in_list || json.is_array(), out);
    }
    out << (is_flat ? "" : "\n" + indent) << (json.is_array() ? ']' : '}');
}

Json parsed(const std::filesystem::path& file) {
    std::ifstream in(file, std::ios::binary);
    if (in.peek(); !in) {
        throw InputError("cannot open it: " + std::generic_category().message(errno));
    }
    const auto within_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        constexpr int deepest = 16;
        return depth <= deepest;
    };
    return Json::parse(in, within_depth, false);
}

const Json& entry(const Json& object, const std::string& key, bool (Json::*is_right)() const) {
    const auto found = object.find(key);
    Record::require(found != object.end() && (*found.*is_right)(), key);
    return *found;
}

arma::vec numbers_in(const Json& list, const std::string& key, arma::uword count) {
    Record::require(list.is_array() && list.size() == count, key);
    arma::vec numbers(count);
    for (arma::uword i = 0; i < count; ++i) {
        numbers(i) = list[i].is_number() ? list[i].get<double>() : arma::datum::nan;
    }
    Record::require(numbers.is_finite(), key);
    return numbers;
}

Json json_of(double number) {
    if (std::isinf(number)) {
        return number > 0 ? "Infinity" : "-Infinity";
    }
    const bool is_count = number > 0 && number < 1e9 && number == std::floor(number);
    return is_count ? Json(static_cast<int>(number)) : Json(number);
}

Json json_of(const arma::vec& numbers) {
    Json list = Json::array();
    numbers.for_each([&list](double number) { list.push_back(json_of(number)); });
    return list;
}

} // namespace

Record::Record() : node_(std::make_shared<Node>()) {}

Record Record::read(const std::filesystem::path& file) {
    protect_input(file);
    Json json = parsed(file);
    if (!json.is_object() || json["format"] != format_name) {
        throw InputError("it is no model that melon has kept, or it is damaged or cut short. Give "
                         "a whole file that `save_model` wrote");
    }
    if (json["version"].is_number_integer() && json["version"] > newest_version) {
        throw InputError(fmt::format("it is a model of format version {}, and this melon reads up "
                                     "to version {}. Use a newer melon",
                                     json["version"].dump(), newest_version));
    }
    const Json claimed = json["checksum"];
    json.erase("checksum");
    if (claimed != checksum(json) || json["version"] != newest_version) {
        throw InputError("it has been damaged or edited, as its checksum does not match. Use an "
                         "untouched copy, or fit the model again");
    }
    json.erase("format");
    json.erase("version");
    return Record(std::make_shared<Node>(Node{std::move(json)}));
}

void Record::write(const std::filesystem::path& file) const {
    Json json{{"format", format_name}, {"version", newest_version}};
    json.update(node_->json);
    const std::string sum = checksum(json);
    json["checksum"] = sum;
    write_file(file, [&json](std::ostream& out) {
        lay_out(json, "", false, out);
        out << '\n';
    });
}

Record& Record::set(const std::string& key, double number) {
    node_->json[key] = json_of(number);
    return *this;
}

Record& Record::set(const std::string& key, const std::string& text) {
    node_->json[key] = text;
    return *this;
}

Record& Record::set(const std::string& key, const std::vector<std::string>& texts) {
    node_->json[key] = texts;
    return *this;
}

Record& Record::set(const std::string& key, const Record& record) {
    node_->json[key] = record.node_->json;
    return *this;
}

Record& Record::set(const std::string& key, const std::vector<Record>& records) {
    Json& list = node_->json[key] = Json::array();
    for (const Record& record : records) {
        list.push_back(record.node_->json);
    }
    return *this;
}

Record& Record::set_numbers(const std::string& key, const arma::vec& numbers) {
    node_->json[key] = json_of(numbers);
    return *this;
}

Record& Record::set_columns(const std::string& key, const arma::mat& columns) {
    Json& list = node_->json[key] = Json::array();
    for (arma::uword k = 0; k < columns.n_cols; ++k) {
        list.push_back(json_of(arma::vec(columns.col(k))));
    }
    return *this;
}

bool Record::has(const std::string& key) const {
    return node_->json.contains(key);
}

double Record::number(const std::string& key) const {
    const double number = entry(node_->json, key, &Json::is_number).get<double>();
    require(std::isfinite(number), key);
    return number;
}

double Record::number_or_infinity(const std::string& key) const {
    if (entry(node_->json, key, &Json::is_primitive).is_number()) {
        return number(key);
    }
    return choice(key, {"-Infinity", "Infinity"}) == 0 ? -arma::datum::inf : arma::datum::inf;
}

std::string Record::text(const std::string& key) const {
    return entry(node_->json, key, &Json::is_string).get<std::string>();
}

std::vector<std::string> Record::texts(const std::string& key) const {
    const Json& list = entry(node_->json, key, &Json::is_array);
    require(std::ranges::all_of(list, &Json::is_string), key);
    return list.get<std::vector<std::string>>();
}

std::size_t Record::choice(const std::string& key, const std::vector<std::string>& among) const {
    const auto found = std::ranges::find(among, text(key));
    require(found != among.end(), key);
    return static_cast<std::size_t>(found - among.begin());
}

arma::uvec Record::choices(const std::string& key, const std::vector<std::string>& among) const {
    std::vector<arma::uword> places;
    for (const std::string& each : texts(key)) {
        places.push_back(Record().set(key, each).choice(key, among));
    }
    return arma::conv_to<arma::uvec>::from(places);
}

Record Record::record(const std::string& key) const {
    return Record(std::make_shared<Node>(Node{entry(node_->json, key, &Json::is_object)}));
}

std::vector<Record> Record::records(const std::string& key) const {
    std::vector<Record> records;
    for (const Json& item : entry(node_->json, key, &Json::is_array)) {
        require(item.is_object(), key);
        records.push_back(Record(std::make_shared<Node>(Node{item})));
    }
    return records;
}

arma::vec Record::numbers(const std::string& key, arma::uword count) const {
    return numbers_in(entry(node_->json, key, &Json::is_array), key, count);
}

arma::mat Record::columns(const std::string& key, arma::uword n_rows) const {
    const Json& list = entry(node_->json, key, &Json::is_array);
    arma::mat columns(n_rows, list.size());
    for (arma::uword k = 0; k < list.size(); ++k) {
        columns.col(k) = numbers_in(list[k], key, n_rows);
    }
    return columns;
}

void Record::require(bool is_sound, const std::string& key) {
    if (!is_sound) {
        throw InputError(fmt::format(
            "its entry \"{}\" is missing, is not finite or does not suit the others", key));
    }
}

} // namespace melon
