melon_component(parts)

target_link_libraries(melon PRIVATE nlohmann_json::nlohmann_json)
