melon_section(melon-3.6-class-imbalance)
