#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace melon::table {

/// Numbers distinct texts from 0, in the order that they come. A column of a million names takes
/// less than half the memory that it would in a std::unordered_map.
class Dictionary {
public:
    std::size_t code_of(std::string_view text);

    std::size_t size() const { return ends_.size(); }
    std::string_view operator[](std::size_t code) const;

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t number = 0; ///< the code + 1; 0 if the slot is free
    };

    void grow();

    std::string texts_;
    std::vector<std::size_t> ends_;
    std::vector<Slot> slots_; ///< a hash table, at most half full
};

} // namespace melon::table
