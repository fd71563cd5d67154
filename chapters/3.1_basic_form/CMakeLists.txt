melon_section(melon-3.1-basic-form)
