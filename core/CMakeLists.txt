file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(reprowire-core STATIC ${sources})
# These folders are compiled file by file, because their files use the same short names for their own descriptors.
compile_by_folder(reprowire-core net rtps rtps/cdr someip types/idl)
target_link_libraries(reprowire-core
    PUBLIC Qt6::Core Boost::headers fmt::fmt tl::expected nlohmann_json::nlohmann_json
    PRIVATE Qt6::Network LibArchive::LibArchive PkgConfig::pcap taocpp::pegtl PkgConfig::yaml pugixml::pugixml ZLIB::ZLIB)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    # GCC would clear each small record with `rep stos`, which takes longer than walking a submessage.
    target_compile_options(reprowire-core PRIVATE -mstringop-strategy=libcall)
    # Without this option, a prefetch for writing is compiled as a prefetch for reading.
    target_compile_options(reprowire-core PRIVATE -mprfchw)
endif()
file(GLOB scenarios CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/examples/* ${PROJECT_SOURCE_DIR}/resources/suites/*)
qt_add_resources(reprowire-core templates PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/templates.yaml ${PROJECT_SOURCE_DIR}/resources/ros2.idl ${scenarios})
# Fields register themselves, so the linker must keep files that nothing refers to.
target_link_options(reprowire-core INTERFACE "LINKER:--whole-archive,$<TARGET_FILE:reprowire-core>,--no-whole-archive")
