#include "app/cli/dispatch.h"

int main(int argc, char** argv) {
  using namespace spherelab;
  return run_program(
      {render_command(), view_command(), diff_command(), bench_command(), info_command(),
       inspect_command(), kernel_command(), doctor_command(), worker_command()},
      argc, argv);
}
