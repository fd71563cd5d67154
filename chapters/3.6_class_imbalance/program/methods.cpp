#include "methods.hpp"

#include <algorithm>

namespace melon::class_imbalance {

const std::vector<MethodWords>& all_methods() {
    static const std::vector<MethodWords> methods{
        {Method::threshold,
         "threshold",
         {"threshold moving", "阈值移动"},
         "Logistic regression is fitted to the table as it is. By (3.47), a row is positive if its "
         "probability exceeds the positive class's share of the rows."},
        {Method::none,
         "none",
         {"no remedy", "不作处理"},
         "Logistic regression is fitted to the table as it is, and decides by (3.46). This aims at "
         "the fewest mistakes, and may ignore a rare class."},
        {Method::undersample,
         "undersample",
         {"undersampling", "欠采样"},
         "Logistic regression is fitted to all the rare rows and as many common ones, drawn at "
         "random. It decides by (3.46)."},
        {Method::oversample,
         "oversample",
         {"oversampling", "过采样"},
         "The rare rows are copied until the classes are equal. Logistic regression is fitted to "
         "that table, and decides by (3.46)."},
        {Method::smote,
         "smote",
         {"SMOTE"},
         "New rare rows are made between neighbouring ones until the classes are equal. Logistic "
         "regression is fitted to that table, and decides by (3.46)."},
        {Method::easy_ensemble,
         "easy-ensemble",
         {"EasyEnsemble"},
         "Each member of an ensemble is fitted to all the rare rows and its own share of the "
         "common ones. The mean of their scores decides, by (3.46)."},
        {Method::cost,
         "cost",
         {"costs", "代价敏感"},
         "Logistic regression is fitted to the table as it is. Each row gets the decision with the "
         "lower expected cost: (3.48), with the ratio of the costs in place of m⁻/m⁺."}};
    return methods;
}

const MethodWords& words_for(Method method) {
    return *std::ranges::find(all_methods(), method, &MethodWords::method);
}

} // namespace melon::class_imbalance
