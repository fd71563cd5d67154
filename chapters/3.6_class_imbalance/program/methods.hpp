#pragma once

#include <melon/class_imbalance/fit.hpp>
#include <melon/figure/figure.hpp>

#include <string>
#include <vector>

namespace melon::class_imbalance {

/// How the program speaks of a method.
struct MethodWords {
    Method method;
    std::string option;
    Text name;
    std::string account;
};

/// The default comes first.
const std::vector<MethodWords>& all_methods();
const MethodWords& words_for(Method method);

} // namespace melon::class_imbalance
