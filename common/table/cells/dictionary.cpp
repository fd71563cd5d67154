#include <melon/table/cells/dictionary.hpp>

#include <algorithm>
#include <functional>
#include <utility>

namespace melon::table {

std::size_t Dictionary::code_of(std::string_view text) {
    if (2 * size() >= slots_.size()) {
        grow();
    }
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
    for (std::size_t i = hash;; ++i) {
        Slot& slot = slots_[i & (slots_.size() - 1)];
        if (slot.number == 0) {
            texts_ += text;
            ends_.push_back(texts_.size());
            slot = {hash, static_cast<std::uint32_t>(size())};
            return size() - 1;
        }
        if (slot.hash == hash && (*this)[slot.number - 1] == text) {
            return slot.number - 1;
        }
    }
}

std::string_view Dictionary::operator[](std::size_t code) const {
    const std::size_t begin = code == 0 ? 0 : ends_[code - 1];
    return {texts_.data() + begin, ends_[code] - begin};
}

void Dictionary::grow() {
    const std::size_t count = std::max<std::size_t>(64, 2 * slots_.size());
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(count))) {
        for (std::size_t i = slot.hash; slot.number != 0; ++i) {
            if (Slot& place = slots_[i & (count - 1)]; place.number == 0) {
                place = slot;
                break;
            }
        }
    }
}

} // namespace melon::table
