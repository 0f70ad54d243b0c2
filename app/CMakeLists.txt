# The one program that holds capture rights links neither Qt nor any dissector.
file(GLOB helper CONFIGURE_DEPENDS capture/*.cpp)
add_executable(reprowire-capture ${helper} ${PROJECT_SOURCE_DIR}/core/capture/pcapng.cpp
    ${PROJECT_SOURCE_DIR}/core/platform/process.cpp)
target_link_libraries(reprowire-capture PRIVATE Boost::headers PkgConfig::pcap)

file(GLOB cli CONFIGURE_DEPENDS cli/*.cpp)
add_executable(reprowire-cli ${cli})
compile_by_folder(reprowire-cli)
target_link_libraries(reprowire-cli PRIVATE reprowire-core)
add_dependencies(reprowire-cli reprowire-capture)

add_executable(reprowire main.cpp)
target_link_libraries(reprowire PRIVATE reprowire-ui)
add_dependencies(reprowire reprowire-capture)
