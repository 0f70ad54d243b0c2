# The one program that holds capture rights links neither Qt nor any dissector.
file(GLOB helper CONFIGURE_DEPENDS capture/*.cpp)
add_library(capture-helper OBJECT ${helper} ${PROJECT_SOURCE_DIR}/core/capture/pcapng.cpp
    ${PROJECT_SOURCE_DIR}/core/platform/process.cpp)
target_link_libraries(capture-helper PRIVATE Boost::headers PkgConfig::pcap)
add_executable(reprowire-capture $<TARGET_OBJECTS:capture-helper>)
target_link_libraries(reprowire-capture PRIVATE PkgConfig::pcap)

# The helper of the archive. The linker's warnings about name lookups are answered in static/libraries.cpp.
# That file is always compiled, so that clang-tidy checks it.
add_library(capture-static-libraries OBJECT capture/static/libraries.cpp)
add_executable(reprowire-capture-static EXCLUDE_FROM_ALL
    $<TARGET_OBJECTS:capture-helper> $<TARGET_OBJECTS:capture-static-libraries>)
target_link_libraries(reprowire-capture-static PRIVATE pcap)
target_link_options(reprowire-capture-static PRIVATE -static-pie LINKER:-z,relro,-z,now)

# The TCP/IP stack of a peer that is a host of its own.
file(GLOB stack CONFIGURE_DEPENDS stack/*.cpp)
add_executable(reprowire-stack ${stack} ${PROJECT_SOURCE_DIR}/core/platform/process.cpp)
compile_by_folder(reprowire-stack)
target_link_libraries(reprowire-stack PRIVATE Boost::headers fmt::fmt tl::expected PkgConfig::lwip)

file(GLOB cli CONFIGURE_DEPENDS cli/*.cpp)
add_executable(reprowire-cli ${cli})
compile_by_folder(reprowire-cli)
target_link_libraries(reprowire-cli PRIVATE reprowire-core)
add_dependencies(reprowire-cli reprowire-capture reprowire-stack)

add_executable(reprowire main.cpp)
target_link_libraries(reprowire PRIVATE reprowire-ui)
add_dependencies(reprowire reprowire-capture reprowire-stack)
