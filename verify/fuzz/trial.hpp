#pragma once

// Any bytes must give a sound dataset or an InputError.

#include <melon/base/input_error.hpp>
#include <melon/table/load.hpp>

#include <sys/mman.h>

#include <cstdint>
#include <stdexcept>
#include <unistd.h>

inline void require(bool truth, const char* claim) {
    if (!truth) {
        throw std::logic_error(claim);
    }
}

/// The name of a file in memory that holds the text, until the next call.
inline std::string as_file(const std::string& text) {
    static const int file = memfd_create("table", 0);
    require(ftruncate(file, 0) == 0 &&
                pwrite(file, text.data(), text.size(), 0) == std::ssize(text),
            "the input can be written");
    return "/dev/fd/" + std::to_string(file);
}

inline void require_sound(const melon::Dataset& data) {
    const arma::uword m = data.design.n_rows();
    require(m > 0, "there are rows");
    require(data.y.n_elem + data.labels.n_elem == (data.target.empty() ? 0 : m),
            "each has its target");
    require(data.y.is_finite(), "the target is finite");
    require(arma::accu(data.class_sizes()) == data.labels.n_elem, "each label is a class");
    require(!data.place_of(m - 1).empty(), "each row has its line");
    for (arma::uword a = 0; a < data.design.attributes().size(); ++a) {
        const arma::vec values = data.design.values(a);
        const auto levels = static_cast<double>(data.design.attributes()[a].levels.size());
        require(values.is_finite(), "the features are finite");
        require(levels == 0 || (values.min() >= 0 && values.max() < levels),
                "each code is a level");
    }
}

/// Without new rows, the table itself is predicted.
inline void try_table(const std::string& text,
                      melon::DataRequest request = {.source = "", .fill_missing = true},
                      const std::string& new_rows = {}) {
    request.source = as_file(text);
    try {
        const melon::Dataset training = melon::load(request);
        require_sound(training);
        const melon::Dataset rows =
            melon::load_like(training, request, as_file(new_rows.empty() ? text : new_rows));
        require_sound(rows);
        require(rows.design.names() == training.design.names(),
                "rows to predict have the same features");
    } catch (const melon::InputError& refusal) {
        require(*refusal.what() != '\0', "a refusal says why");
    }
}
