melon_section(melon-3.5-multiclass)
