find_package(nlohmann_json REQUIRED)

s3dref_add_library(harness)
target_link_libraries(s3dref_harness
  PUBLIC s3dref::scene $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> fmt::fmt PRIVATE PkgConfig::XXHASH)

# The HTML report's files become one page, as a string literal. It is made while configuring, so that the
# linter finds it before any build.
foreach(file report.html report.css pictures.js viewer.js chart.js report.js)
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/report/page/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} ${file})
endforeach()
string(CONFIGURE "${report.html}" page @ONLY)
file(CONFIGURE OUTPUT report_page.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
target_include_directories(s3dref_harness PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
