#include "app/worker/wire.h"
#include "app/worker/worker.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"
#include "tests/support/waiting.h"

namespace spherelab::test {
namespace {

/// A worker on two bonded atoms, side by side, behind a water.
class WorkingOnAFigure : public testing::Test {
 protected:
  void open(const std::string& flags) {
    const std::string path = scratch.write(
        "a.pdb",
        "ATOM      1  CA  GLY A  12      -0.750   0.000   0.000  1.00 31.50           C\n"
        "ATOM      2  C   GLY A  12       0.750   0.000   0.000  1.00 20.00           C\n"
        "HETATM    3  O   HOH A 101      -0.750   0.000   4.000  1.00 20.00           O\n");
    request.source = {
        {path},
        parse_flag_line("--size=41x41 --samples=2 --ortho --eye=0,0,10 --target=0,0,0 --fov=23 " +
                        flags),
        request.source.serial + 1};
    request.variants = {{1, "cpu"}};
    request.reference = request.shown = 1;
    request.settings = step().scene->settings;
    request.settings_serial = request.source.serial;
    repeat_until([&] { return step().picture.has_value(); });
  }

  Reply step() {
    const Reply reply = worker.step(from_wire<Request>(to_wire(request)));
    return from_wire<WorkerMessage>(to_wire(WorkerMessage{reply, {}})).reply.value();
  }

  CommandStatus command(WorkerCommand::Kind kind, PixelPosition pixel = {}) {
    request.command = {kind, pixel};
    CommandStatus status = step().command.value();
    request.command = std::nullopt;
    return status;
  }

  Scratch scratch;
  SharedPixels pixels;
  Worker worker{registry(), pixels, [](const Activity& /*activity*/) {}};
  Request request;
};

TEST_F(WorkingOnAFigure, AClickNamesTheAtomThatShowsBest) {
  open("");
  EXPECT_EQ(command(WorkerCommand::Kind::kPick, {13, 20}).particle->title, "O of HOH 101, chain A");
  open("--bonds --style='water: opacity=0.2'");
  const CommandStatus atom = command(WorkerCommand::Kind::kPick, {13, 20});
  EXPECT_EQ(atom.particle->title, "CA of GLY 12, chain A");
  EXPECT_EQ(std::ranges::count(atom.particle->columns,
                               std::pair<std::string, std::string>("bfactor", "31.5")),
            1);
  EXPECT_EQ(atom.picked->index, 0);
  const CommandStatus bond = command(WorkerCommand::Kind::kPick, {20, 20});
  EXPECT_TRUE(contains(bond.particle->title, "GLY 12"));
  EXPECT_FALSE(bond.picked);
}

TEST_F(WorkingOnAFigure, LooksThatAreSwitchedOnAreCompletedAndABadLabelIsLeftOut) {
  open("--radius=1");
  request.settings = with_flags(request.settings, "--floor --depth-cue --label={time}");
  const Reply reply = step();
  EXPECT_TRUE(reply.picture);
  EXPECT_TRUE(contains(reply.frame->error, "gives no time"));
  const std::string line = command(WorkerCommand::Kind::kMakeCommand).command_line;
  EXPECT_TRUE(contains(line, "--floor-at=-1 "));
  EXPECT_TRUE(contains(line, "--depth-cue-distance="));
}

}  // namespace
}  // namespace spherelab::test
