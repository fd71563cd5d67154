#include <melon/base/output_file.hpp>
#include <melon/base/text.hpp>
#include <melon/design/parallel.hpp>
#include <melon/table/cells/words.hpp>
#include <melon/table/formats/records.hpp>
#include <melon/table/write.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <functional>
#include <ostream>
#include <stdexcept>

namespace melon {
namespace {

std::string as_cell(const std::string& text) {
    std::string cell = table::looks_like_formula(text) ? "'" + text : text;
    if (cell.find_first_of(",;\t\"\r\n|") == std::string::npos && !cell.contains("，")) {
        return cell;
    }
    return table::in_quotes(cell);
}

/// A column whose texts are ready to write, and whose values come a block at a time.
struct Field {
    Field(const std::string& name, const std::vector<std::string>& texts,
          std::function<arma::vec(arma::span)> values)
        : heading(as_cell(name)), levels(texts.size()), block(std::move(values)) {
        std::ranges::transform(texts, levels.begin(), as_cell);
    }

    void append(double value, std::string& text) const {
        if (!levels.empty()) {
            text += levels.at(static_cast<std::size_t>(value));
        } else if (!std::isnan(value)) {
            std::array<char, 32> digits{};
            text.append(digits.data(),
                        std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
        }
    }

    bool is_ascii() const {
        return melon::is_ascii(heading) && std::ranges::all_of(levels, melon::is_ascii);
    }

    std::string heading;
    std::vector<std::string> levels;
    std::function<arma::vec(arma::span)> block;
};

Field field_of(const Design& design, arma::uword a) {
    const Attribute& attribute = design.attributes()[a];
    if (attribute.grades.empty()) {
        return {attribute.name, attribute.levels,
                [&design, a](arma::span rows) { return design.values(a, rows); }};
    }
    const auto steps = static_cast<double>(attribute.grades.size() - 1);
    return {attribute.name, attribute.grades, [&design, a, steps](arma::span rows) -> arma::vec {
                return arma::round(design.values(a, rows) * steps);
            }};
}

std::string lines_of(const std::vector<Field>& fields, arma::span rows) {
    arma::mat values(rows.b - rows.a + 1, fields.size(), arma::fill::none);
    for (arma::uword j = 0; j < values.n_cols; ++j) {
        values.col(j) = fields[j].block(rows);
    }
    std::string text;
    for (arma::uword i = 0; i < values.n_rows; ++i) {
        for (arma::uword j = 0; j < values.n_cols; ++j) {
            fields[j].append(values(i, j), text);
            text += j + 1 < values.n_cols ? ',' : '\n';
        }
    }
    return text;
}

void write_fields(const std::filesystem::path& file, const std::vector<Field>& fields,
                  arma::uword rows) {
    constexpr arma::uword cells_per_block = 1 << 15;
    const arma::uword step = cells_per_block / (fields.size() + 1) + 1;
    write_file(file, [&](std::ostream& out) {
        // Without a byte-order mark Excel reads Chinese in the system's old encoding.
        out << (std::ranges::all_of(fields, &Field::is_ascii) ? "" : "\uFEFF");
        for (const Field& field : fields) {
            out << field.heading << (&field == &fields.back() ? '\n' : ',');
        }
        std::vector<std::string> batch(16);
        for (arma::uword first = 0; first < rows && out; first += batch.size() * step) {
            const arma::uword blocks =
                std::min<arma::uword>(batch.size(), (rows - first + step - 1) / step);
            parallel_for(blocks, [&](std::size_t k) {
                const arma::uword begin = first + k * step;
                batch[k] = lines_of(fields, arma::span(begin, std::min(begin + step, rows) - 1));
            });
            for (arma::uword k = 0; k < blocks; ++k) {
                out << batch[k];
            }
        }
    });
}

} // namespace

void write_csv(const std::filesystem::path& file, const std::vector<OutputColumn>& columns) {
    const arma::uword n_rows = columns.empty() ? 0 : columns.front().values.n_elem;
    std::vector<Field> fields;
    for (const OutputColumn& column : columns) {
        if (column.values.n_elem != n_rows) {
            throw std::invalid_argument("write_csv: the columns differ in length");
        }
        fields.emplace_back(column.name, column.levels, [&column](arma::span rows) -> arma::vec {
            return column.values(rows);
        });
    }
    write_fields(file, fields, n_rows);
}

void write_csv(const std::filesystem::path& file, const Dataset& data) {
    std::vector<Field> fields;
    for (arma::uword a = 0; a < data.design.attributes().size(); ++a) {
        fields.push_back(field_of(data.design, a));
    }
    if (!data.labels.is_empty()) {
        fields.emplace_back(data.target, data.classes, [&](arma::span rows) {
            return arma::conv_to<arma::vec>::from(data.labels(rows));
        });
    } else if (!data.y.is_empty()) {
        fields.emplace_back(data.target, std::vector<std::string>(),
                            [&](arma::span rows) -> arma::vec { return data.y(rows); });
    }
    write_fields(file, fields, data.design.n_rows());
}

} // namespace melon
