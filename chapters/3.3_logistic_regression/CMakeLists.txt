melon_section(melon-3.3-logistic-regression)
