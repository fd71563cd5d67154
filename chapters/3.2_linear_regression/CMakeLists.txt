melon_section(melon-3.2-linear-regression)
