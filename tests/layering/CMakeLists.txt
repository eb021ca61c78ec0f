# These read the source tree and the built library, so they are scripts and not programs.
function(grapnel_layering_test name)
  add_test(NAME layering.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${ARGN})
  set_tests_properties(layering.${name} PROPERTIES LABELS layering)
endfunction()

grapnel_layering_test(includes ${PROJECT_SOURCE_DIR})
grapnel_layering_test(includes_are_caught)
grapnel_layering_test(core_library $<TARGET_FILE:grapnel>)
