grapnel_library(grapnel grapnel)
target_link_libraries(grapnel PRIVATE grapnel_sim Threads::Threads)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/plugin/include/grapnel TYPE INCLUDE)
