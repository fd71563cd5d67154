// Any bytes must give a sound code matrix or an InputError.

#include <melon/base/input_error.hpp>
#include <melon/multiclass/files/code_file.hpp>
#include <melon/multiclass/files/signs.hpp>

#include <cstdint>
#include <functional>
#include <stdexcept>

namespace {

void sound_or_refused(const std::function<bool()>& read) {
    try {
        if (!read()) {
            throw std::logic_error("what was read is no code");
        }
    } catch (const melon::InputError&) {
        return;
    }
}

bool holds_signs(const arma::mat& code) {
    return !code.is_empty() && arma::all(arma::vectorise(code == arma::sign(code)));
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using Names = std::vector<std::string>;
    const std::string text(bytes, bytes + size);
    for (const Names& classes : {Names{}, Names{"bird", "cat", "dog"}, Names{"-1", "0", "1"}}) {
        sound_or_refused([&] {
            const auto [names, code] = melon::multiclass::parse_code(text, classes);
            return holds_signs(code) && code.n_rows == names.size() &&
                   (classes.empty() || names == classes);
        });
    }
    sound_or_refused([&] { return holds_signs(melon::multiclass::read_word(text)); });
    return 0;
}
