melon_section(melon-3.4-lda)
