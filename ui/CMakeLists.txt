file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(reprowire-ui STATIC ${sources})
set_target_properties(reprowire-ui PROPERTIES AUTOMOC ON)
target_link_libraries(reprowire-ui PUBLIC reprowire-core Qt6::Widgets Qt6::Charts PRIVATE Qt6::Svg)

set(base ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${base}/icons/* ${base}/samples/* ${base}/docs/*)
qt_add_resources(reprowire-ui resources PREFIX / BASE ${base} FILES ${resources})
