add_library(spherelab_app STATIC)
spherelab_sources(spherelab_app EXCEPT cli/ window/ COLD doctor/ inspect/ render/ viewer/ worker/)
target_link_libraries(spherelab_app PUBLIC spherelab_instruments PRIVATE LibArchive::LibArchive)

add_library(spherelab_cli STATIC)
spherelab_sources(spherelab_cli cli/*.cpp EXCEPT cli/main.cpp COLD cli/)
target_link_libraries(spherelab_cli PUBLIC spherelab_app PRIVATE cxxopts::cxxopts)

# Objects, because the wheel links them too.
add_library(spherelab_main OBJECT cli/main.cpp)
target_link_libraries(spherelab_main PRIVATE spherelab_cli)
add_executable(spherelab)
target_link_libraries(spherelab PRIVATE spherelab_main spherelab_cli)

if(SPHERELAB_HAS_VIEWER)
  add_library(spherelab_window OBJECT)
  spherelab_sources(spherelab_window window/*.cpp)
  target_link_libraries(spherelab_window PRIVATE spherelab_cli PkgConfig::imgui glfw)
  add_executable(spherelab-view)
  target_link_libraries(spherelab-view PRIVATE spherelab_window spherelab_cli OpenGL::GL ${CMAKE_DL_LIBS})
  add_dependencies(spherelab-view spherelab)
endif()
