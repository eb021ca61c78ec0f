pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  message(STATUS "cmocka was not found, so the tests are not built")
  return()
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.c support/*.h)
add_library(grapnel_test_support STATIC ${support})
set_target_properties(grapnel_test_support PROPERTIES LINKER_LANGUAGE C)
target_include_directories(grapnel_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(grapnel_test_support PUBLIC grapnel_base PkgConfig::CMOCKA Threads::Threads)

# Each FOLDER/test_NAME.c is one program and the test FOLDER.NAME. Its labels are the folder, and
# `threads` or `models` where the name holds that word.
function(grapnel_tests folder)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/test_*.c)
  foreach(file ${files})
    string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name ${file})
    set(target test_${folder}_${name})
    add_executable(${target} ${file})
    target_link_libraries(${target} PRIVATE grapnel_test_support ${ARGN})
    target_compile_definitions(${target} PRIVATE GRAPNEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                               GRAPNEL_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    add_test(NAME ${folder}.${name} COMMAND ${target})
    string(REGEX MATCHALL "threads|models" labels ${name})
    set_tests_properties(${folder}.${name} PROPERTIES LABELS "${folder};${labels}" TIMEOUT 600
                         SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

add_subdirectory(layering)
grapnel_tests(unit grapnel_sim)
add_subdirectory(scenario)
foreach(folder io cli render xr)
  if(TARGET grapnel_${folder} AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
