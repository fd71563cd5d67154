melon_component(cells formats reading columns)

find_package(Iconv REQUIRED GLOBAL)
find_package(EXPAT REQUIRED GLOBAL)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET GLOBAL libzip)
find_path(Csv_INCLUDE_DIR csv.h REQUIRED)
find_library(Csv_LIBRARY csv REQUIRED)
target_include_directories(melon SYSTEM PRIVATE "${Csv_INCLUDE_DIR}")
target_link_libraries(melon PRIVATE "${Csv_LIBRARY}" Iconv::Iconv EXPAT::EXPAT PkgConfig::Zip)
