file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(reprowire-ui STATIC ${sources})
compile_by_folder(reprowire-ui)
set_target_properties(reprowire-ui PROPERTIES AUTOMOC ON)
target_link_libraries(reprowire-ui PUBLIC reprowire-core Qt6::Widgets Qt6::Charts PRIVATE Qt6::Svg)

set(base ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${base}/icons/* ${base}/samples/* ${base}/docs/*.md)
qt_add_resources(reprowire-ui resources PREFIX / BASE ${base} FILES ${resources})

set(tools ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_LIBEXECS})
find_program(LRELEASE lrelease HINTS ${tools} REQUIRED)
find_program(LUPDATE lupdate HINTS ${tools} REQUIRED)
foreach(name window_zh_CN core_zh_CN)
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${name}.qm)
    add_custom_command(OUTPUT ${compiled} DEPENDS ${base}/translations/${name}.ts
        COMMAND ${LRELEASE} -silent ${base}/translations/${name}.ts -qm ${compiled})
    list(APPEND translations ${compiled})
endforeach()
qt_add_resources(reprowire-ui translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${translations})
add_custom_target(update-translations WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND ${LUPDATE} ui -I . -locations none -no-obsolete -ts ${base}/translations/window_zh_CN.ts)
