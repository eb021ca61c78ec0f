add_executable(hello_grab hello_grab.c)
target_link_libraries(hello_grab PRIVATE grapnel::grapnel)
grapnel_warnings(hello_grab)
