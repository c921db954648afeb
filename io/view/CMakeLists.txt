find_library(PNG_LIBRARY NAMES libpng.a REQUIRED)
find_package(PNG REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_easy_font.h REQUIRED)
target_link_libraries(mikami_io PUBLIC PNG::PNG)
target_include_directories(mikami_io SYSTEM PRIVATE ${STB_INCLUDE_DIR})

# The page's files become one string in the program. Its scripts share the scope of one module.
file(GLOB scripts CONFIGURE_DEPENDS page/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             page/page.html page/page.css ${scripts})
foreach(script IN LISTS scripts)
  file(READ ${script} text)
  string(APPEND page_script "${text}\n")
endforeach()
file(READ page/page.css page_style)
file(READ page/page.html page)
string(CONFIGURE "${page}" page @ONLY)
configure_file(viewer_html.cpp.in viewer_html.cpp @ONLY)
target_sources(mikami_io PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/viewer_html.cpp)
