#pragma once

#include <melon/harness/harness.hpp>

#include <string>

namespace melon::verify {

inline const std::string regression = "melon-3.2-linear-regression ";
inline const std::string logistic = "melon-3.3-logistic-regression ";
inline const std::string discriminant = "melon-3.4-lda ";
inline const std::string many_classes = "melon-3.5-multiclass ";
inline const std::string imbalance = "melon-3.6-class-imbalance ";

/// A folder with the files of version-1: orchard.csv, new.csv, and the models that were kept of them.
struct Orchard : Scratch {
    Orchard() { std::filesystem::copy(project_root() / "verify/kept/version-1", path()); }
};

} // namespace melon::verify
