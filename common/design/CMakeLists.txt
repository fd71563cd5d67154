melon_component()
