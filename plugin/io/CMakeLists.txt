pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET GLOBAL assimp)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)

grapnel_library(grapnel_io io)
target_link_libraries(grapnel_io PUBLIC grapnel::grapnel PRIVATE PkgConfig::ASSIMP PkgConfig::CJSON
                      PkgConfig::STB PkgConfig::CGLM Threads::Threads m)
