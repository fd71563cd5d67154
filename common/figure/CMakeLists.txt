melon_component(scene layout script)
