add_library(spherelab_app STATIC
  bench/baseline.cpp
  bench/fresh_process.cpp
  bench/measure.cpp
  bench/report.cpp
  bench/report_data.cpp
  bench/report_text.cpp
  bench/scene_bench.cpp
  bench/statistics.cpp
  bench/sweep.cpp
  compare/builds.cpp
  compare/causes.cpp
  compare/diff.cpp
  compare/diff_json.cpp
  compare/diff_text.cpp
  compare/metrics.cpp
  compare/overlay_image.cpp
  compare/replay.cpp
  compare/rig.cpp
  doctor/checkup.cpp
  failure.cpp
  image/display.cpp
  image/draw.cpp
  image/exr.cpp
  image/image_file.cpp
  image/legend.cpp
  image/netpbm.cpp
  image/png.cpp
  image/provenance.cpp
  image/stb.cpp
  image/summary.cpp
  image/text.cpp
  render/filming.cpp
  render/frame_feed.cpp
  render/output_name.cpp
  render/picture_writer.cpp
  render/pinned_buffers.cpp
  render/rank.cpp
  render/resume.cpp
  render/schedule.cpp
  report/table.cpp
  viewer/camera.cpp
  viewer/exit_report.cpp
  viewer/file_watch.cpp
  viewer/model.cpp
  viewer/model_worker.cpp
  viewer/preferences.cpp
  viewer/variant_table.cpp
  viewer/worker_process.cpp
  worker/channel.cpp
  worker/errands.cpp
  worker/lineup.cpp
  worker/live_scene.cpp
  worker/reload.cpp
  worker/serve.cpp
  worker/shared_pixels.cpp
  worker/worker.cpp)
spherelab_embed(spherelab_app embedded_fonts font=${SPHERELAB_FONT})
target_include_directories(spherelab_app SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${TINYEXR_INCLUDE_DIR})
target_link_libraries(spherelab_app
  PUBLIC spherelab_backends
  PRIVATE PkgConfig::deflate PkgConfig::xxhash nlohmann_json::nlohmann_json ${TINYEXR_LIBRARY})

add_library(spherelab_cli STATIC
  cli/arguments.cpp
  cli/bench.cpp
  cli/console.cpp
  cli/diff.cpp
  cli/dispatch.cpp
  cli/doctor.cpp
  cli/help.cpp
  cli/info.cpp
  cli/interrupt.cpp
  cli/kernel.cpp
  cli/manual.cpp
  cli/progress_bar.cpp
  cli/render.cpp
  cli/render_order.cpp
  cli/render_outcome.cpp
  cli/shared_flags.cpp
  cli/view.cpp)
target_link_libraries(spherelab_cli PUBLIC spherelab_app PRIVATE cxxopts::cxxopts nlohmann_json::nlohmann_json)

spherelab_unify(spherelab_app
  COLD bench/ "compare/(builds|diff_|rig)" doctor/ report/ viewer/ "worker/(channel|lineup|reload|serve|worker)")
spherelab_unify(spherelab_cli COLD cli/)

add_executable(spherelab cli/main.cpp)
target_link_libraries(spherelab PRIVATE spherelab_cli)

if(SPHERELAB_HAS_VIEWER)
  add_executable(spherelab-view
    viewer/window/interface.cpp
    viewer/window/keys.cpp
    viewer/window/main.cpp
    viewer/window/particle_panels.cpp
    viewer/window/picture_captions.cpp
    viewer/window/picture_panel.cpp
    viewer/window/plot_panel.cpp
    viewer/window/side_panel.cpp
    viewer/window/theme.cpp
    viewer/window/variants_panel.cpp
    viewer/window/viewer.cpp
    viewer/window/widgets.cpp
    viewer/window/window.cpp)
  target_link_libraries(spherelab-view PRIVATE spherelab_cli PkgConfig::imgui glfw OpenGL::GL ${CMAKE_DL_LIBS})
  add_dependencies(spherelab-view spherelab)
  spherelab_unify(spherelab-view)
endif()
